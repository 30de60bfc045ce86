"""Words whose place is known on both sides of a pair."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from emotrans.emphasis.lexicon import Entry, Lexicon
from emotrans.translators.training.pairs import Pair

_NAME_OR_NUMBER = regex.compile(
    r"(?<![\p{Latin}\d.,])(?:(?=\p{Latin})\p{Lu}\p{Latin}+|\d+)(?![\p{Latin}\d]|[.,]\d)"
)
_IN_WORD = regex.compile(r"[-'’\d]|(?!\p{Han})\p{L}")


class Anchor(NamedTuple):
    """`source[start:end]` is translated by `rendering`, which stands in the target at `at`."""

    start: int
    end: int
    at: int
    rendering: str


def as_lexicon(words: Iterable[Pair]) -> Lexicon:
    """Return a lexicon of words and their translations, one pair for each sense."""
    senses: defaultdict[str, list[str]] = defaultdict(list)
    for word, translation in words:
        senses[word].append(translation)
    return Lexicon(Entry((word,), tuple(translations)) for word, translations in senses.items())


def find_anchors(pair: Pair, lexicon: Lexicon) -> Iterator[Anchor]:
    """Yield the lexicon's words that the target translates exactly once."""
    for cue in lexicon.find(pair.source):
        for rendering in cue.entry.profane + cue.entry.renderings:
            if (at := _only_place(rendering, pair.target)) is not None:
                yield Anchor(cue.start, cue.end, at, rendering)
                break


def copied_anchors(pair: Pair) -> Iterator[Anchor]:
    """Yield the names and numbers that both sides spell alike."""
    for match in _NAME_OR_NUMBER.finditer(pair.source):
        if (at := _only_place(match[0], pair.target)) is not None:
            yield Anchor(match.start(), match.end(), at, match[0])


def without_overlap(anchors: Iterable[Anchor]) -> list[Anchor]:
    """Return the anchors that cross no earlier one on either side."""
    kept: list[Anchor] = []
    for new in anchors:
        if all(
            (new.end <= old.start or old.end <= new.start)
            and (new.at + len(new.rendering) <= old.at or old.at + len(old.rendering) <= new.at)
            for old in kept
        ):
            kept.append(new)
    return kept


def _only_place(phrase: str, text: str) -> int | None:
    """Return where a phrase stands as whole words, if nothing else in the text spells it."""
    phrase, lowered = phrase.lower(), text.lower()
    if len(lowered) != len(text) or lowered.count(phrase) != 1:
        return None
    at = lowered.index(phrase)
    neighbours = text[:at][-1:] + text[at + len(phrase) :][:1]
    return None if _IN_WORD.search(neighbours) else at
