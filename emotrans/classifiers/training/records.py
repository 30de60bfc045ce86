"""A user's labelled texts, from CSV, TSV or JSON Lines."""

import json
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import regex

from emotrans.classifiers.aspects import find_phrase
from emotrans.classifiers.training.examples import Example
from emotrans.errors import InputError
from emotrans.formats import read_rows, read_texts

_Record = tuple[str, Mapping[str, object]]  # where it stands, and its fields by folded name
_LABEL_SEPARATOR = regex.compile(r"[,;|，；、]")
_HEADER_ROWS = 20


@dataclass(frozen=True, slots=True)
class Columns:
    """With `multi_label`, a cell may hold several labels or none. A JSON list is always several labels."""

    text: str = "text"
    label: str = "label"
    aspect: str | None = None
    multi_label: bool = False

    @property
    def names(self) -> list[str]:
        return [_fold(name) for name in (self.text, self.label, self.aspect) if name]


def _fold(name: str) -> str:
    """Headers match in any case, and `labels` is `label`."""
    folded = name.strip().casefold()
    return "label" if folded == "labels" else folded


def _table(path: Path, columns: Columns, encoding: str | None) -> Iterator[_Record]:
    rows = enumerate(read_rows(path, encoding=encoding), 1)
    for number, cells in rows:
        header = [_fold(cell) for cell in cells]
        if set(columns.names) <= set(header) or number == _HEADER_ROWS:
            break
    else:
        header = []
    if not set(columns.names) <= set(header):
        raise InputError(
            f"{path} has no header row with {' and '.join(columns.names)}; "
            "add one, or name the columns with --text-column and --label-column"
        )
    for number, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{path}, row {number}: more cells than the header; quote texts that hold commas"
            )
        if [_fold(cell) for cell in cells] != header:
            yield f"{path}, row {number}", dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))


def _json_lines(path: Path, columns: Columns, encoding: str | None) -> Iterator[_Record]:
    for number, line in enumerate(read_texts(path, format="text", encoding=encoding), 1):
        if not line.strip():
            continue
        try:
            # Where both are given, `label` is the main one of `labels`.
            fields = {_fold(name): value for name, value in sorted(json.loads(line).items(), reverse=True)}
        except (ValueError, AttributeError, RecursionError):
            raise InputError(
                f"{path}, line {number}: not a JSON object; write one object on each line"
            ) from None
        if missing := [name for name in columns.names if name not in fields]:
            raise InputError(f"{path}, line {number}: no {missing[0]}; see --text-column and --label-column")
        yield f"{path}, line {number}", fields


def label_name(value: object) -> str:
    """Labels match in any case or width and with a full stop, and 1.0 is 1, as a spreadsheet may save it."""
    name = " ".join(unicodedata.normalize("NFKC", str(value)).split()).casefold().rstrip(".。")
    return regex.sub(r"^(-?\d+)\.0+$", r"\1", name)


def _labels(value: object, multi_label: bool) -> tuple[str, ...]:
    if not isinstance(value, list):
        cell = "" if value is None else str(value)
        value = [part.strip("[]'\" ") for part in _LABEL_SEPARATOR.split(cell)] if multi_label else [cell]
    return tuple(sorted(set(map(label_name, value)) - {""}))


def _example(where: str, fields: Mapping[str, object], columns: Columns) -> Example:
    text, value = str(fields[_fold(columns.text)]).strip(), fields[_fold(columns.label)]
    labels = _labels(value, columns.multi_label)
    if len(labels) != 1 and not columns.multi_label:
        count = len(labels) or "no"
        raise InputError(f"{where}: {count} labels; give each text one label, or pass --multi-label")
    if columns.aspect is None:
        return Example(text, labels)
    aspect = str(fields[_fold(columns.aspect)] or "").strip()
    if not aspect or not (mentions := find_phrase(text, aspect)):
        raise InputError(f"{where}: the aspect {aspect!r} is not in the text; copy it from the text")
    return Example(text, labels, target=mentions[0])


def read_examples(path: Path, columns: Columns, encoding: str | None = None) -> list[Example]:
    """Return the rows that have a text."""
    read = _json_lines if path.suffix.lower() in (".jsonl", ".ndjson", ".json") else _table
    records = read(path, columns, encoding)
    examples = [
        _example(*record, columns) for record in records if str(record[1][_fold(columns.text)] or "").strip()
    ]
    if not examples:
        raise InputError(f"{path} holds no labelled text; check the file and its columns")
    return examples
