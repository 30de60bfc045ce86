"""The rows of an XLSX sheet, and new cells for them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from emotrans.formats.cells import Cell, as_text
from emotrans.formats.input import InputFile
from emotrans.formats.page import Patch, patched
from emotrans.formats.xml import Element, elements, escape

LAST_COLUMN = 16_384
_LONGEST_TEXT = 32_767
_ESCAPED = re.compile(r"_x(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})_")
_TO_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)|[\0-\x08\x0b-\x1f]")
_ADDRESS = re.compile(r"([A-Z]{1,3})\d+")


@dataclass(frozen=True, slots=True)
class SheetRow:
    """A row's number, its cell elements by column from 0, and what they show."""

    element: Element
    number: int
    cells: dict[int, Element]
    values: list[str]


def string_of(item: Element) -> str:
    """Return a shared or inline string, without its phonetic guides."""
    texts = (text for part in (item, *item.children("r")) for text in part.children("t"))
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), "".join(text.text for text in texts))


def sheet_rows(file: InputFile, text: str, strings: Sequence[str]) -> Iterator[SheetRow]:
    """Yield the rows that hold a value or formula."""
    number = 0
    for row in elements(file, text, ("row",)):
        if not row.parent or row.parent.name != "sheetData":
            continue
        try:
            number = int(row.attributes.get("r", number + 1))
            cells = _by_column(row)
            used = max((column for column, cell in cells.items() if cell.children()), default=-1) + 1
            values = [_value(cells[column], strings) if column in cells else "" for column in range(used)]
        except (IndexError, ValueError):
            raise file.error(
                f"row {number} is damaged; open the file in a spreadsheet and save it again"
            ) from None
        if values:
            yield SheetRow(row, number, cells, values)


def extended(
    file: InputFile, row: SheetRow, first: int, values: Sequence[Cell], style: str | None = None
) -> str:
    """Return a row with cells from column `first` on. Blank cells that only held a style there give way."""
    element = row.element
    new = "".join(
        _cell(file, element.prefix, f"{column_name(first + index)}{row.number}", value, style)
        for index, value in enumerate(values)
    )
    place = max(cell.span[1] for column, cell in row.cells.items() if column < first)
    patches: list[Patch] = [(*element.opening, element.start_tag({"spans": None})), (place, place, new)]
    patches += [(*cell.span, "") for column, cell in row.cells.items() if 0 <= column - first < len(values)]
    return patched(element.document, patches, element.span)


def column_name(index: int) -> str:
    """Return A for 0, and AA for 26."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _by_column(row: Element) -> dict[int, Element]:
    cells: dict[int, Element] = {}
    column = -1
    for cell in row.children("c"):
        if address := _ADDRESS.fullmatch(cell.attributes.get("r", "")):
            column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(address[1][::-1])) - 1
        else:
            column += 1
        cells[column] = cell
    return cells


def _value(cell: Element, strings: Sequence[str]) -> str:
    if inline := cell.child("is"):
        return string_of(inline)
    value = cell.child("v")
    if value is None or not value.text or cell.attributes.get("t") == "e":
        return ""
    return strings[int(value.text)] if cell.attributes.get("t") == "s" else value.text


def _cell(file: InputFile, prefix: str, address: str, value: Cell, style: str | None) -> str:
    """Text is written as an inline string, which no spreadsheet evaluates."""
    start = f'<{prefix}c r="{address}"' + (f' s="{style}"' if style and style.isdecimal() else "")
    if isinstance(value, float):
        return f"{start}><{prefix}v>{value}</{prefix}v></{prefix}c>"
    if not (text := as_text(value)):
        return ""
    if len(text) > _LONGEST_TEXT:
        raise file.error(f"the text for cell {address} is over Excel's {_LONGEST_TEXT:,} characters; use CSV")
    text = escape(_TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text))
    string = f'<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>'
    return f'{start} t="inlineStr">{string}</{prefix}c>'
