"""Precision, recall, F1 and the confusion matrix, for one label a row or several."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean


def _harmonic_mean(first: float, second: float) -> float:
    return 2 * first * second / (first + second) if first + second else 0.0


@dataclass(frozen=True, slots=True)
class Counts:
    """How often something was rightly found, was predicted, and was there. A ratio over nothing is 0."""

    correct: int
    predicted: int
    support: int

    @property
    def precision(self) -> float:
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.support if self.support else 0.0

    @property
    def f1(self) -> float:
        return _harmonic_mean(self.precision, self.recall)


@dataclass(frozen=True, slots=True)
class Scores:
    """Scores over the labels that are true or predicted somewhere. `accuracy` counts wholly right rows."""

    classes: Mapping[str, Counts]
    micro: Counts
    accuracy: float

    @property
    def macro_precision(self) -> float:
        return fmean([counts.precision for counts in self.classes.values()] or [0.0])

    @property
    def macro_recall(self) -> float:
        return fmean([counts.recall for counts in self.classes.values()] or [0.0])

    @property
    def macro_f1(self) -> float:
        """The mean of the classes' F1."""
        return fmean([counts.f1 for counts in self.classes.values()] or [0.0])

    @property
    def harmonic_macro_f(self) -> float:
        """The harmonic mean of macro-precision and macro-recall, as the ON-LSTM-LS paper reports."""
        return _harmonic_mean(self.macro_precision, self.macro_recall)


def score_label_sets(gold: Sequence[Collection[str]], predicted: Sequence[Collection[str]]) -> Scores:
    """Score rows that hold any number of labels."""
    pairs = [(set(true), set(guess)) for true, guess in zip(gold, predicted, strict=True)]
    correct = Counter(label for true, guess in pairs for label in true & guess)
    guessed = Counter(label for _, guess in pairs for label in guess)
    support = Counter(label for true, _ in pairs for label in true)
    return Scores(
        {
            label: Counts(correct[label], guessed[label], support[label])
            for label in sorted(support | guessed)
        },
        Counts(correct.total(), guessed.total(), support.total()),
        fmean([true == guess for true, guess in pairs] or [0.0]),
    )


def score_labels(gold: Sequence[str], predicted: Sequence[str]) -> Scores:
    """Score rows that hold one label each."""
    return score_label_sets([[label] for label in gold], [[label] for label in predicted])


def confusion_matrix(gold: Sequence[str], predicted: Sequence[str], labels: Sequence[str]) -> list[list[int]]:
    """Return the counts with a row for each true label and a column for each predicted one."""
    pairs = Counter(zip(gold, predicted, strict=True))
    return [[pairs[true, guess] for guess in labels] for true in labels]
