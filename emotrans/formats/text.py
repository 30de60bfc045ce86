"""Plain text: a unit for each line, or for each hard-wrapped paragraph."""

import re
from collections.abc import Iterator

from emotrans.formats import limits
from emotrans.formats.document import Document, Slot, Template, Unit
from emotrans.formats.input import InputFile, split_line_end
from emotrans.formats.wrapping import unwrapped, width, words_of, wrap
from emotrans.results import Translation

_LIST_ITEM = re.compile(r"\s*(?:[-*•] |\d{1,3}[.)] |\d{1,3}、)")
_NARROWEST = 40


def read(file: InputFile) -> Document:
    if file.options.paragraphs:
        return Template(_paragraphs(file))
    return Template(_line(line, number) for number, line in enumerate(file.lines(), 1))


def _line(line: str, number: int) -> Slot:
    text, end = split_line_end(line)
    return Slot(Unit(text, f"line {number}"), lambda result: result.text + end)


def _paragraphs(file: InputFile) -> Iterator[str | Slot]:
    lines: list[str] = []
    number = size = 0
    for number, line in enumerate(file.lines(), 1):
        worded = any(map(str.isalnum, line))
        if lines and (not worded or _starts_paragraph(line, lines)):
            yield _paragraph(lines, number - len(lines))
            lines, size = [], 0
        if not worded:
            yield line
        elif (size := size + len(line)) > limits.LINE_LENGTH:
            raise file.error(
                f"the paragraph at line {number} is over {limits.LINE_LENGTH:,} characters; split it"
            )
        else:
            lines.append(line)
    if lines:
        yield _paragraph(lines, number + 1 - len(lines))


def _starts_paragraph(line: str, before: list[str]) -> bool:
    """A list item starts one, as does a deeper indent that does not hang under an item."""
    hangs = len(before) == 1 and _LIST_ITEM.match(before[0])
    return bool(_LIST_ITEM.match(line)) or (len(_indent(line)) > len(_indent(before[-1])) and not hangs)


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t\u3000"))]


def _paragraph(lines: list[str], number: int) -> Slot:
    original = "".join(lines)
    body, last_end = split_line_end(original)
    text = unwrapped(body)

    def render(result: Translation) -> str:
        if result.text == text:
            return original
        if len(lines) == 1:
            return result.text + last_end
        indent = _indent(lines[1])
        limit = max(_NARROWEST, *(width(line.rstrip()) for line in lines)) - width(indent)
        return (split_line_end(lines[0])[1] + indent).join(wrap(words_of(result.text), limit)) + last_end

    return Slot(Unit(text, f"line {number}"), render)
