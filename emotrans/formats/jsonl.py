"""JSON Lines. A record keeps its own bytes, and the new fields follow them."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate, chain, islice
from typing import Any

from emotrans.formats import limits
from emotrans.formats.cells import added_cells, added_names, row_unit
from emotrans.formats.columns import SAMPLE_ROWS, Layout, find_layout
from emotrans.formats.document import Document, Slot, Template
from emotrans.formats.input import InputFile
from emotrans.results import Translation

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{}]')
_HALF_PAIR = re.compile("[\ud800-\udfff]")  # left by exports that cut a text inside an emoji


def read(file: InputFile) -> Document:
    return Template(_parts(file))


def json_line(record: object) -> str:
    """Return JSON that every reader takes for one line."""
    line = json.dumps(record, ensure_ascii=False)
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def _parts(file: InputFile) -> Iterator[str | Slot]:
    lines = ((number, line, _record(file, line, number)) for number, line in enumerate(file.lines(), 1))
    layout: Layout | None = None
    while layout is None and (head := list(islice(lines, SAMPLE_ROWS))):
        keys = list(dict.fromkeys(key for _, _, record in head for key in record or ()))
        if not keys:
            yield from (line for _, line, _ in head)
            continue
        rows = [[_text(record.get(key)) for key in keys] for _, _, record in head if record]
        layout = find_layout(file, [keys, *rows], has_header=True)
        used = [keys[layout.text], *([] if layout.translation is None else [keys[layout.translation]])]
        for number, line, record in chain(head, lines):
            yield line if record is None else _slot(file, line, number, record, used, keys)


def _record(file: InputFile, line: str, number: int) -> dict[str, Any] | None:
    if not line.strip():
        return None
    if line.count("[") + line.count("{") > limits.NESTING:
        steps = ((token in "[{") - (token in "]}") for token in _STRING_OR_BRACKET.findall(line))
        if max(accumulate(steps)) > limits.NESTING:
            raise file.error(f"line {number} is nested more than {limits.NESTING} deep; flatten it")
    try:
        record = json.loads(line, parse_int=float, strict=False)
    except json.JSONDecodeError as error:
        raise file.error(
            f"line {number} is not JSON ({error.msg}); each line must hold one whole object"
        ) from None
    if not isinstance(record, dict):
        raise file.error(f'line {number} is not an object; each line must be like {{"text": "..."}}')
    return record


def _text(value: object) -> str:
    return _HALF_PAIR.sub("\ufffd", value) if isinstance(value, str) else ""


def _slot(
    file: InputFile, line: str, number: int, record: dict[str, Any], used: list[str], keys: list[str]
) -> Slot:
    if any(isinstance(record.get(key), list | dict) for key in used):
        raise file.error(
            f"on line {number}, {used[0]!r} is a list or object; choose a field of text with --column"
        )

    def render(result: Translation) -> str:
        fields = dict(
            zip(added_names(file.task, {*keys, *record}), added_cells(file.task, result), strict=True)
        )
        end = line.rindex("}")
        return line[:end] + (", " if record else "") + json_line(fields)[1:-1] + line[end:]

    cells = [_text(record.get(key)) for key in used]
    return Slot(row_unit(cells, 0, 1 if len(used) > 1 else None, f"line {number}"), render)
