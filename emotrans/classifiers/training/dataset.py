"""Examples as tensors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from emotrans.classifiers.passages import IN_TARGET, Passage, collate, encode
from emotrans.classifiers.training.examples import Example
from emotrans.classifiers.vocabulary import Vocabulary
from emotrans.text.words import split_words


class Batch(NamedTuple):
    """What is unknown is NaN."""

    rows: Tensor
    layout: Tensor
    schemes: Tensor  # [D]
    labels: Tensor  # [D, labels], boolean
    intensities: Tensor  # [D]
    weights: Tensor  # [D]
    keywords: Tensor  # [words]


def _keyword_targets(example: Example, passage: Passage) -> Tensor:
    """Return how much of each word lies inside a key span."""
    if example.spans is None:
        return torch.full((len(passage.words),), torch.nan)
    marked = np.zeros(len(example.text))
    for start, end in example.spans:
        marked[start:end] = 1
    return torch.tensor([marked[word.start : word.end].mean() for word in passage.words], dtype=torch.float)


class Dataset:
    """Encoded examples. Each passage of a long text carries the text's labels."""

    def __init__(
        self, examples: Sequence[Example], vocabulary: Vocabulary, labels: Sequence[str], *, by_sentence: bool
    ) -> None:
        self.examples: list[Example] = []
        self.passages: list[Passage] = []
        for example in examples:
            words = split_words(example.text, vocabulary.dictionary)
            for part in encode(
                example.text, words, vocabulary, by_sentence=by_sentence, target=example.target
            ):
                if example.target is None or part.rows[:, IN_TARGET].any():
                    self.examples.append(example)
                    self.passages.append(part)
        self.scheme_names = [None, *sorted({example.scheme for example in examples if example.scheme})]
        self.schemes = torch.tensor([self.scheme_names.index(example.scheme) for example in self.examples])
        self.labels = torch.tensor([[name in example.labels for name in labels] for example in self.examples])
        self.intensities = torch.from_numpy(np.array([e.intensity for e in self.examples], dtype=np.float32))
        self.weights = torch.tensor([example.weight for example in self.examples], dtype=torch.float)
        self.keywords = [_keyword_targets(*pair) for pair in zip(self.examples, self.passages, strict=True)]

    def __len__(self) -> int:
        return len(self.passages)

    def batch(self, indexes: list[int]) -> Batch:
        rows, layout = collate([self.passages[index] for index in indexes])
        chosen = torch.tensor(indexes)
        known = (self.schemes, self.labels, self.intensities, self.weights)
        schemes, labels, intensities, weights = (values[chosen] for values in known)
        keywords = torch.cat([self.keywords[index] for index in indexes])
        return Batch(
            torch.from_numpy(rows), torch.from_numpy(layout), schemes, labels, intensities, weights, keywords
        )
