"""Joining lines and breaking them again, in scripts with and without spaces. Markers take no room."""

from collections.abc import Iterable
from unicodedata import combining, east_asian_width

import regex

from emotrans.formats.inline import MARKER

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\u3001-\u303f\uff01-\uff60]"
_LINE_BREAK = regex.compile(r"(?<![ \t\r\n])[ \t]*+[\r\n][ \t\r\n]*+")
_BETWEEN_UNSPACED = regex.compile(
    rf"(?<={_UNSPACED}[”’…]*(?:<[^<>]*>){{0,9}})\n(?=(?:<[^<>]*>){{0,9}}[“‘]*{_UNSPACED})"
)
# After spaces, or between two Chinese characters unless one is a mark that clings to the other.
_BREAK_POINT = regex.compile(
    rf"""(?<=[^ ][ ]+)(?<!<br[ ])(?=[^ ])(?![!?;:»])
       | (?<={_UNSPACED}(?:</g\d+>){{0,9}})(?<!\p{{Ps}})
         (?=(?:<g\d+>){{0,9}}(?:{_UNSPACED}|[“‘]))(?![\p{{Po}}\p{{Pe}}ー～])""",
    regex.VERBOSE | regex.V1,
)


def unwrapped(text: str) -> str:
    """Return a text on one line. A break between Chinese characters leaves no space."""
    return _BETWEEN_UNSPACED.sub("", _LINE_BREAK.sub("\n", text)).replace("\n", " ")


def width(text: str) -> int:
    """Return the columns that a text takes; a Chinese character takes two."""
    visible = MARKER.sub("", text)
    if visible.isascii():
        return len(visible)
    return sum(1 + (east_asian_width(character) in "WF") for character in visible if not combining(character))


def words_of(text: str) -> list[str]:
    """Cut a text wherever a line may break. Spaces stay with the word before them."""
    return [word for word in _BREAK_POINT.split(text) if word]


def wrap(words: Iterable[str], limit: int) -> list[str]:
    """Fill lines with as many words as fit. A word wider than the limit gets a line to itself."""
    lines: list[list[str]] = [[]]
    used = 0
    for word in words:
        if used and used + width(word.rstrip(" ")) > limit and MARKER.sub("", word).strip():
            lines.append([])
            used = 0
        lines[-1].append(word)
        used += width(word)
    return ["".join(line).rstrip(" ") for line in lines]


def wrap_evenly(text: str, limit: int) -> list[str]:
    """Break a text into as few lines as the limit allows, of lengths as equal as can be."""
    words = words_of(text)
    count = len(wrap(words, limit))
    if count == 1:
        return [text]
    attempts = (wrap(words, narrower) for narrower in range(min(width(text) // count, limit), limit + 1))
    return next(lines for lines in attempts if len(lines) <= count)
