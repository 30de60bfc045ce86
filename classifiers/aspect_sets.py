"""Polarity toward a phrase: SemEval-2014 in English, and product and restaurant reviews in Chinese."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from classifiers.data import Data, find_spans
from emotrans.classifiers.training.examples import Example

SETS = {"zh": ("zh_absa4", "dimabsa2024"), "en": ("semeval2014_laptop", "semeval2014_restaurant")}
_JOINS = {
    "zh": ("，", "，", "，但是", "，不过", "，但", "，就是", "。"),
    "en": (", but ", " but ", ", and ", ". ", "; "),
}
_SHORT = {"zh": 22, "en": 70}


def aspect_examples(data: Data, name: str, split: str) -> Iterator[Example]:
    for row in data.emotion(name, split):
        if "quads" not in row:
            start, end = row["aspect_offset"]
            yield Example(row["text"], (row["label"],), target=(start, end))
        for quad in row.get("quads", []):
            label = (
                "positive" if quad["valence"] > 5.3 else "negative" if quad["valence"] < 4.7 else "neutral"
            )
            for target in find_spans(row["text"], [quad["aspect"]]):
                yield Example(row["text"], (label,), target=target)


def mixed(examples: Sequence[Example], language: str, count: int) -> Iterator[Example]:
    """Join short sentences of opposite polarity: in most real ones all aspects agree."""
    chooser = random.Random(0)
    short = [example for example in examples if len(example.text) < _SHORT[language]]
    sides = [
        [example for example in short if example.labels == (label,)] for label in ("positive", "negative")
    ]
    for _ in range(count):
        first, second = (chooser.choice(side) for side in chooser.sample(sides, 2))
        start = first.text.rstrip(" .。!！") + chooser.choice(_JOINS[language])
        assert second.target
        moved = (second.target[0] + len(start), second.target[1] + len(start))
        yield replace(first, text=start + second.text)
        yield replace(second, text=start + second.text, target=moved)
