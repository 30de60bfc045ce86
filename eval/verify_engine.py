"""Compare the engine with transformers on real model folders: tokenisation, and greedy float32 output.

Usage: python eval/verify_engine.py SENTENCES FOLDER... [--pair zh-en] [--decode 50]

SENTENCES is a UTF-8 file with a source sentence on each line. A Marian folder without weights is given
seeded random ones, which verifies its files and shape. The exit status is 1 if anything differs.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer

from emotrans.translators.backend import Search
from emotrans.translators.checkpoint import find_weights, read_checkpoint
from emotrans.translators.engine import CTranslate2Backend, decoding_limit
from emotrans.translators.loading import load_backend


def with_random_weights(folder: Path, scratch: Path) -> Path:
    """Return a copy of the folder with weights large enough for the output to depend on the input."""
    copy = scratch / folder.name
    torch.manual_seed(0)
    AutoModelForSeq2SeqLM.from_config(AutoConfig.from_pretrained(folder, init_std=0.06)).save_pretrained(copy)
    for path in folder.iterdir():
        shutil.copyfile(path, copy / path.name)
    return copy


def same_ids(backend: CTranslate2Backend, tokenizer: Any, prefix: str, sentence: str) -> bool:
    """Say whether both tokenisers give the encoder the same input."""
    pieces = backend.tokenizer.model_input(backend.tokenizer.source_pieces(sentence))
    return bool(tokenizer.convert_tokens_to_ids(pieces) == tokenizer(prefix + sentence).input_ids)


def generate(model: Any, tokenizer: Any, text: str, steps: int) -> str:
    """Return transformers' greedy translation, with the pieces that the engine forbids forbidden too."""
    output = model.generate(
        **tokenizer(text, return_tensors="pt"),
        num_beams=1,
        min_new_tokens=1,
        max_new_tokens=steps,
        forced_eos_token_id=None,
        suppress_tokens=[tokenizer.unk_token_id, tokenizer.pad_token_id],
    )
    return str(tokenizer.decode(output[0], skip_special_tokens=True, clean_up_tokenization_spaces=False))


def verify(folder: Path, pair: list[str], sentences: list[str], decoded: int) -> bool:
    """Print how far the engine and transformers agree on one folder, and return whether they always do."""
    backend = load_backend(folder, pair[0], pair[1], compute_type="float32")
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32)
    prefix = f"{read_checkpoint(folder, folder.name).prefix(*pair)} ".lstrip()
    tokenised = sum(same_ids(backend, tokenizer, prefix, sentence) for sentence in sentences)
    equal = []
    for sentence in sentences[:decoded]:
        ours = backend.translate([sentence], Search())[0][0].text
        steps = decoding_limit(len(backend.tokenizer.source_pieces(sentence)))
        if ours == (theirs := generate(model, tokenizer, prefix + sentence, steps)):
            equal.append(ours)
        else:
            print(f"  {sentence}\n    engine:       {ours}\n    transformers: {theirs}")
    tried = len(sentences[:decoded])
    print(
        f"{folder.name}: same ids {tokenised}/{len(sentences)}, same output {len(equal)}/{tried} "
        f"({len(set(equal))} distinct), default conversion {load_backend(folder, *pair).compute_type}"
    )
    return tokenised == len(sentences) and len(equal) == tried


def main() -> None:
    """Verify each folder, in a store of its own."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--pair", default="zh-en")
    parser.add_argument("--decode", type=int, default=50, help="how many sentences to translate")
    options = parser.parse_args()
    sentences = list(filter(str.strip, options.sentences.read_text(encoding="utf-8").splitlines()))
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["EMOTRANS_HOME"] = str(Path(scratch, "store"))
        folders = [f if find_weights(f) else with_random_weights(f, Path(scratch)) for f in options.folders]
        agreed = [verify(folder, options.pair.split("-"), sentences, options.decode) for folder in folders]
    sys.exit(0 if all(agreed) else 1)


if __name__ == "__main__":
    main()
