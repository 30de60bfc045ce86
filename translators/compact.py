"""Train `compact`: python -m translators.compact data|start|train DATA WORK [OPTION...]

`data` writes the training files into WORK, `start` makes the untrained model from them, and `train`
runs `emotrans train translator`, with any further options, into WORK/compact.
"""

import argparse
import csv
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch

from classifiers.data import Data
from emotrans.leaks import without_leaks
from emotrans.translators.backend import Profile
from emotrans.translators.profile import read_json_object, write_profile
from emotrans.translators.training import folders
from emotrans.translators.training.pairs import Pair, read_pairs
from emotrans.translators.training.settings import Shape
from emotrans.translators.training.vocabulary import WORD_BREAK
from translators import corpora, dictionary, synthetic, times
from translators.embeddings import starting_embeddings

SHAPE = Shape(width=256, encoder_layers=6, decoder_layers=2, source_pieces=28_000, target_pieces=8_000)
# How often an epoch shows each file, at the start of the run and at its end.
WEIGHTS = {
    "msctd": (1.0, 0.7),
    "bmeld": (1.0, 0.8),
    "xdailydialog": (1.3, 1.3),
    "tatoeba": (1.5, 2.2),
    "ai-challenger": (1.2, 1.0),
    "3am": (0.4, 0.15),
    "wmt17-21-news": (0.6, 0.3),
    "news-commentary": (0.4, 0.15),
    "hadqaet": (1.2, 2.5),
    "translated": (1.0, 1.4),
    "written": (1.5, 2.8),
    "around-words": (1.5, 2.0),
    "clauses": (0.2, 0.35),
    "words": (0.6, 0.4),
    "words-in-sentences": (0.18, 0.1),
    "slang": (0.5, 0.7),
    "copies": (0.15, 0.25),
    "times": (0.3, 0.3),
}
_MALLOC = "hugetlb=1", "mmap_max=0", "arena_max=1", "trim_threshold=4000000000"
_KEEP_MEMORY = {"GLIBC_TUNABLES": ":".join(f"glibc.malloc.{setting}" for setting in _MALLOC)}


def write_data(data: Data, work: Path) -> None:
    """Write each corpus, the dev pairs and the dictionary as TSV."""
    everyday, held_out = corpora.everyday_sentences(data), corpora.held_out(data)
    files, dev = corpora.read_corpora(data, everyday)
    files = {name: without_leaks(pairs, held_out, list) for name, pairs in files.items()}
    real = [pair for name, pairs in files.items() if name != "clauses" for pair in pairs]
    glosses = dictionary.read_glosses(data)
    senses, lessons = dictionary.senses(glosses), dictionary.words_to_teach(glosses, real, everyday)
    frames = [pair for name in ("xdailydialog", "tatoeba", "clauses", "written") for pair in files[name]]
    slots, chance = synthetic.find_slots(frames, senses), Random(0)
    made = {
        "words": synthetic.alone(lessons),
        "words-in-sentences": synthetic.in_sentences(lessons, slots, chance),
        "slang": synthetic.with_slang(real, chance),
        "copies": synthetic.with_copies(real, slots, chance),
        "times": list(times.appointments(Random(0))),
    }
    files |= {name: without_leaks(pairs, held_out, list) for name, pairs in made.items()}
    # The sense that is taught comes first, because the first gloss goes into a word's starting embedding.
    known = dict.fromkeys(
        Pair(word.chinese, word.english) for word in [*lessons, *senses] if word.chinese[1:]
    )
    for name, pairs in (files | {"dev": dev, "dictionary": list(known)}).items():
        _write(work / f"{name}.tsv", pairs)


def write_start(work: Path) -> None:
    """Write the vocabulary and the untrained model."""
    chance = Random(0)
    files = {name: _read(work, name) for name in WEIGHTS if name not in ("copies", "clauses")}
    pairs = [pair for name in files for pair in files[name] if chance.random() < sum(WEIGHTS[name])]
    # A few sentences stay whole, so that the commonest phrases become pieces too.
    sources = [
        s if chance.random() < 0.04 else WORD_BREAK.join(["", *dictionary.words_of(s)]) for s, _ in pairs
    ]
    model = folders.create_model(work / "start", sources, [pair.target for pair in pairs], SHAPE)
    pieces = list(read_json_object(work / "start" / "vocab.json"))[:-1]  # <pad> stays zero
    glosses = dict(reversed(_read(work, "dictionary")))
    with torch.no_grad():
        model.lm_head.weight[:-1] = starting_embeddings(pieces, glosses, SHAPE.width)
    folders.save_weights(model, work / "start")
    write_profile(work / "start", Profile(clause_length=30))  # chosen on HADQAET dev


def train(work: Path, options: Sequence[str]) -> int:
    """Run the training command, with glibc keeping freed memory: fresh pages are slow to come by."""
    command = [sys.executable, "-m", "emotrans", "train", "translator", *(f"{name}.tsv" for name in WEIGHTS)]
    command += [f"--weight={name}.tsv={start}:{end}" for name, (start, end) in WEIGHTS.items()]
    command += ["--base=./start", "--from-scratch", "--dev=dev.tsv", "--dictionary=dictionary.tsv"]
    return subprocess.call(
        [*command, "--output=./compact", *options], cwd=work, env=os.environ | _KEEP_MEMORY
    )


def _read(work: Path, name: str) -> list[Pair]:
    return read_pairs(work / f"{name}.tsv", ("zh", "en"))


def _write(path: Path, pairs: Sequence[Pair]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t").writerows([("source", "target"), *pairs])
    print(f"{path.name}: {len(pairs):,} pairs")


def main() -> None:
    """Run one stage."""
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("stage", choices=["data", "start", "train"])
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments, options = parser.parse_known_args()
    if arguments.stage == "data":
        write_data(Data(arguments.data), arguments.work)
    elif arguments.stage == "start":
        write_start(arguments.work)
    else:
        sys.exit(train(arguments.work, options))


if __name__ == "__main__":
    main()
