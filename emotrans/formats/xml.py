"""XML elements with their places in the text, so that a file can be changed without being written anew."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from emotrans.formats import limits
from emotrans.formats.input import InputFile
from emotrans.formats.page import Patch, Span, patched

DECLARATION = re.compile(rb"""\A\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_DECLARED = re.compile(r"""\A(\s*<\?xml[^>]*?encoding\s*=\s*["'])(?!(?i:utf-8))[\w.-]+""")
_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
_CHUNK = 2**18


@dataclass(slots=True, eq=False)
class Element:
    """An element without its namespace. `prefix` is what its name starts with, such as `w:`."""

    document: str = field(repr=False)
    name: str
    prefix: str
    attributes: dict[str, str]
    parent: "Element | None"
    start: int
    content: "list[str | Element]" = field(default_factory=list)
    closed_at: int = 0

    @property
    def opening(self) -> Span:
        """Where the start tag is."""
        return _tag_at(self.document, self.start)

    @property
    def is_empty_tag(self) -> bool:
        """Whether it is written as `<name/>`."""
        return self.document[self.opening[1] - 2] == "/"

    @property
    def closing(self) -> Span:
        """Where the end tag is; an empty span if there is none."""
        return (self.opening[1],) * 2 if self.is_empty_tag else _tag_at(self.document, self.closed_at)

    @property
    def span(self) -> Span:
        """Where the whole element is."""
        return self.start, self.closing[1]

    @property
    def text(self) -> str:
        """All the text inside."""
        return "".join(part if isinstance(part, str) else part.text for part in self.content)

    @property
    def indent(self) -> str:
        """The line end and spaces before it, if it starts a line."""
        before = self.document[max(0, self.start - 200) : self.start]
        match = re.search(r"(?:\r\n|\n|\r)[ \t]*\Z", before)
        return match[0] if match else ""

    def children(self, *names: str) -> "list[Element]":
        """Return the children with one of the names, or all of them."""
        return [
            part for part in self.content if isinstance(part, Element) and (not names or part.name in names)
        ]

    def child(self, name: str) -> "Element | None":
        """Return the first child with a name."""
        return next(iter(self.children(name)), None)

    def lineage(self) -> "Iterator[Element]":
        """Yield the element and its ancestors, nearest first."""
        element: Element | None = self
        while element:
            yield element
            element = element.parent

    def start_tag(self, changes: dict[str, str | None]) -> str:
        """Return the start tag with attributes set, or removed by None. `<name/>` becomes `<name>`."""
        tag = self.document[slice(*self.opening)].rstrip("/>").rstrip()
        kept = _ATTRIBUTE.sub(lambda match: "" if match[1] in changes else match[0], tag)
        return (
            kept + "".join(f' {name}="{value}"' for name, value in changes.items() if value is not None) + ">"
        )

    def replaced(self, changes: dict[str, str | None], content: str) -> Patch:
        """Return the patch that gives the element other attributes and content."""
        return *self.span, f"{self.start_tag(changes)}{content}</{self.prefix}{self.name}>"


def read_xml(file: InputFile) -> str:
    """Return the text of an XML file, declared as the UTF-8 that it will be written in."""
    return as_utf8(file.text(DECLARATION))


def as_utf8(text: str) -> str:
    """Return an XML text that declares no encoding but UTF-8."""
    match = _DECLARED.match(text)
    return patched(text, [(match.end(1), match.end(), "UTF-8")]) if match else text


def escape(text: str) -> str:
    """Return text as the content of an element."""
    return _FORBIDDEN.sub("", text).translate(_ESCAPES)


def elements(file: InputFile, text: str, names: Collection[str]) -> Iterator[Element]:
    """Yield each element with one of the names once it is complete. Others serve only as their ancestors."""
    return _Parser(file, text, names).run()


def _tag_at(document: str, position: int) -> Span:
    match = _TAG.match(document, position)
    assert match, "the parser found a tag here"
    return match.span()


class _Parser:
    def __init__(self, file: InputFile, text: str, names: Collection[str]) -> None:
        self._file, self._text, self._names, self._data = file, text, names, text.encode()
        self._open: list[Element] = []
        self._finished: list[Element] = []
        self._wanted_open = 0
        # XML forbids blank lines before the declaration, but they harm nothing.
        self._byte = self._position = self._skipped = len(text) - len(text.lstrip(" \t\r\n"))
        self._expat = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity

    def run(self) -> Iterator[Element]:
        try:
            for start in range(self._skipped, len(self._data) + 1, _CHUNK):
                self._expat.Parse(self._data[start : start + _CHUNK], start + _CHUNK > len(self._data))
                yield from self._finished
                self._finished.clear()
        except expat.ExpatError as error:
            raise self._file.error(f"not well-formed XML ({error}); mend it or export it again") from None

    def _here(self) -> int:
        """Turn the parser's place in the bytes into a place in the text."""
        byte = self._expat.CurrentByteIndex + self._skipped
        self._position += len(self._data[self._byte : byte].decode())
        self._byte = byte
        return self._position

    def _start(self, qualified: str, attributes: dict[str, str]) -> None:
        if len(self._open) >= limits.NESTING:
            raise self._file.error(f"elements are nested more than {limits.NESTING} deep; simplify it")
        prefix, colon, name = qualified.rpartition(":")
        parent = self._open[-1] if self._open else None
        element = Element(self._text, name, prefix + colon, attributes, parent, self._here())
        if parent and self._wanted_open:
            parent.content.append(element)
        self._wanted_open += name in self._names
        self._open.append(element)

    def _end(self, qualified: str) -> None:
        element = self._open.pop()
        element.closed_at = self._here()
        if element.name in self._names:
            self._wanted_open -= 1
            self._finished.append(element)

    def _characters(self, text: str) -> None:
        if self._wanted_open:
            self._open[-1].content.append(text)

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise self._file.error(f"the XML entity &{name}; is never expanded; replace it with its text")
