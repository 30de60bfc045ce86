"""XLIFF 1.2 and 2."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from emotrans.formats.bilingual import Change, Message, catalogue, declared_language
from emotrans.formats.codes import wording_of
from emotrans.formats.document import Document
from emotrans.formats.input import InputFile
from emotrans.formats.page import Patch
from emotrans.formats.xml import Element, elements, escape, read_xml

_FOR_REVIEW_1: dict[str, str | None] = {
    "state": "needs-review-translation",
    "state-qualifier": "mt-suggestion",
}
# Version 2 has no state for this, and tools take `translated` for finished work.
_FOR_REVIEW_2: dict[str, str | None] = {"state": "initial", "subState": "emotrans:needs-review"}


@dataclass(frozen=True, slots=True)
class _Place:
    """`holder` is a trans-unit or a segment, and `header` the ancestor that names the languages."""

    holder: Element
    source: Element
    header: Element

    @property
    def names(self) -> tuple[str, str]:
        return (
            ("source-language", "target-language")
            if self.holder.name == "trans-unit"
            else ("srcLang", "trgLang")
        )

    @property
    def languages(self) -> tuple[str | None, str | None]:
        source, target = (declared_language(self.header.attributes.get(name)) for name in self.names)
        return source, None if target == source else target  # templates repeat the source language


def read(file: InputFile) -> Document:
    text = read_xml(file)
    places = {_message(place): place for place in _places(file, text)}
    pairs = {place.languages for place in places.values()}
    if any(len({pair[side] for pair in pairs} - {None}) > 1 for side in (0, 1)):
        raise file.error(
            "its <file> elements are for different languages; split it into one file for each pair"
        )
    languages = max(pairs, key=lambda pair: -pair.count(None), default=(None, None))
    return catalogue(file, text, places, escape, partial(_patches, places, file.target), languages)


def _places(file: InputFile, text: str) -> Iterator[_Place]:
    found = False
    for unit in elements(file, text, ("trans-unit", "unit")):
        lineage = list(unit.lineage())
        found = lineage[-1].name == "xliff" and len(lineage) > 2
        if not found or next(filter(None, (e.attributes.get("translate") for e in lineage)), "yes") == "no":
            continue
        for holder in [unit] if unit.name == "trans-unit" else unit.children("segment"):
            if source := holder.child("seg-source") or holder.child("source"):
                yield _Place(holder, source, lineage[-2 if unit.name == "trans-unit" else -1])
    if not found and "xliff" not in text:
        raise file.error("this is not an XLIFF file; name its format with --format")


def _message(place: _Place) -> Message:
    source, element = wording_of(place.source), place.holder.child("target")
    unit = next(e for e in place.holder.lineage() if e.name != "segment")
    where = f"unit {unit.attributes.get('id', '')}".strip()
    if element is None or not (element.text.strip() or (element.children() and not source.has_words)):
        return Message(source, None, where)
    target = wording_of(element, source)
    state = (
        element.attributes.get("state"),
        place.holder.attributes.get("state"),
        place.holder.attributes.get("subState"),
    )
    # Some tools fill a target that is still to do with a copy of the source.
    to_do = state[0] in ("new", "needs-translation") or state[1:] == ("initial", None)
    return Message(source, None if to_do and target.text == source.text else target, where)


def _patches(
    places: dict[Message, _Place], language: str | None, changes: dict[Message, Change]
) -> Iterator[Patch]:
    notes: dict[Element, list[str]] = {}
    for message, change in changes.items():
        holder = places[message].holder
        yield from _translation(places[message], change.text)
        if change.note:
            notes.setdefault(next(e for e in holder.lineage() if e.name != "segment"), []).append(change.note)
    yield from (_notes(unit, texts) for unit, texts in notes.items())
    unnamed = {
        place.header: place.names[1] for place in map(places.__getitem__, changes) if not place.languages[1]
    }
    for header, name in unnamed.items() if language else ():
        yield *header.opening, header.start_tag({name: language})


def _translation(place: _Place, text: str) -> Iterator[Patch]:
    holder, source = place.holder, place.source
    state = _FOR_REVIEW_1 if holder.name == "trans-unit" else {}
    if not state:
        yield *holder.opening, holder.start_tag(_FOR_REVIEW_2)
    elif holder.attributes.get("approved") == "yes":
        yield *holder.opening, holder.start_tag({"approved": "no"})
    if target := holder.child("target"):
        yield target.replaced(state, text)
        return
    space = {"xml:space": source.attributes["xml:space"]} if "xml:space" in source.attributes else {}
    attributes = "".join(f' {name}="{value}"' for name, value in (state | space).items())
    end, name = source.span[1], f"{source.prefix}target"
    yield end, end, f"{source.indent}<{name}{attributes}>{text}</{name}>"


def _notes(unit: Element, texts: list[str]) -> Patch:
    """Put notes where the schema wants them: after the target in version 1, before the segments in 2."""
    prefix, text = unit.prefix, escape(" | ".join(texts))
    if unit.name == "trans-unit":
        last = unit.children("source", "seg-source", "target")[-1]
        return last.span[1], last.span[1], f'{last.indent}<{prefix}note from="emotrans">{text}</{prefix}note>'
    note = f'<{prefix}note category="emotrans">{text}</{prefix}note>'
    if (notes := unit.child("notes")) and (others := notes.children()):
        return others[-1].span[1], others[-1].span[1], others[-1].indent + note
    if notes:
        return notes.replaced({}, note)
    first = unit.children("originalData", "segment", "ignorable")[0]
    return first.start, first.start, f"<{prefix}notes>{note}</{prefix}notes>{first.indent}"
