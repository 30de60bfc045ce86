"""The runs of a Word paragraph as inline markup, and back."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from emotrans.formats.inline import LINK, Inline, Role
from emotrans.formats.page import Original, Span
from emotrans.formats.xml import Element, escape

_CONTAINERS = {"hyperlink", "ins", "moveTo", "smartTag", "customXml", "dir", "bdo"}
_DROPPED = {
    "pPr",
    "rPr",
    "proofErr",
    "lastRenderedPageBreak",
    "softHyphen",
}  # caches, and marks for the old words
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("tab", "ptab", "br", "cr"), "break"),
    **dict.fromkeys(("sym", "object", "oMath", "fldSimple", "sdt", "ruby"), "word"),
}
_UNSEEN_PROPERTY = re.compile(r'<\w+:(?:lang|noProof)\b[^>]*/>| \w+:hint="\w+"')
_EMPTY_PROPERTY = re.compile(r"<\w+:rFonts\s*/>|</?\w+:rPr\s*/?>|\s+")
_EMPHASIS = re.compile(r"<\w+:(?:b|i|u|color|highlight|strike|vertAlign|rStyle|em)\b")
_CODE = re.compile(r'"[^"]*(?:Code|SourceText|Verbatim|Consolas|Courier|Menlo| Mono)[^"]*"')
_LANGUAGE = re.compile(r"<\w+:lang\b[^>]*/>")


@dataclass(frozen=True, slots=True)
class Mark:
    """XML to write again, the run properties to wrap it in, and those of the text that follows it."""

    span: Span = (0, 0)
    run: str | None = None
    following: str | None = None


@dataclass(frozen=True, slots=True)
class _Atom:
    """Text with its run properties, a code, or a container with `inner` atoms between `mark` and `end`."""

    text: str = ""
    properties: str = ""
    role: Role | None = None
    mark: Mark = Mark()
    inner: "Sequence[_Atom]" = ()
    end: Mark = Mark()


class Runs:
    """A paragraph's content. Its usual formatting is left out of the markup, and the rest becomes tags."""

    def __init__(self, paragraph: Element) -> None:
        self._prefix = paragraph.prefix
        self.inline: Inline[Mark] = Inline()
        atoms = list(_atoms(paragraph.children()))
        self._usual = _usual(atoms)
        self._add(atoms, self._usual)

    def render(self, translation: str, original: Original) -> str:
        """Return the runs of a translation."""
        prefix, properties, parts = self._prefix, [self._usual], []
        for part in self.inline.decode(translation):
            if isinstance(part, str):
                text = f'<{prefix}t xml:space="preserve">{escape(part)}</{prefix}t>'
                # The source's language would have every word marked as misspelt.
                parts.append(f"<{prefix}r>{_LANGUAGE.sub('', properties[-1])}{text}</{prefix}r>")
                continue
            mark = part.value
            parts.append(
                original(mark.span)
                if mark.run is None
                else f"<{prefix}r>{mark.run}{original(mark.span)}</{prefix}r>"
            )
            if part.role == "open":
                properties.append(mark.following or "")
            elif part.role == "close":
                properties.pop()
        return "".join(parts)

    def _add(self, atoms: Sequence[_Atom], usual: str) -> None:
        for look, group in groupby(atoms, lambda atom: None if atom.role else _look(atom.properties)):
            same = list(group)
            if look is None:
                for atom in same:
                    self._add_code(atom)
            else:
                self._add_text(
                    same, None if look == _look(usual) else same[0].properties, bool(_CODE.search(usual))
                )

    def _add_text(self, atoms: list[_Atom], properties: str | None, all_code: bool) -> None:
        text = "".join(atom.text for atom in atoms)
        if properties is None or text.isspace():
            self.inline.add_text(text)
            return
        self.inline.add("open", Mark(following=properties), "format")
        if _CODE.search(properties) and not all_code:
            self.inline.add_literal(text, "word")
        else:
            self.inline.add_text(text)
        self.inline.add("close", Mark(), "format")

    def _add_code(self, atom: _Atom) -> None:
        if atom.role != "open":
            self.inline.add(atom.role or "lone", atom.mark, shown=atom.text)
            return
        usual, key = _usual(atom.inner), atom.text or "container"
        self.inline.add("open", Mark(atom.mark.span, following=usual), key)
        self._add(atom.inner, usual)
        self.inline.add("close", atom.end, key)


