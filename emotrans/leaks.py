"""Keep dev and test text out of training data."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

import regex

from emotrans.text.script import to_simplified

Row = TypeVar("Row")
_NOT_WORDING = regex.compile(r"https?://[!-~]+|@[a-z0-9_]+|[^\p{L}\p{N}]")


def fingerprint(text: str) -> str:
    """Return what copies of a text share: its letters and digits, whatever their width, case or script."""
    folded = to_simplified(unicodedata.normalize("NFKC", text).casefold())
    return _NOT_WORDING.sub("", folded) or folded.strip()


def without_leaks(
    rows: Iterable[Row], held_out: Iterable[str], texts_of: Callable[[Row], Iterable[str]]
) -> list[Row]:
    """Return the rows none of whose texts, such as the two sides of a pair, is among the held-out texts."""
    banned = {fingerprint(text) for text in held_out}
    return [row for row in rows if not any(fingerprint(text) in banned for text in texts_of(row))]
