"""The peers of the speed benchmark. Each reads FOLDER/segments.json and prints its translations as JSON.

python -m eval.peers convert|ctranslate2|transformers MODEL SOURCE TARGET FOLDER
"""

import json
import os
import sys
from pathlib import Path

from emotrans.translators.checkpoint import Checkpoint, read_checkpoint
from emotrans.translators.locating import locate
from emotrans.translators.tokenizer import Tokenizer

_BEAM = 4
_BATCH = 32


def convert(checkpoint: Checkpoint, folder: Path) -> None:
    """Convert with CTranslate2's own converter, which keeps the whole output layer."""
    from ctranslate2.converters import TransformersConverter

    TransformersConverter(str(checkpoint.folder)).convert(
        str(folder / "bare"), quantization="int8", force=True
    )


def bare_ctranslate2(checkpoint: Checkpoint, prefix: str, segments: list[str], folder: Path) -> list[str]:
    import ctranslate2

    tokenizer = Tokenizer(checkpoint, prefix)
    engine = ctranslate2.Translator(str(folder / "bare"), inter_threads=os.cpu_count(), intra_threads=1)
    pieces = [tokenizer.model_input(tokenizer.source_pieces(text)) for text in segments]
    results = engine.translate_batch(pieces, beam_size=_BEAM, max_batch_size=_BATCH)
    return [tokenizer.decode(result.hypotheses[0]) for result in results]


def generate(checkpoint: Checkpoint, prefix: str, segments: list[str]) -> list[str]:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder)
    model = AutoModelForSeq2SeqLM.from_pretrained(checkpoint.folder, dtype="float32")
    ordered, done = sorted(segments, key=len), {}
    for start in range(0, len(ordered), _BATCH):
        batch = ordered[start : start + _BATCH]
        inputs = tokenizer([prefix + text for text in batch], return_tensors="pt", padding=True)
        outputs = model.generate(**inputs, num_beams=_BEAM, max_length=3 * inputs["input_ids"].shape[1] + 12)
        done |= dict(zip(batch, tokenizer.batch_decode(outputs, skip_special_tokens=True), strict=True))
    return [done[text] for text in segments]


def main(peer: str, model: str, source: str, target: str, work: str) -> None:
    name, model_folder = locate(model)
    checkpoint, folder = read_checkpoint(model_folder, name), Path(work)
    if peer == "convert":
        convert(checkpoint, folder)
        return
    job = checkpoint, checkpoint.prefix(source, target), json.loads((folder / "segments.json").read_text())
    print(json.dumps(generate(*job) if peer == "transformers" else bare_ctranslate2(*job, folder)))


if __name__ == "__main__":
    main(*sys.argv[1:])
