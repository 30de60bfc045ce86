"""Excel workbooks. Cells are added to one sheet's XML, so formulas, charts and styles are never rebuilt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import BinaryIO

from emotrans.errors import InputError
from emotrans.formats.archive import Archive
from emotrans.formats.cells import added_cells, added_names, row_unit
from emotrans.formats.columns import SAMPLE_ROWS, Layout, find_layout
from emotrans.formats.document import Document, Process, Slot, Template, Unit
from emotrans.formats.input import InputFile
from emotrans.formats.worksheet import LAST_COLUMN, SheetRow, column_name, extended, sheet_rows, string_of
from emotrans.formats.xml import elements
from emotrans.results import Translation

_DIMENSION = re.compile(r'(<(?:\w+:)?dimension ref=")[^"]*')


def read(file: InputFile) -> Document:
    archive = Archive(file, "XLSX")
    workbook = archive.main_part("xl/")
    related = archive.related(workbook)
    shared = dict(related.values()).get("sharedStrings")
    strings = [string_of(item) for item in elements(file, archive.text(shared), ("si",))] if shared else []
    sheets = {
        name: _Sheet(file, archive, part, strings) for name, part in _sheet_parts(file, archive, workbook)
    }
    return _chosen(
        file,
        {name: sheet for name, sheet in sheets.items() if sheet.sample()} or dict(islice(sheets.items(), 1)),
    )


def _sheet_parts(file: InputFile, archive: Archive, workbook: str) -> list[tuple[str, str]]:
    """Return the name and part of the sheet that the user named, or else of each visible one."""
    related, wanted = archive.related(workbook), file.options.sheet
    parts, visible = {}, []
    for sheet in elements(file, archive.text(workbook), ("sheet",)):
        link = next((value for key, value in sheet.attributes.items() if key.endswith(":id")), "")
        name, (kind, part) = sheet.attributes.get("name", ""), related.get(link, ("", ""))
        if kind == "worksheet":
            parts[name] = part
            visible += [name] if sheet.attributes.get("state", "visible") == "visible" else []
    found = visible
    if wanted:
        named = [name for name in parts if name.casefold() == wanted.casefold()]
        found = named or [name for number, name in enumerate(visible, 1) if str(number) == wanted]
    if not found:
        raise file.error(
            f"it has no sheet {wanted or 'to read'!r}; choose from {', '.join(parts)} with --sheet"
        )
    return [(name, parts[name]) for name in found]


def _chosen(file: InputFile, sheets: "dict[str, _Sheet]") -> "_Sheet":
    fitting = [name for name, sheet in sheets.items() if len(sheets) == 1 or sheet.fits()]
    if len(fitting) != 1:
        raise file.error(
            f"which sheet holds the texts? Choose from {', '.join(fitting or sheets)} with --sheet"
        )
    return sheets[fitting[0]]


@dataclass(frozen=True, slots=True)
class _Sheet:
    file: InputFile
    archive: Archive
    part: str
    strings: list[str]
    source: None = None
    target: None = None

    def units(self) -> Iterator[Unit]:
        return Template(self._parts(self.archive.text(self.part), 0)).units()

    def rewrite(self, process: Process, output: BinaryIO) -> None:
        text = self.archive.text(self.part)
        first = last_row = 0
        for row in sheet_rows(self.file, text, self.strings):
            first, last_row = max(first, len(row.values)), row.number
        if (end := first + len(added_names(self.file.task, ()))) > LAST_COLUMN:
            raise self.file.error("the sheet has no free columns for the results; delete some")
        if last_row:
            text = _DIMENSION.sub(rf"\1A1:{column_name(end - 1)}{last_row}", text, count=1)
        self.archive.write(output, {self.part: partial(Template(self._parts(text, first)).rewrite, process)})

    def sample(self) -> list[SheetRow]:
        rows = sheet_rows(self.file, self.archive.text(self.part), self.strings)
        return list(islice(filter(_has_content, rows), SAMPLE_ROWS))

    def fits(self) -> bool:
        """Tell whether this is a table of words with any named column, and not a sheet of notes or sums."""
        rows = [row.values for row in self.sample()]
        if not any(character.isalpha() for values in rows[1:] for character in "".join(values)):
            return False
        try:
            return find_layout(self.file, rows).header is not None or len(rows[-1]) > 1
        except InputError:
            return not self.file.options.column and len(rows[-1]) > 1

    def _parts(self, text: str, first: int) -> Iterator[str | Slot]:
        """Yield the sheet's XML, with new cells from column `first` on. With 0 it serves only for reading."""
        position = 0
        if sample := self.sample():
            layout = find_layout(self.file, [row.values for row in sample])
            header = 0 if layout.header is None else sample[layout.header].number
            for row in filter(_has_content, sheet_rows(self.file, text, self.strings)):
                if row.number > header or (row.number == header and first):
                    yield text[position : row.element.start]
                    yield (
                        self._header(row, layout, first)
                        if row.number == header
                        else self._slot(row, layout, first)
                    )
                    position = row.element.span[1]
        yield text[position:]

    def _header(self, row: SheetRow, layout: Layout, first: int) -> str:
        style = row.cells[len(row.values) - 1].attributes.get("s")
        return extended(self.file, row, first, added_names(self.file.task, layout.names), style)

    def _slot(self, row: SheetRow, layout: Layout, first: int) -> Slot:
        def render(result: Translation) -> str:
            return extended(self.file, row, first, added_cells(self.file.task, result))

        return Slot(row_unit(row.values, layout.text, layout.translation, f"row {row.number}"), render)


def _has_content(row: SheetRow) -> bool:
    return any(value.strip() for value in row.values)
