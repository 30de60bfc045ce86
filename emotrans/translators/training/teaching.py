"""Varying a pair into what the pipeline gives a model: renderings, stand-ins and loose punctuation."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import regex

from emotrans.emphasis.lexicon import Lexicon
from emotrans.text.language import is_unspaced
from emotrans.text.segments import STAND_IN, shield, split_ending
from emotrans.translators.training.anchors import Anchor, copied_anchors, find_anchors, without_overlap
from emotrans.translators.training.pairs import Languages, Pair

# The chance that a pair is given each lesson, where it has the words for it.
_RENDERED_KEYWORD, _RENDERED_WORD = 0.15, 0.10
_STAND_IN_FOR_WORD, _STAND_IN_BETWEEN = 0.05, 0.03
_JOINED, _NO_COMMAS, _NO_ENDING = 0.04, 0.12, 0.3
_LONGEST_JOINED = 50  # characters of source
_INNER_MARK = regex.compile(r"[，。](?=\p{Han})")


@dataclass(frozen=True, slots=True)
class Teacher:
    """Gives a pair at most one lesson in copying, and then may loosen its punctuation."""

    languages: Languages
    keywords: Lexicon
    dictionary: Lexicon
    renderings: bool
    stand_ins: bool

    def vary(self, pair: Pair, other: Pair, chance: Random) -> Pair:
        """Return the pair as it is taught this time. `other` is a pair to join it with."""
        if not STAND_IN.search(pair.source + " " + other.source):
            pair = self._lesson(pair, other, chance)
        return self._loosened(pair, chance)

    def _lesson(self, pair: Pair, other: Pair, chance: Random) -> Pair:
        if self.renderings:
            for rate, lexicon in ((_RENDERED_KEYWORD, self.keywords), (_RENDERED_WORD, self.dictionary)):
                if chance.random() < rate and (anchors := list(find_anchors(pair, lexicon))):
                    return self._rendered(pair, _some(anchors, chance), chance)
        if self.stand_ins and chance.random() < _STAND_IN_FOR_WORD:
            anchors = [*copied_anchors(pair), *find_anchors(pair, self.dictionary)]
            if anchors := anchors or list(find_anchors(pair, self.keywords)):
                return _shielded(pair, _some(anchors, chance), chance)
        joinable = len(pair.source + other.source) <= _LONGEST_JOINED and all(
            map(_is_sentence, (pair, other))
        )
        if self.stand_ins and chance.random() < _STAND_IN_BETWEEN:
            return self._interrupted(pair, other if joinable else None, chance)
        return self._joined(pair, other) if joinable and chance.random() < _JOINED else pair

    def _rendered(self, pair: Pair, anchors: Sequence[Anchor], chance: Random) -> Pair:
        # Writers of Chinese put no spaces round a Latin word of their own.
        gap = "" if is_unspaced(self.languages[0]) and len(anchors) == 1 and chance.random() < 0.3 else " "
        source = pair.source
        for start, end, _, rendering in reversed(anchors):
            source = gap.join([source[:start].rstrip(gap), rendering, source[end:].lstrip(gap)])
        return Pair(source.strip(), pair.target)

    def _interrupted(self, pair: Pair, other: Pair | None, chance: Random) -> Pair:
        """Put a stand-in where an emoji or a mention goes: before a sentence, after it, or between two."""
        name = f"X{_first_number(1, chance)}"
        gaps = ["" if is_unspaced(language) else " " for language in self.languages]
        (source, source_end), (target, target_end) = map(split_ending, pair)
        if other and chance.random() < 0.7:
            parts = [source, name, other.source], [target, name, other.target]
        elif chance.random() < 0.5:
            parts = [name, pair.source], [name, pair.target]
        else:
            parts = [source, name + source_end], [target, name + target_end]
        return Pair(*(gap.join(side) for gap, side in zip(gaps, parts, strict=True)))

    def _joined(self, pair: Pair, other: Pair) -> Pair:
        """Run two sentences together, as posts do."""
        first = regex.sub("。$", "，", pair.source) if is_unspaced(self.languages[0]) else pair.source + " "
        gap = "" if is_unspaced(self.languages[1]) else " "
        return Pair(first + other.source, pair.target + gap + other.target)

    def _loosened(self, pair: Pair, chance: Random) -> Pair:
        source = pair.source
        if chance.random() < _NO_COMMAS:
            source = _INNER_MARK.sub(chance.choice(["", " "]), source)
        words, ending = split_ending(source)
        if words and ending in ("。", ".", "？") and chance.random() < _NO_ENDING:
            source = words
        return Pair(source, pair.target)


def _is_sentence(pair: Pair) -> bool:
    return all(all(split_ending(side)) for side in pair)


def _some(anchors: list[Anchor], chance: Random) -> list[Anchor]:
    """Return one to three of the anchors, in source order."""
    chance.shuffle(anchors)
    return sorted(without_overlap(anchors)[: chance.choice([1, 1, 1, 2, 3])])


def _first_number(count: int, chance: Random) -> int:
    """Stand-ins mostly count from 1, but every number up to 9 has to be seen."""
    return 1 if chance.random() < 0.6 else chance.randint(1, 10 - count)


def _shielded(pair: Pair, anchors: Sequence[Anchor], chance: Random) -> Pair:
    first = _first_number(len(anchors), chance)
    source, _ = shield(pair.source, [(anchor.start, anchor.end, "") for anchor in anchors])
    source = STAND_IN.sub(lambda match: f"X{int(match[1]) + first - 1}", source)
    target = pair.target
    for number, anchor in sorted(enumerate(anchors, first), key=lambda item: -item[1].at):
        target = f"{target[: anchor.at]}X{number}{target[anchor.at + len(anchor.rendering) :]}"
    return Pair(source, target)
