"""CSV and TSV. A row keeps its own bytes, and the new cells follow them."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from emotrans.formats.cells import Cell, added_cells, added_names, as_inert_text, row_unit, without_guard
from emotrans.formats.columns import SAMPLE_ROWS, Layout, find_layout
from emotrans.formats.document import Document, Slot, Template
from emotrans.formats.input import InputFile, split_line_end
from emotrans.formats.registry import format_of
from emotrans.formats.rows import Row, split_rows

# Excel may split at another delimiter than the file's, so any of them calls for quotes.
_NEEDS_QUOTES = re.compile(r'[,;|\t"\r\n]|^\s')
_NEEDS_QUOTES_BETWEEN_TABS = re.compile(r'[\t\r\n]|^"')


def read(file: InputFile) -> Document:
    return Template(_parts(file))


def _parts(file: InputFile) -> Iterator[str | Slot]:
    delimiter, rows = split_rows(
        file, "\t" if format_of(file.name, file.options.format).name == "tsv" else ","
    )
    head: list[Row] = []
    filled: list[Row] = []
    while len(filled) < SAMPLE_ROWS and (row := next(rows, None)):
        head.append(row)
        filled += [row] if _has_content(row) else []
    if not filled:
        yield from (row.raw for row in head)
        return
    layout = find_layout(file, [row.cells for row in filled])
    header = None if layout.header is None else filled[layout.header]
    yield "\ufeff"  # without it Excel reads UTF-8 as a local code page
    for row in chain(head, rows):
        if not _has_content(row) or (header and row.line < header.line):
            yield row.raw
        elif row is header:
            yield _extended(row, delimiter, len(layout.names), added_names(file.task, layout.names))
        else:
            yield _slot(file, row, delimiter, layout)


def _has_content(row: Row) -> bool:
    return any(cell.strip() for cell in row.cells)


def _slot(file: InputFile, row: Row, delimiter: str, layout: Layout) -> Slot:
    width = len(layout.names)
    if any(row.cells[width:]):
        raise file.error(
            f"line {row.line} has {len(row.cells)} cells but the table has {width}; "
            f"put quotes around a text that holds {delimiter!r}"
        )
    cells = [without_guard(cell) for cell in row.cells] if file.checking else row.cells
    unit = row_unit(cells, layout.text, layout.translation, f"line {row.line}")
    return Slot(unit, lambda result: _extended(row, delimiter, width, added_cells(file.task, result)))


def _extended(row: Row, delimiter: str, width: int, cells: Sequence[Cell]) -> str:
    text, end = split_line_end(row.raw)
    for _ in row.cells[width:]:  # empty cells beyond the header would push ours out of line
        text = text[: text.rindex(delimiter)]
    padding = [""] * (width - len(row.cells))
    return (
        delimiter.join([text, *padding, *(_quoted(as_inert_text(cell), delimiter) for cell in cells)]) + end
    )


def _quoted(text: str, delimiter: str) -> str:
    needs_quotes = _NEEDS_QUOTES_BETWEEN_TABS if delimiter == "\t" else _NEEDS_QUOTES
    return '"{}"'.format(text.replace('"', '""')) if needs_quotes.search(text) or delimiter in text else text
