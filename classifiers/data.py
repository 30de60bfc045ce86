"""The data folder: `emotion/SET/SPLIT.jsonl.gz`, `parallel/SET/zh-en.SPLIT.jsonl.gz` and `lexicons/`."""

import csv
import gzip
import hashlib
import html
import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from emotrans.classifiers.passages import Span
from emotrans.classifiers.training.examples import Example
from emotrans.leaks import without_leaks

Row = dict[str, Any]
Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Data:
    folder: Path

    def rows(self, path: str) -> list[Row]:
        with gzip.open(self.folder / f"{path}.jsonl.gz", "rt", encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]

    def emotion(self, name: str, split: str) -> list[Row]:
        rows = self.rows(f"emotion/{name}/{split}")
        if name.startswith(("crowdflower", "tweeteval", "semeval2018")):
            return [row | {"text": html.unescape(row["text"]).replace("\\n", "\n")} for row in rows]
        return rows

    def parallel(self, name: str, split: str, language: str) -> list[Row]:
        """Return the pairs, with the side in `language` as `text`."""
        side = "src" if language == "zh" else "ref"
        return [row | {"text": row[side]} for row in self.rows(f"parallel/{name}/zh-en.{split}") if row[side]]

    def lexicon(self, name: str) -> list[Row]:
        with gzip.open(self.folder / "lexicons" / f"{name}.tsv.gz", "rt", encoding="utf-8") as lines:
            return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def sample(items: Sequence[Item], count: int) -> list[Item]:
    """Return the same random choice every time."""
    return random.Random(0).sample(items, min(count, len(items)))


def text_key(text: str) -> str:
    """Return the name under which our own tables list a text that may not be redistributed."""
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def find_spans(text: str, phrases: Iterable[str]) -> tuple[Span, ...]:
    return tuple(
        (text.index(phrase), text.index(phrase) + len(phrase)) for phrase in phrases if phrase in text
    )


def unseen(examples: Iterable[Example], held_out: Iterable[str]) -> list[Example]:
    return without_leaks(examples, held_out, lambda example: [example.text])
