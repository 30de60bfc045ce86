"""Print the peak memory of translating long files with a model that costs nothing.

Usage: python tests/files/measure_memory.py [LINES]...
"""

import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

SHAPES = {
    "txt": ("", "第{}家店的服务太差了！\n"),
    "csv": ("id,text\n", "{0},第{0}家店的服务太差了！\n"),
}


def engine(sentences):
    return [f"The service at shop {sentence[1:].partition('家')[0]} is terrible!" for sentence in sentences]


def peak_megabytes(extension, lines):
    from emotrans import Translator
    from emotrans.files import translate_file

    header, line = SHAPES[extension]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"in.{extension}")
        with path.open("w", encoding="utf-8") as file:
            file.write(header)
            file.writelines(map(line.format, range(lines)))
        translator = Translator(model=engine, plain=True)
        assert translate_file(path, path.with_stem("out"), translator, engine_version="1").units == lines
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    for extension in SHAPES:
        for lines in map(int, sys.argv[1:] or (100_000, 1_000_000)):
            with ProcessPoolExecutor(1) as fresh:
                peak = fresh.submit(peak_megabytes, extension, lines).result()
            print(f"{extension:5} {lines:>9,} lines {peak:5.0f} MB", flush=True)
