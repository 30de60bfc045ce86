"""Finding a table's header and the columns that a job is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from emotrans.formats.cells import ADDED_COLUMNS
from emotrans.formats.input import InputFile

SAMPLE_ROWS = 200
_Row = Sequence[str]
_HEADER_WITHIN = 20
_USUAL_NAMES = re.compile(
    r"(?:\w+[_ ])?(?:text|comment|review|content|message|body|post|tweet|sentence"
    r"|source|src|feedback|translation)s?"
    r"|\w{0,2}(?:评论|評論|评价|評價|留言|反馈)|\w{0,2}(?:内容|內容)|文本|正文|原文|译文|句子"
)
_NUMBER = re.compile(r"[-+]?\d[\d.,:/ TZ-]*%?")
_PROSE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2}|[^\W\d_]{2}\S{0,30}\s+[^\W\d_]")
_DATE_OR_LINK = re.compile(r"https?://\S+|\d[\d年月日号时分秒上下午: /-]+|\w{3} \w{3} \d.*\d")
_SENTENCE_MARK = re.compile(r"[。！，…!]|\w{3}\.$")


@dataclass(frozen=True, slots=True)
class Layout:
    """Indices into the rows that are not empty, and into their cells."""

    header: int | None
    names: list[str]
    text: int
    translation: int | None


def find_layout(file: InputFile, rows: Sequence[_Row], *, has_header: bool = False) -> Layout:
    """Find the layout from the first rows that are not empty. `has_header` says that the first is one."""
    wanted = file.options.column
    if file.original:
        translated = any(_same(cell, "translation") for row in rows[:_HEADER_WITHIN] for cell in row)
        wanted = file.options.translation_column or ("translation" if translated else wanted)
    header = 0 if has_header else _header(file, rows, wanted)
    body = rows if header is None else rows[header + 1 :]
    names = [""] * max(map(len, rows)) if header is None else [name.strip() for name in rows[header]]
    translation = None
    if file.checking and not file.original:
        translation = _named(
            file, names, file.options.translation_column or "translation", "--translation-column"
        )
    option = "--translation-column" if file.original else "--column"
    text = (
        _named(file, names, wanted, option) if wanted else _only_prose(file, names, body, translation, option)
    )
    return Layout(header, names, text, translation)


def _same(cell: str, name: str) -> bool:
    return cell.strip().casefold() == name.strip().casefold()


def _filled(row: _Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _header(file: InputFile, rows: Sequence[_Row], wanted: str | None) -> int | None:
    """Return the header's row. Rows above it are titles, and a table may have none."""
    top = range(min(len(rows), _HEADER_WITHIN))
    usual_width = sorted(map(_filled, rows))[len(rows) // 2]
    if wanted and not wanted.isdecimal():
        named = [index for index in top if any(_same(cell, wanted) for cell in rows[index])]
        if named:
            return next((index for index in named if _filled(rows[index]) >= min(2, usual_width)), named[0])
    first = next((index for index in top if _filled(rows[index]) >= min(2, usual_width)), 0)
    for index in top[first:]:
        # In a single column nothing tells a title from data, so only a usual name may stand below the top.
        allowed = usual_width > 1 or index == first or _has_usual_name(rows[index])
        if allowed and _is_surely_header(rows[index], rows[index + 1 :]):
            return index
        if _filled(rows[index]) >= usual_width > 1 or (index > first + 2 and usual_width == 1):
            break
    if first and _has_usual_name(rows[first - 1]):
        return first - 1  # one column whose texts hold the delimiter
    if wanted and not wanted.isdecimal():
        return first
    if not wanted and _may_be_header(rows[first]):
        choices = ", ".join(cell.strip() for cell in rows[first] if cell.strip())
        raise file.error(
            f"its first row may be a header or data; choose from {choices} with --column, "
            "or give --column a number if there is no header"
        )
    return None


def _has_usual_name(row: _Row) -> bool:
    return any(_USUAL_NAMES.fullmatch(cell.strip().casefold()) for cell in row)


def _may_be_header(row: _Row) -> bool:
    cells = [cell.strip() for cell in row]
    return not any(_SENTENCE_MARK.search(cell) or len(cell) > 100 for cell in cells)


def _is_surely_header(row: _Row, below: Sequence[_Row]) -> bool:
    """It has a usual name, or words above numbers, or a Latin name above Chinese texts."""
    if not _may_be_header(row) or (
        below and _filled(below[0]) > _filled(row) + 1 and _may_be_header(below[0])
    ):
        return False
    for index, name in enumerate(cell.strip() for cell in row):
        cells = _column(below, index)
        numbers = cells and all(_NUMBER.fullmatch(cell) for cell in cells) and not _NUMBER.fullmatch(name)
        foreign = (
            cells and name.isascii() and name.isidentifier() and not any(cell.isascii() for cell in cells)
        )
        if name and (_USUAL_NAMES.fullmatch(name.casefold()) or numbers or foreign):
            return True
    return False


def _column(rows: Sequence[_Row], index: int) -> list[str]:
    return [cell for row in rows if index < len(row) and (cell := row[index].strip())]


def _named(file: InputFile, names: list[str], wanted: str, option: str) -> int:
    found = [index for index, name in enumerate(names) if name == wanted.strip()]
    found = found or [index for index, name in enumerate(names) if _same(name, wanted)]
    if len(found) == 1:
        return found[0]
    if found:
        numbers = " or ".join(str(index + 1) for index in found)
        raise file.error(f"several columns are named {wanted!r}; give {option} the number {numbers}")
    if wanted.isdecimal() and 0 < int(wanted) <= len(names):
        return int(wanted) - 1
    raise file.error(
        f"it has no column {wanted!r}; choose from {_choices(names, range(len(names)))} with {option}"
    )


def _only_prose(
    file: InputFile, names: list[str], rows: Sequence[_Row], taken: int | None, option: str
) -> int:
    """Return the one column of running text. Columns that an earlier job added do not count."""
    ours = ADDED_COLUMNS if {"intensity", "keywords"} <= set(names) or "faults" in names else ()
    free = [index for index, name in enumerate(names) if index != taken and name not in ours]
    columns = {
        index: [cell[:200] for cell in _column(rows, index) if not _DATE_OR_LINK.fullmatch(cell)]
        for index in free
    }
    prose = [
        index
        for index in free
        if 3 * sum(bool(_PROSE.search(cell)) for cell in columns[index]) > len(columns[index])
    ]
    named = [index for index in free if _USUAL_NAMES.fullmatch(names[index].casefold())]
    worded = [
        index for index in free if any(character.isalpha() for cell in columns[index] for character in cell)
    ]
    found = sorted({*prose, *(index for index in named if index in worded)}) or named or worded or free
    if len(found) != 1:
        raise file.error(f"which column holds the texts? Choose from {_choices(names, found)} with {option}")
    return found[0]


def _choices(names: list[str], indices: Sequence[int]) -> str:
    return ", ".join(" ".join(names[index].split()) or str(index + 1) for index in indices)
