"""The inline codes of XLIFF and TMX."""

import re

from emotrans.formats.bilingual import Wording
from emotrans.formats.inline import Role
from emotrans.formats.xml import Element

_WRAPPERS = {"g", "pc", "mrk", "hi"}
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("bpt", "bx", "sc", "sm"), "open"),
    **dict.fromkeys(("ept", "ex", "ec", "em"), "close"),
    "it": "lone",
}
_PAIRED_BY = ("startRef", "rid", "i", "id")
_ANGULAR_TAG = re.compile(r"(START|CLOSE)_(\w+?)(?:_\d+)?")
_LINE_BREAKS = {"lb", "xlf:lb", "LINE_BREAK"}


def wording_of(element: Element, other_side: Wording | None = None) -> Wording:
    """Return the text and codes of a source, target or seg element."""
    wording = Wording(other_side)
    _add_content(wording, element)
    return wording


def _add_content(wording: Wording, element: Element) -> None:
    for part in element.content:
        if isinstance(part, str):
            wording.add_text(part)
        elif _wraps_words(part):
            key = part.name, part.attributes.get("id")
            wording.add("open", part.document[slice(*part.opening)], key)
            _add_content(wording, part)
            wording.add("close", part.document[slice(*part.closing)], key)
            if part.attributes.get("mtype") == "seg":
                wording.add_literal("", "break")
        else:
            role, name = _role(part)
            wording.add(role, part.document[slice(*part.span)], name, part.text if role == "word" else "")


def _wraps_words(element: Element) -> bool:
    protected = element.attributes.get("translate") == "no" or element.attributes.get("mtype") == "protected"
    return element.name in _WRAPPERS and not protected and not element.is_empty_tag


def _role(element: Element) -> tuple[Role, str | None]:
    """Return the part that a code plays, and the name that it shares with its partner."""
    attributes = element.attributes
    name = next((attributes[key] for key in _PAIRED_BY if key in attributes), None)
    if element.name == "x" and (match := _ANGULAR_TAG.fullmatch(name or "")):
        return "open" if match[1] == "START" else "close", match[2]
    if _LINE_BREAKS.intersection(attributes.values()):
        return "break", name
    return _ROLES.get(
        element.name, "lone" if element.name in _WRAPPERS and not element.content else "word"
    ), name
