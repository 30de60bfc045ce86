"""Putting inline tags back on the words of a translation that match the words they wrapped."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import regex

from emotrans.text.clauses import Range
from emotrans.text.protection import Kind, Span

_NAME = regex.compile(r"<(/?)([\w:-]+)(?:[^>]*[^/>])?>")
_WORD = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\w--[\p{Han}\p{Hiragana}\p{Katakana}]]+(?:['’-]\w+)*", regex.V1
)
_POSITION_WEIGHT = 0.25  # decides between equally good matches, and alone where nothing matches
_DEEPEST = 50


@dataclass(frozen=True, slots=True)
class Tag:
    """A tag, and where it stood in the segment's text."""

    text: str
    position: int


@dataclass(slots=True)
class _Element:
    opening: Tag
    closing: Tag | None = None
    children: list["_Element"] = field(default_factory=list)


def partners(text: str, spans: Sequence[Span]) -> dict[Span, Span]:
    """Map each opening tag of a text to its closing tag, and back."""
    tags = [span for span in spans if span.kind is Kind.MARKUP]
    pairs = _pairs([text[span.start : span.end] for span in tags])
    return {tags[one]: tags[other] for pair in pairs.items() for one, other in (pair, pair[::-1])}


def wrapped_phrases(source: str, tags: Sequence[Tag]) -> list[str]:
    """Return the phrases inside pairs of tags. Their translations show where the tags belong."""
    pairs = _pairs([tag.text for tag in tags])
    phrases = (source[tags[first].position : tags[last].position].strip() for first, last in pairs.items())
    return [phrase for phrase in phrases if any(character.isalpha() for character in phrase)]


def place(
    source: str, tags: Sequence[Tag], translation: str, renderings: Mapping[str, Sequence[str]]
) -> list[str | Tag]:
    """Return the translation in pieces, with every tag among them once, nested as in the source."""
    elements = _tree(tags, _pairs([tag.text for tag in tags]), 0, len(tags))
    return _Placer(source, translation, renderings).fill(elements, (0, len(source)), (0, len(translation)))


def _pairs(tags: Sequence[str]) -> dict[int, int]:
    """Map the index of each opening tag to that of its closing tag. Pairs never cross."""
    waiting: list[tuple[str, int]] = []
    pairs: dict[int, int] = {}
    for index, tag in enumerate(tags):
        if not (match := _NAME.fullmatch(tag)):
            continue
        if not match[1]:
            waiting = [*waiting[-_DEEPEST:], (match[2].lower(), index)]
        elif depths := [depth for depth, (name, _) in enumerate(waiting) if name == match[2].lower()]:
            pairs[waiting[depths[-1]][1]] = index
            del waiting[depths[-1] :]
    return pairs


def _tree(tags: Sequence[Tag], pairs: Mapping[int, int], index: int, stop: int) -> list[_Element]:
    elements: list[_Element] = []
    while index < stop:
        last = pairs.get(index, index)
        closing = tags[last] if last > index else None
        elements.append(_Element(tags[index], closing, _tree(tags, pairs, index + 1, last)))
        index = last + 1
    return elements


@dataclass(frozen=True, slots=True)
class _Placer:
    source: str
    translation: str
    renderings: Mapping[str, Sequence[str]]

    def fill(self, elements: Sequence[_Element], origin: Range, room: Range) -> list[str | Tag]:
        """Return the translation within `room`, which answers the source within `origin`, with its tags."""
        homes: dict[int, Range] = {}
        taken: list[Range] = []
        # Tags around words choose first; the others then take a gap between them.
        for index, element in sorted(enumerate(elements), key=lambda item: not self._phrase(item[1])):
            homes[index] = self._home(element, origin, room, taken)
            if self._phrase(element):
                taken.append(homes[index])
        parts: list[str | Tag] = []
        position = room[0]
        # Lone tags keep their source order: they may open and close across segments.
        lone = (element for element in elements if element.closing is None)
        for (start, end), index in sorted((home, index) for index, home in homes.items()):
            element = elements[index] if elements[index].closing else next(lone)
            inner = self.fill(element.children, self._inside(element), (start, end))
            parts += [
                self.translation[position:start],
                element.opening,
                *inner,
                element.closing or self._pad(element),
            ]
            position = end
        return [*parts, self.translation[position : room[1]]]

    def _pad(self, lone: _Element) -> str:
        """A lone tag with a space on each side is shown as a word, as in "the </s> token"."""
        position = lone.opening.position
        return " " if self.source[max(0, position - 1) : position + 1] == "  " else ""

    def _phrase(self, element: _Element) -> str:
        return self.source[slice(*self._inside(element))].strip()

    def _inside(self, element: _Element) -> Range:
        return element.opening.position, (element.closing or element.opening).position

    def _home(self, element: _Element, origin: Range, room: Range, taken: list[Range]) -> Range:
        start, end = self._inside(element)
        phrase = self._phrase(element)
        before, after = self.source[origin[0] : start], self.source[end : origin[1]]
        if phrase and not taken and not _WORD.search(before + after):
            return room
        scale = (room[1] - room[0]) / max(1, origin[1] - origin[0])
        expected = (room[0] + (start - origin[0]) * scale, room[0] + (end - origin[0]) * scale)
        free = list(_free_stretches(room, taken))
        windows = [window for stretch in free for window in self._windows(stretch)] if phrase else []
        if not windows:
            return self._nearest_gap(free, expected[0], after_word=not before[-1:].isspace())
        wanted = [_grams(text) for text in (phrase, *self.renderings.get(phrase, ()))]

        def merit(window: Range) -> float:
            grams = _grams(self.translation[slice(*window)])
            likeness = max(2 * len(grams & other) / (len(grams) + len(other)) for other in wanted)
            distance = abs(window[0] - expected[0]) + abs(window[1] - expected[1])
            return likeness**2 - _POSITION_WEIGHT * distance / (room[1] - room[0])

        return max(windows, key=merit)

    def _windows(self, stretch: Range) -> Iterator[Range]:
        words = [match.span() for match in _WORD.finditer(self.translation, *stretch)]
        return (
            (first[0], last[1]) for index, first in enumerate(words) for last in words[index : index + 40]
        )

    def _nearest_gap(self, free: list[Range], expected: float, *, after_word: bool) -> Range:
        gaps = [edge for stretch in free for edge in stretch]
        gaps += [word.span()[after_word] for part in free for word in _WORD.finditer(self.translation, *part)]
        gap = min(gaps, key=lambda position: abs(position - expected))
        return gap, gap


def _free_stretches(room: Range, taken: list[Range]) -> Iterator[Range]:
    edges = [(room[0], room[0]), *sorted(taken), (room[1], room[1])]
    return ((left[1], right[0]) for left, right in pairwise(edges))


def _grams(text: str) -> set[str]:
    padded = f" {' '.join(_WORD.findall(text.lower()))} "
    return {padded[index : index + 3] for index in range(max(1, len(padded) - 2))}
