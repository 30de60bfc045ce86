"""A text that is changed in place: whatever no passage covers stays byte for byte."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from emotrans.formats.document import Loaded, Unit
from emotrans.results import Translation

Span = tuple[int, int]
Patch = tuple[int, int, str]
Original = Callable[[Span], str]


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch that holds one unit. It may lie inside another, as an image's description does.

    `render` takes the translation, and a function that returns a stretch with its inner passages translated.
    """

    start: int
    end: int
    unit: Unit
    render: Callable[[str, Original], str]


def patched(text: str, patches: Iterable[Patch], span: Span | None = None) -> str:
    """Return a text, or a span of it, with patches that do not overlap. Insertions keep their order."""
    position, stop = span or (0, len(text))
    parts: list[str] = []
    for start, end, replacement in sorted(patches, key=lambda patch: patch[:2]):
        parts += [text[position:start], replacement]
        position = end
    return "".join(parts) + text[position:stop]


def patches_for(text: str, passages: Sequence[Passage], results: Iterable[Translation]) -> list[Patch]:
    """Return a patch for each outermost passage whose words changed."""
    changed = [pair for pair in zip(passages, results, strict=False) if pair[1].text != pair[0].unit.text]
    patches: list[Patch] = []
    for passage, result in sorted(changed, key=lambda pair: (pair[0].end, -pair[0].start)):
        first = bisect_left(patches, (passage.start,))
        original = partial(_with_inner, text, patches[first:])
        patches[first:] = [(passage.start, passage.end, passage.render(result.text, original))]
    return patches


def page(text: str, passages: Sequence[Passage]) -> Loaded:
    """Return the document that a text and its passages make."""
    return Loaded(
        [passage.unit for passage in passages],
        lambda results, output: output.write(patched(text, patches_for(text, passages, results)).encode()),
    )


def line_counter(text: str) -> Callable[[int], str]:
    """Return a function that names the line of a position. It is quick for positions near the last one."""
    last, line, end = 0, 1, "\n" if "\n" in text else "\r"

    def where(position: int) -> str:
        nonlocal last, line
        line += text.count(end, last, position) - text.count(end, position, last)
        last = position
        return f"line {line}"

    return where


def _with_inner(text: str, patches: list[Patch], span: Span) -> str:
    return patched(text, patches[bisect_left(patches, (span[0],)) : bisect_left(patches, (span[1],))], span)
