"""TMX translation memories."""

from collections.abc import Iterator
from functools import partial

from emotrans.formats.bilingual import Change, Message, catalogue, declared_language
from emotrans.formats.codes import wording_of
from emotrans.formats.document import Document
from emotrans.formats.input import InputFile
from emotrans.formats.page import Patch
from emotrans.formats.xml import Element, elements, escape, read_xml

_Variants = dict[str, Element]  # the seg elements of one unit, by language
_FOR_REVIEW = '<prop type="x-status">needs-review</prop>'


def read(file: InputFile) -> Document:
    text = read_xml(file)
    found = list(elements(file, text, ("header", "tu")))
    if "<tmx" not in text:
        raise file.error("this is not a TMX file; name its format with --format")
    units = [_variants(element) for element in found if element.name == "tu"]
    declared = next((element.attributes.get("srclang") for element in found), None)
    source, target = _languages(file, declared, list(dict.fromkeys(code for unit in units for code in unit)))
    places = {
        _message(unit[source], unit.get(target or ""), number): (unit[source], unit.get(target or ""))
        for number, unit in enumerate(units, 1)
        if source and source in unit
    }
    languages = source, target if file.checking else None
    return catalogue(file, text, places, escape, partial(_patches, places, target), languages)


def _variants(unit: Element) -> _Variants:
    variants: _Variants = {}
    for variant in unit.children("tuv"):
        language = declared_language(variant.attributes.get("xml:lang") or variant.attributes.get("lang"))
        if language and (segment := variant.child("seg")):
            variants.setdefault(language, segment)
    return variants


def _languages(file: InputFile, declared: str | None, present: list[str]) -> tuple[str | None, str | None]:
    if not present:
        return None, None
    choices = ", ".join(present)
    wanted = (
        file.source or declared_language(declared) or next((c for c in present if c != file.target), None)
    )
    alike = [code for code in present if code.partition("-")[0] == (wanted or "").partition("-")[0]]
    if not alike:
        raise file.error(
            f"it has no texts in {wanted or 'another language'}; name one of {choices} with --from"
        )
    source = wanted if wanted in alike else alike[0]
    others = [code for code in present if code != source]
    if not file.checking or file.target in others:
        return source, file.target if file.target != source else None
    if file.target or len(others) != 1:
        raise file.error(f"it has texts in {choices}; name the two to compare with --from and --to")
    return source, others[0]


def _message(source: Element, target: Element | None, number: int) -> Message:
    wording = wording_of(source)
    translated = target is not None and bool(target.text.strip() or target.children())
    return Message(wording, wording_of(target, wording) if target and translated else None, f"unit {number}")


def _patches(
    places: dict[Message, tuple[Element, Element | None]],
    language: str | None,
    changes: dict[Message, Change],
) -> Iterator[Patch]:
    for message, change in changes.items():
        source, target = places[message]
        note = f"<note>emotrans: {escape(change.note)}</note>" if change.note else ""
        if target:
            marked = target.parent and _FOR_REVIEW in target.document[slice(*target.parent.span)]
            yield target.start, target.start, note + ("" if marked else _FOR_REVIEW)
            yield target.replaced({}, change.text)
            continue
        _, variant, unit, *_ = source.lineage()
        end, name = unit.children()[-1].span[1], "xml:lang" if "xml:lang" in variant.attributes else "lang"
        content = f"{note}{_FOR_REVIEW}<seg>{change.text}</seg>"
        yield end, end, f'{variant.indent}<tuv {name}="{language}" creationid="emotrans">{content}</tuv>'
