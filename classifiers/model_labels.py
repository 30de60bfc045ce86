"""A language model's reading of Chinese posts: a second opinion on their emotion, and their strength."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from classifiers.data import text_key
from classifiers.schemes import meaning
from emotrans.classifiers.training.examples import Example

_TABLE = Path(__file__).with_suffix(".tsv")
_LETTERS = {"h": "happy", "a": "angry", "s": "sad", "f": "fear", "u": "surprise", "n": "neutral"}


@dataclass(frozen=True, slots=True)
class Opinion:
    labels: tuple[str, ...]
    runners_up: tuple[str, ...]
    intensity: float


class ModelLabels:
    """Each row of the table has a text's key, one or two emotions by letter, and a strength from 0 to 9."""

    def __init__(self) -> None:
        rows = (line.split("\t") for line in _TABLE.read_text("utf-8").splitlines())
        self._opinions = {
            key: Opinion(_labels(letters[0]), _labels(letters[1:]), int(strength) / 10)
            for key, letters, strength in rows
        }

    def reviewed(self, examples: Iterable[Example]) -> Iterator[Example]:
        """Add the strength to people's labels. One that the model finds implausible counts for less."""
        for example in examples:
            if opinion := self._opinions.get(text_key(example.text)):
                plausible = set(example.labels) & {*opinion.labels, *opinion.runners_up}
                weight = example.weight * (1 if plausible else 0.5)
                yield replace(example, intensity=opinion.intensity, weight=weight)
            else:
                yield example

    def relabelled(self, examples: Iterable[Example]) -> Iterator[Example]:
        """Put the model's label in place of a noisy one, unless the set's own is the same or finer."""
        for example in examples:
            if opinion := self._opinions.get(text_key(example.text)):
                agreed = tuple(label for label in example.labels if label in opinion.labels)
                weight = 0.7 if opinion.runners_up and not agreed else 1.0
                yield Example(
                    example.text, agreed or opinion.labels, opinion.intensity, scheme="model", weight=weight
                )
            elif example.labels:
                yield example


def _labels(letters: str) -> tuple[str, ...]:
    return meaning(*(_LETTERS[letter] for letter in letters))
