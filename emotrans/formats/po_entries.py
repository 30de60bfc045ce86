"""The syntax of a gettext file: entries, with the place of each part."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from emotrans.formats.input import InputFile
from emotrans.formats.page import Span, line_counter

_STRING = r'"(?:[^"\\\r\n]++|\\.)*+"'
_TOKEN = re.compile(
    rf"""\s*+(?: (?P<comment>\#[^\r\n]*+)
    | (?P<field>(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:\[\d{{1,2}}\])?)(?:\s*+{_STRING})++)
    | (?P<other>\S) )""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"(?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]{1,2})+|\\.")
_LETTERS = dict(zip('abfnrtv"\\', '\a\b\f\n\r\t\v"\\', strict=True))
_ESCAPES = str.maketrans({character: f"\\{letter}" for letter, character in _LETTERS.items()})


@dataclass(slots=True, eq=False)
class Entry:
    """The comments of an entry, and its strings by keyword."""

    comments: list[tuple[Span, str]] = field(default_factory=list)
    strings: dict[str, str] = field(default_factory=dict)
    spans: dict[str, Span] = field(default_factory=dict)

    @property
    def translations(self) -> list[str]:
        """The keywords msgstr, or msgstr[0] and so on."""
        return [keyword for keyword in self.strings if keyword.startswith("msgstr")]

    @property
    def is_header(self) -> bool:
        """Whether this is the entry with the file's settings."""
        return not self.strings["msgid"] and "msgctxt" not in self.strings


def entries(file: InputFile, text: str) -> Iterator[Entry]:
    """Yield the entries that are in use."""
    entry, position = Entry(), 0
    while match := _TOKEN.match(text, position):
        keyword, position = match["keyword"] or "", match.end()
        if entry.translations and not keyword.startswith("msgstr"):
            yield entry
            entry = Entry()
        if match["comment"]:
            # The comments above an obsolete entry are its own.
            entry.comments = [] if match["comment"].startswith("#~") else entry.comments
            entry.comments += (
                [] if match["comment"].startswith("#~") else [(match.span("comment"), match["comment"])]
            )
        elif (
            match["other"]
            or keyword in entry.strings
            or (keyword.startswith("msgstr") and "msgid" not in entry.strings)
        ):
            where = line_counter(text)(match.start("other" if match["other"] else "field"))
            raise file.error(f"{where} is not valid PO; look for a missing quote, msgid or msgstr")
        else:
            entry.strings[keyword] = "".join(
                _unescaped(part[1:-1]) for part in re.findall(_STRING, match["field"])
            )
            entry.spans[keyword] = match.span("field")
    if entry.translations:
        yield entry
    elif entry.strings:
        raise file.error("its last entry has no msgstr; the file may be cut short")


def written_field(keyword: str, text: str, line_end: str) -> str:
    """Return a keyword with its string, broken after line feeds as gettext does."""
    lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    strings = ["", *lines] if len(lines) > 1 else [text]
    return f"{keyword} " + line_end.join(f'"{string.translate(_ESCAPES)}"' for string in strings)


def _unescaped(string: str) -> str:
    def character(match: re.Match[str]) -> str:
        if len(match[0]) == 2 and not match[0][1].isdigit():
            return _LETTERS.get(match[0][1], match[0])
        codes = (int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in match[0].split("\\")[1:])
        return bytes(code & 0xFF for code in codes).decode(errors="replace")

    return _ESCAPE.sub(character, string)
