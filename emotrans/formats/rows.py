"""The rows of a CSV or TSV file, whatever its delimiter."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from emotrans.formats import limits
from emotrans.formats.input import InputFile

_DELIMITERS = ",;\t|"
_SAMPLE_LINES = 200
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\r?\n?')


@dataclass(frozen=True, slots=True)
class Row:
    """The cells of a record, and its text exactly as it stands in the file."""

    cells: list[str]
    raw: str
    line: int


def split_rows(file: InputFile, usual: str) -> tuple[str, Iterator[Row]]:
    """Return the delimiter and the rows. `usual` is the delimiter that the file's name suggests."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_LENGTH))
    lines = file.lines()
    sample = list(islice(lines, _SAMPLE_LINES))
    # Excel ignores a byte-order mark when this hint follows it, so the hint is not kept.
    hint = _EXCEL_HINT.fullmatch(sample[0]) if sample else None
    delimiter = hint[1] if hint else _sniff(sample, usual)
    return delimiter, _rows(file, chain(sample[1:] if hint else sample, lines), delimiter, 2 if hint else 1)


def _sniff(sample: list[str], usual: str) -> str:
    """Choose the delimiter that gives most rows one width. Prose has commas, but unevenly."""

    def merit(delimiter: str) -> tuple[float, bool, int]:
        widths = [len(cells) for cells in _readable(sample, delimiter) if any(cells)] or [1]
        counts = Counter(width for width in widths if width > 1)
        width, count = max(counts.items(), key=lambda item: item[::-1], default=(1, 0))
        first = next((line for line in sample if delimiter in line), "")
        like_prose = delimiter != "\t" and f"{delimiter} " in first
        if delimiter != usual and widths[0] == 1 and (like_prose or count < 2):
            return 0, False, 0  # one column under its header, and not a table under its title
        return count / len(widths), count > 0 and delimiter == "\t", width

    return max(usual + _DELIMITERS, key=merit)


def _readable(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    try:
        yield from csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    except csv.Error:
        return


def _rows(file: InputFile, lines: Iterable[str], delimiter: str, number: int) -> Iterator[Row]:
    if delimiter == "\t":
        yield from _tab_rows(iter(lines), number)
        return
    taken: list[str] = []
    ended = False

    def recorded() -> Iterator[str]:
        nonlocal ended
        for line in lines:
            taken.append(line)
            yield line
        ended = True

    try:
        for cells in csv.reader(recorded(), delimiter=delimiter, skipinitialspace=True):
            # The reader looks past a line only from inside quotes.
            if ended or (len(taken) > 1 and _has_stray_quote(taken, delimiter)):
                raise file.error(f"the quote opened on line {number} is never closed; close or remove it")
            yield Row(cells, "".join(taken), number)
            number += len(taken)
            taken.clear()
    except csv.Error:
        raise file.error(
            f"a cell on line {number} is over the limit of {limits.LINE_LENGTH:,} characters; "
            "look for a quote that is never closed"
        ) from None


def _has_stray_quote(lines: list[str], delimiter: str) -> bool:
    """Tell whether these are rows that one open quote has joined, up to a quote in the middle of a text."""
    trimmed = (re.sub('" +', '"', line) for line in lines)  # a space after a closing quote is harmless
    try:
        list(csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return all(delimiter in line for line in lines if line.strip())
    return False


_TAB_CELL = r'(?:"(?:[^"]|"")*+"|(?!")[^\t\r\n]*+)'
_QUOTED_RECORD = re.compile(rf"{_TAB_CELL}(?:\t{_TAB_CELL})*+\r?\n?")
_OPEN_RECORD = re.compile(rf'(?:{_TAB_CELL}\t)*+"(?:[^"]|"")*+')
_LONGEST_CELL_LINES = 100


def _tab_rows(lines: Iterator[str], number: int) -> Iterator[Row]:
    """Spreadsheets quote such cells and scripts do not, so quotes count only where they close well."""
    ahead: list[str] = []
    while ahead or (ahead := list(islice(lines, 1))):
        size, raw = 1, ahead[0]
        while '"' in raw and size < _LONGEST_CELL_LINES and _OPEN_RECORD.fullmatch(raw):
            ahead.extend(islice(lines, size == len(ahead)))
            if size == len(ahead):
                break
            size, raw = size + 1, raw + ahead[size]
        if '"' in raw and _is_quoted_record(raw, ahead[:size]):
            cells = next(csv.reader(ahead[:size], delimiter="\t"))
        else:
            size, raw = 1, ahead[0]
            cells = [_unescaped(cell) for cell in raw.rstrip("\r\n").split("\t")]
        yield Row(cells, raw, number)
        number += size
        del ahead[:size]


def _unescaped(cell: str) -> str:
    """A cell that a job added to a row of bare quotes is itself quoted, if its text starts with a quote."""
    escaped = cell.startswith('"""') and _QUOTED_RECORD.fullmatch(cell)
    return cell[1:-1].replace('""', '"') if escaped else cell


def _is_quoted_record(raw: str, lines: list[str]) -> bool:
    """Lines that each hold as many tabs are rows, though a quotation runs from the first to the last."""
    if len(raw) > limits.LINE_LENGTH or not _QUOTED_RECORD.fullmatch(raw):
        return False
    swallows_a_row = any("\t" in cell and "\n" in cell for cell in next(csv.reader(lines, delimiter="\t")))
    return not swallows_a_row or len({line.count("\t") for line in lines}) > 1
