"""Train a shipped AT-BiLSTM: python -m classifiers.train_aspects zh DATA OUTPUT"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import onnx
import torch
import typer
from torch import Tensor

from classifiers.aspect_sets import SETS, aspect_examples, mixed
from classifiers.data import Data
from classifiers.vectors import principal_components
from emotrans.classifiers.card import MODEL, read_vocabulary
from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.tagger import SHIPPED
from emotrans.classifiers.training.job import Job
from emotrans.classifiers.training.scoring import predict
from emotrans.classifiers.training.tasks import hold_out, make_task
from emotrans.classifiers.training.trainer import Schedule
from emotrans.classifiers.vocabulary import PADDING, RESERVED, Vocabulary
from emotrans.eval.classification import score_label_sets
from emotrans.text.words import split_words

# The n-gram model cannot see the target, so it is left out.
CONFIG = NetworkConfig("at-bilstm", embedding_size=56, hidden_size=48, ngrams=False)
SCHEDULE = Schedule(epochs=5, patience=2, words_per_batch=1200, learning_rate=3e-3, balance=0.3)
_COMMON_WORDS = 5000


def _tagger_vectors(folder: Path) -> Tensor:
    stored = {tensor.name: tensor for tensor in onnx.load(folder / MODEL).graph.initializer}
    codes, scales = (
        onnx.numpy_helper.to_array(stored[f"network.vectors.table.{x}"]) for x in ("codes", "scales")
    )
    return torch.tensor(codes).float() * torch.tensor(scales).float()


def borrowed_vectors(folder: Path, texts: Sequence[str]) -> tuple[Vocabulary, Tensor]:
    """Return a small part of a general tagger's vectors, which already know which words praise or blame."""
    full = read_vocabulary(folder)
    seen = Counter(word.form for text in texts for word in split_words(text, full.dictionary))
    words = [word for rank, word in enumerate(full.words) if rank < _COMMON_WORDS or seen[word] > 1]
    pieces = sorted({piece for word in words for piece in full.pieces_of(word)})
    small = Vocabulary(words, [full.pieces[piece - RESERVED - len(full.words)] for piece in pieces], 1)
    ids = [*range(RESERVED), *(full.word_ids[word] for word in words), *pieces]
    vectors = principal_components(_tagger_vectors(folder)[ids], CONFIG.embedding_size)
    vectors[PADDING] = 0
    return small, vectors


def main(language: str, data: Path, output: Path, taggers: Path = SHIPPED) -> None:
    """Train the general tagger first: its vectors are the starting point."""
    tests = {name: list(aspect_examples(Data(data), name, "test")) for name in SETS[language]}
    examples = [example for name in SETS[language] for example in aspect_examples(Data(data), name, "train")]
    held_out = [example for test in tests.values() for example in test]
    task = make_task(language, examples, hold_out(examples, 1, 0.06), held_out, {}, multi_label=False)
    task = replace(task, train=[*task.train, *mixed(task.train, language, 1500)])
    job = Job(task, CONFIG, SCHEDULE, *borrowed_vectors(taggers / language, [e.text for e in task.train]))
    for progress in job.train():
        print(f"epoch {progress.epoch}: dev macro-F1 {progress.score:.4f}", flush=True)
    job.export(output, f"at-bilstm-{language}")
    for name, test in tests.items():
        scores = score_label_sets([example.labels for example in test], predict(output, test))
        print(f"| {name} | {len(test)} | {scores.accuracy:.3f} |")


if __name__ == "__main__":
    typer.run(main)
