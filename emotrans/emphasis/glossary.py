"""A user's glossary: terms with fixed renderings, and terms that stay as they are."""

from dataclasses import dataclass
from pathlib import Path

from emotrans.emphasis.lexicon import Entry, Lexicon
from emotrans.errors import InputError
from emotrans.text.protection import Kind, Span
from emotrans.text.script import to_simplified

_SOURCE_HEADERS = {
    "source",
    "src",
    "term",
    "source term",
    "original",
    "zh",
    "chinese",
    "原文",
    "术语",
    "中文",
}
_TARGET_HEADERS = {
    "target",
    "tgt",
    "translation",
    "target term",
    "rendering",
    "en",
    "english",
    "译文",
    "翻译",
    "英文",
}
_HEADER_ROWS = 10


@dataclass(frozen=True, slots=True)
class Glossary:
    """The two kinds of row."""

    terms: Lexicon
    untranslated: Lexicon

    def protect(self, text: str, spans: list[Span]) -> list[Span]:
        """Return the protected spans of a text with the do-not-translate terms among them."""
        if not self.untranslated.entries:
            return spans
        taken = {index for span in spans for index in range(span.start, span.end)}
        found = self.untranslated.find(to_simplified(text))
        added = [
            Span(cue.start, cue.end, Kind.WORD)
            for cue in found
            if taken.isdisjoint(range(cue.start, cue.end))
        ]
        return sorted(spans + added, key=lambda span: span.start)


def load_glossary(path: Path | str | None) -> Glossary:
    """Read a CSV or TSV file of term and rendering. An empty or equal rendering means: do not translate."""
    renderings: dict[str, str] = {}
    for term, rendering in _pairs(Path(path)) if path else []:
        key, rendering = to_simplified(term).lower(), "" if rendering == term else rendering
        if renderings.setdefault(key, rendering) != rendering:
            raise InputError(
                f"{path}: {term} has two renderings, {renderings[key]!r} and {rendering!r}; keep one"
            )
    entries = [
        Entry((term,), (rendering,), strength=3, required=True) for term, rendering in renderings.items()
    ]
    return Glossary(
        terms=Lexicon(entry for entry in entries if entry.renderings[0]),
        untranslated=Lexicon(entry for entry in entries if not entry.renderings[0]),
    )


def _pairs(path: Path) -> list[tuple[str, str]]:
    from emotrans.formats import read_rows

    rows = [cells for row in read_rows(path) if any(cells := [cell.strip() for cell in row])]
    first, columns = _header(rows)
    pairs = [tuple(row[column] if column < len(row) else "" for column in columns) for row in rows[first:]]
    if orphan := next((rendering for term, rendering in pairs if rendering and not term), None):
        raise InputError(f"{path}: the rendering {orphan!r} has no term; put the term in the first column")
    if not pairs:
        raise InputError(f"{path} has no terms; give one term and its rendering on each row")
    return [(term, rendering) for term, rendering in pairs if term]


def _header(rows: list[list[str]]) -> tuple[int, tuple[int, int]]:
    """Return the index of the first data row, and the columns of term and rendering."""
    for index, row in enumerate(rows[:_HEADER_ROWS]):
        names = [cell.lower() for cell in row]
        source = [column for column, name in enumerate(names) if name in _SOURCE_HEADERS]
        target = [column for column, name in enumerate(names) if name in _TARGET_HEADERS]
        if source and target:
            # Columns named by language say nothing of direction, so there the first one holds the terms.
            by_language = names[source[0]] in ("zh", "chinese", "中文")
            columns = sorted((source[0], target[0])) if by_language else [source[0], target[0]]
            return index + 1, (columns[0], columns[1])
    return 0, (0, 1)