def _look(properties: str) -> str:
    """Return what a reader sees of run properties. Word splits runs for much else."""
    return _EMPTY_PROPERTY.sub("", _UNSEEN_PROPERTY.sub("", properties))


def _usual(atoms: Sequence[_Atom]) -> str:
    lengths: Counter[str] = Counter()
    for atom in atoms:
        if not atom.role and any(map(str.isalpha, atom.text)):
            lengths[atom.properties] += len(atom.text)
    return max(
        lengths,
        key=lambda found: (not (_EMPHASIS.search(found) or _CODE.search(found)), lengths[found]),
        default="",
    )


def _atoms(children: list[Element]) -> Iterator[_Atom]:
    index = 0
    while index < len(children):
        child = children[index]
        index += 1
        if child.name == "r" and child.children("fldChar", "instrText"):
            atom, index = _field(children, index - 1)
            yield atom
        elif child.name == "r":
            yield from _run(child)
        elif inner := _container_content(child):
            opening, closing = (child.start, inner[0].start), (inner[-1].span[1], child.span[1])
            yield _container(opening, inner, closing, LINK if child.name == "hyperlink" else "")
        elif child.name not in _DROPPED:
            yield _Atom(role=_ROLES.get(child.name, "lone"), mark=Mark(child.span))


def _container_content(element: Element) -> list[Element]:
    holder = (
        element.child("sdtContent")
        if element.name == "sdt"
        else element
        if element.name in _CONTAINERS
        else None
    )
    return [child for child in holder.children() if not child.name.endswith("Pr")] if holder else []


def _container(opening: Span, inner: list[Element], closing: Span, key: str) -> _Atom:
    return _Atom(key, role="open", mark=Mark(opening), inner=list(_atoms(inner)), end=Mark(closing))


def _run(run: Element) -> Iterator[_Atom]:
    element = run.child("rPr")
    properties = run.document[slice(*element.span)] if element else ""
    for child in run.children():
        if child.name in ("t", "noBreakHyphen"):
            yield _Atom(child.text if child.name == "t" else "\u2011", properties)
        elif child.name not in _DROPPED:
            role = (
                "word"
                if child.name == "drawing" and child.child("inline")
                else _ROLES.get(child.name, "lone")
            )
            yield _Atom(role=role, mark=Mark(child.span, properties))


def _field(children: list[Element], first: int) -> tuple[_Atom, int]:
    """Return the field that starts at a run, and the index after it. Only a link's text is translated."""
    depth, result = 0, first
    for last in range(first, len(children)):
        kinds = [
            mark.attributes.get(f"{mark.prefix}fldCharType") for mark in children[last].children("fldChar")
        ]
        result = last if "separate" in kinds and depth + kinds.count("begin") == 1 else result
        if (depth := depth + kinds.count("begin") - kinds.count("end")) <= 0:
            break
    start = children[first].start
    if (
        depth or first == last
    ):  # perhaps part of a field that runs over paragraphs, as a table of contents does
        return _Atom(role="break", mark=Mark((start, children[result].span[1]))), result + 1
    if first < result < last and "HYPERLINK" in "".join(child.text for child in children[first:result]):
        opening = start, children[result].span[1]
        return _container(opening, children[result + 1 : last], children[last].span, LINK), last + 1
    return _Atom(role="word", mark=Mark((start, children[last].span[1]))), last + 1
