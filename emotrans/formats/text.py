"""Plain text: a unit for each line, or for each hard-wrapped paragraph."""

from collections.abc import Iterator

from emotrans.formats.document import Document, Slot, Template, Unit
from emotrans.formats.input import InputFile, split_line_end


def read(file: InputFile) -> Document:
    return Template(_lines(file))


def _lines(file: InputFile) -> Iterator[Slot]:
    return (_line(line, number) for number, line in enumerate(file.lines(), 1))


def _line(line: str, number: int) -> Slot:
    text, end = split_line_end(line)
    return Slot(Unit(text, f"line {number}"), lambda result: result.text + end)
