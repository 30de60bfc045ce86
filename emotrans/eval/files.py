"""Reading the files of an evaluation."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from emotrans.eval.corpus import Texts
from emotrans.formats import FileOptions, read_texts
from emotrans.formats.reading import display_name


def split_column(argument: str) -> tuple[str, str | None]:
    """Return the path and the column of `FILE#COLUMN`. A file whose own name holds `#` comes first."""
    path, _, column = argument.rpartition("#")
    return (path, column) if path and column and not Path(argument).exists() else (argument, None)


def read_side(argument: str, options: FileOptions, language: str | None = None) -> Texts:
    """Return the texts of a file, or of one column of it, named so that messages can point to the file."""
    path, column = split_column(argument)
    texts = read_texts(
        path,
        format=options.format,
        column=column or options.column,
        encoding=options.encoding,
        language=language,
    )
    return Texts(display_name(argument), texts)


def system_names(arguments: Sequence[str]) -> list[str]:
    """Name systems by their files: by as much of the path as tells them apart, and failing that by number."""
    short = [split_column(argument)[1] or Path(display_name(argument)).name for argument in arguments]
    names = short if len(set(short)) == len(short) else list(arguments)
    times = Counter(names)
    return [name if times[name] == 1 else f"{name} ({number})" for number, name in enumerate(names, 1)]
