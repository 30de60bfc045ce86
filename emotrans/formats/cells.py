"""What we write into the cells of a table."""

import re

from emotrans.results import Translation

Cell = str | float | None
EMOTION_COLUMNS = ("polarity", "emotion", "intensity", "keywords")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")


def emotion_cells(result: Translation) -> dict[str, Cell]:
    """Return the polarity, emotion, intensity and key words of a result, by column name."""
    if not (emotion := result.emotion):
        return dict.fromkeys(EMOTION_COLUMNS)
    keywords = " / ".join(word.text for word in emotion.keywords)
    cells = emotion.polarity, emotion.label, round(float(emotion.intensity), 3), keywords
    return dict(zip(EMOTION_COLUMNS, cells, strict=True))


def as_inert_text(cell: Cell) -> str:
    """Write a cell so that a spreadsheet does not take it for a formula: an apostrophe goes first."""
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    return f"'{cell}" if _FORMULA.match(cell) else cell
