"""What a job adds to each row of a table."""

import re
from collections.abc import Collection, Sequence
from itertools import count

from emotrans.formats.document import Unit
from emotrans.results import Translation

Cell = str | float | list[str] | None
EMOTION_COLUMNS = ("polarity", "emotion", "intensity", "keywords")
_COLUMNS = {
    "translate": ("translation", *EMOTION_COLUMNS, "risk", "flags"),
    "analyze": EMOTION_COLUMNS,
    "check": ("risk", "faults", "flags"),
    "fix": ("repaired", "risk", "faults", "flags"),
    "read": (),
}
ADDED_COLUMNS = frozenset(name for names in _COLUMNS.values() for name in names)
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")


def added_names(task: str, taken: Collection[str]) -> list[str]:
    """Return the names of a job's columns, numbered where the table has that name already."""
    used = {name.casefold() for name in taken}

    def free(name: str) -> str:
        return next(f"{name}_{number}" for number in count(2) if f"{name}_{number}" not in used)

    return [free(name) if name in used else name for name in _COLUMNS[task]]


def added_cells(task: str, result: Translation) -> list[Cell]:
    """Return the values of a job's columns. A blank text gets blank cells."""
    cells: dict[str, Cell] = {
        "translation": result.text,
        "repaired": result.text,
        "risk": None if result.risk is None else round(float(result.risk), 3),
        "faults": fault_notes(result),
        "flags": list(result.flags),
    }
    if emotion := result.emotion:
        keywords = [word.text for word in emotion.keywords]
        values = emotion.polarity, emotion.label, round(float(emotion.intensity), 3), keywords
        cells.update(zip(EMOTION_COLUMNS, values, strict=True))
    return [cells.get(name) if (result.source + result.text).strip() else None for name in _COLUMNS[task]]


def fault_notes(result: Translation) -> list[str]:
    """Return each fault as its source words and its reason."""
    return [f"{fault.text}: {fault.reason}" if fault.text else fault.reason for fault in result.faults]


def row_unit(cells: Sequence[str], text: int, translation: int | None, where: str) -> Unit:
    """Return the unit of a row, which may be shorter than its table."""

    def cell(index: int) -> str:
        return cells[index] if index < len(cells) else ""

    return Unit(cell(text), where, None if translation is None else cell(translation))


def as_text(cell: Cell) -> str:
    """Write a cell as text."""
    return " / ".join(cell) if isinstance(cell, list) else "" if cell is None else str(cell)


def as_inert_text(cell: Cell) -> str:
    """Write a cell so that a spreadsheet does not take it for a formula: an apostrophe goes first."""
    text = as_text(cell)
    return f"'{text}" if _FORMULA.match(text) else text


def without_guard(text: str) -> str:
    """Undo `as_inert_text`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
