"""A text with inline markup, as the translator takes it: `<g1>` tags and `[X1X]` placeholders."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from emotrans.errors import InputError
from emotrans.formats import limits
from emotrans.formats.document import Unit

Value = TypeVar("Value")
Role = Literal["open", "close", "lone", "word", "break"]

_MARKERS = {"open": "<g{}>", "close": "</g{}>", "lone": "<x{}/>", "word": "[X{}X]", "break": "<br x{}/>"}
MARKER = re.compile(r"(</?g\d+>|<x\d+/>|\[X\d+X\]|<br x\d+/>)")
_MARKER_OR_TAG = re.compile(rf"({MARKER.pattern[1:-1]}|</?[A-Za-z][\w:.-]*+/?>)")
_MENU_GAP = re.compile(r"[\s|/·•>»-]*")
LINK = "link"


@dataclass(frozen=True, slots=True)
class Code(Generic[Value]):
    """A piece of markup. `value` is whatever its format needs to write it again."""

    role: Role
    value: Value


class Inline(Generic[Value]):
    """Built from a text's pieces in order; `decode` turns its translation back into pieces.

    With `tags_are_words`, a literal `<div>` in the text is a word that the writer mentions. Texts that
    share a `numbers` table give the same number to codes with the same key.
    """

    def __init__(self, *, tags_are_words: bool = True, numbers: dict[Hashable, int] | None = None) -> None:
        self._look_alike = _MARKER_OR_TAG if tags_are_words else MARKER
        self._numbers = {} if numbers is None else numbers
        self._uses: Counter[Hashable] = Counter()
        self._parts: list[str] = []
        self._pending: list[str] = []
        self._shown: list[str] = []
        self._codes: dict[str, str | Code[Value]] = {}
        self._open: list[tuple[Hashable, int]] = []
        self._paired: set[str] = set()
        self._after_link = False

    def add_text(self, text: str) -> None:
        """Add words. They may look like anything."""
        self._pending.append(text)

    def add_literal(self, text: str, role: Role) -> None:
        """Add text that must come back as it is."""
        self._add(role, text, self._number(text), text)

    def add(self, role: Role, value: Value, key: Hashable = None, shown: str = "") -> None:
        """Add a code. One that closes is paired with the last open one of the same key."""
        if (
            role == "open"
            and key == LINK
            and self._after_link
            and _MENU_GAP.fullmatch("".join(self._pending))
        ):
            self.add_literal("", "break")  # links in a row are a menu, not a sentence
        self._flush()
        depths = (
            [depth for depth, (name, _) in enumerate(self._open) if name == key] if role == "close" else []
        )
        number = self._open[depths[-1]][1] if depths else self._number(key)
        if depths:
            del self._open[depths[-1] :]
            self._paired.add(str(number))
        elif role == "open":
            self._open.append((key, number))
        if len(self._open) > limits.NESTING:
            raise InputError(f"inline markup is nested more than {limits.NESTING} deep; simplify it")
        self._add(role, Code(role, value), number, "\n" if role == "break" else shown)
        self._after_link = role == "close" and key == LINK

    @property
    def text(self) -> str:
        """The text with its markers."""
        self._flush()
        return "".join(self._parts)

    @property
    def has_words(self) -> bool:
        """Whether there is anything to translate."""
        return any(map(str.isalpha, MARKER.sub("", self.text)))

    def unit(self, where: str, translation: str | None = None) -> Unit:
        """Return the text as a unit of its document."""
        if len(text := self.text) > limits.LINE_LENGTH:
            raise InputError(f"{where} is over the limit of {limits.LINE_LENGTH:,} characters; split it")
        return Unit(text, where, translation, "".join(self._shown))

    def decode(self, translation: str) -> Iterator[str | Code[Value]]:
        """Yield the words and codes of a translation: each code once, and pairs properly nested."""
        return self.pieces(self.mended(translation))

    def pieces(self, text: str) -> Iterator[str | Code[Value]]:
        """Yield the words and codes of any part of a mended translation."""
        return (self._codes.get(part, part) for part in MARKER.split(text) if part)

    def mended(self, translation: str) -> str:
        """Return the translation or, if its markers are in disorder, its words with the source's markers."""
        text, markers = self.text, [marker for marker in MARKER.findall(translation) if marker in self._codes]
        if len(markers) == len(set(markers)) == len(self._codes) and self._nests(markers):
            return translation
        words = MARKER.sub(lambda match: "" if match[0] in self._codes else match[0], translation)
        parts = MARKER.split(text)
        first = next((index for index in range(0, len(parts), 2) if parts[index].strip()), 0)
        return "".join(parts[1:first:2]) + words + "".join(parts[first + 1 :: 2])

    def _nests(self, markers: list[str]) -> bool:
        waiting: list[str] = []
        for marker in markers:
            if (number := marker.strip("</g>")) not in self._paired:
                continue
            if not marker.startswith("</"):
                waiting.append(number)
            elif not waiting or waiting.pop() != number:
                return False
        return True

    def _number(self, key: Hashable) -> int:
        self._flush()
        self._uses[key] += 1
        return self._numbers.setdefault((key, self._uses[key]), len(self._numbers) + 1)

    def _add(self, role: Role, code: str | Code[Value], number: int, shown: str) -> None:
        marker = _MARKERS[role].format(number)
        self._codes[marker] = code
        self._parts.append(marker)
        self._shown.append(shown)

    def _flush(self) -> None:
        text, self._pending = "".join(self._pending), []
        for index, part in enumerate(self._look_alike.split(text) if text else ()):
            if index % 2:
                self.add_literal(part, "word")
            else:
                self._parts.append(part)
                self._shown.append(part)


def joined(pieces: Iterable[str | Code[str]], escape: Callable[[str], str]) -> str:
    """Write the words escaped, and the codes as they stood."""
    return "".join(escape(piece) if isinstance(piece, str) else piece.value for piece in pieces)
