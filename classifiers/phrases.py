"""Sentences made from the model-labelled lists in `phrases.json`.

The corpora hold too few clean cases of negation, degree, contrast and emoji for a small network.
In a list, `_` joins the words of one entry, and a leading space is an empty entry.
"""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from classifiers.data import find_spans
from classifiers.schemes import COMPLAINT, HOSTILE, NO_EMOTION, POSITIVE
from emotrans.classifiers.training.examples import Example


class Phrases:
    def __init__(self, language: str) -> None:
        lists = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
        self._lists, self._symbols = lists[language], lists["symbols"]
        self._random = random.Random(0)

    def _pick(self, entries: str) -> str:
        return self._random.choice(entries.split(" ")).replace("_", " ")

    def _list(self, name: str, kind: str) -> Any:
        """English verbs need lists of their own."""
        return self._lists.get(f"verb_{name}", self._lists[name]) if kind == "verb" else self._lists[name]

    def _modify(self, label: str, kind: str) -> tuple[str, tuple[str, ...], float]:
        """Return a modifier, and the labels and intensity that it leads to."""
        labels, draw = (
            HOSTILE if label == "disgust" and self._random.random() < 0.5 else (label,),
            self._random.random(),
        )
        if draw < 0.3:
            negated = COMPLAINT if label in POSITIVE else ("neutral", *POSITIVE)
            return self._pick(self._list("negators", kind)), negated, 0.4 if label in POSITIVE else 0.15
        if draw < 0.37:
            return self._pick(self._list("double_negators", kind)), labels, 0.35
        strength, words = self._random.choice(list(self._list("degrees", kind).items()))
        return self._pick(words), labels, float(strength)

    def _clause(self) -> Example:
        kind, table = self._random.choice(
            [("feeling", "feelings"), ("quality", "qualities")] * 2 + [("verb", "verbs")]
        )
        groups = self._lists[table]
        [label] = self._random.choices(
            list(groups), [len(groups[x].split()) * (1 + (x in POSITIVE)) for x in groups]
        )
        modifier, labels, intensity = self._modify(label, kind)
        what = self._lists["space"].join([modifier, self._pick(groups[label])]).strip()
        who, whom = self._pick(self._list("people", kind)), self._pick(self._list("things", kind))
        text = self._random.choice(self._lists[f"{kind}_frames"]).format(
            who=whom if kind == "quality" else who, what=what, whom=whom
        )
        return Example(text, labels, intensity, find_spans(text, [what]))

    def _measure(self) -> Example:
        """The same adjective praises one thing and faults another."""
        measure, side = self._random.choice(self._lists["measures"]), self._random.choice(["good", "bad"])
        what = (
            self._lists["space"]
            .join(
                [
                    self._pick(self._lists["degrees"]["0.45"] + " " + self._lists["degrees"]["0.7"]),
                    measure[side],
                ]
            )
            .strip()
        )
        text = self._lists["space"].join(
            [self._pick(self._lists["owners"]), self._pick(measure["nouns"]), what]
        )
        return Example(text, ("like",) if side == "good" else COMPLAINT, 0.45, find_spans(text, [what]))

    def _instruction(self) -> Example:
        text = self._lists["space"].join(map(self._pick, self._lists["instructions"])).strip()
        return Example(text, ("neutral",), NO_EMOTION)

    def _contrast(self) -> Example:
        """What follows "but" decides."""
        first, second = self._clause(), self._clause()
        while "neutral" in second.labels or (first.labels[-1] in POSITIVE) == (second.labels[-1] in POSITIVE):
            first, second = self._clause(), self._clause()
        text = self._random.choice(self._lists["contrasts"]).format(first=first.text, second=second.text)
        return Example(text, second.labels, second.intensity)

    def _finish(self, example: Example) -> Example:
        if self._random.random() < 0.2 and example.intensity and example.intensity > 0.4:
            mark = self._random.choice(self._lists["exclamations"])
            return replace(example, text=example.text + mark, intensity=min(1.0, example.intensity + 0.1))
        return replace(example, text=example.text + self._random.choice(self._lists["stops"]))

    def _with_symbol(self, neutral: str) -> Example:
        label = self._random.choice(list(self._symbols))
        symbols = self._random.choice(self._symbols[label].split()) * self._random.choice([1, 1, 1, 2, 3])
        start = self._random.choice(["", neutral, neutral.rstrip("。."), neutral + " "])
        return Example(start + symbols, (label,), 0.5, ((len(start), len(start + symbols)),))

    def examples(self, neutral: Sequence[str]) -> Iterator[Example]:
        """`neutral` are sentences to which an emoji alone gives a feeling."""
        for make, count in (
            (self._clause, 5000),
            (self._measure, 2000),
            (self._contrast, 1500),
            (self._instruction, 600),
        ):
            yield from (replace(self._finish(make()), weight=0.5) for _ in range(count))
        yield from (self._with_symbol(self._random.choice(neutral)) for _ in range(2500))
