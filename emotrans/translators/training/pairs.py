"""Reading sentence pairs from tables, JSON Lines and translation memories."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from emotrans.errors import InputError, LanguageError
from emotrans.formats import FileOptions, InputFile, format_of, read_rows
from emotrans.formats.reading import open_input
from emotrans.text.language import base_language, detect_language
from emotrans.text.script import to_simplified

Languages = tuple[str, str]
_SOURCE_NAMES = ("source", "src", "original", "原文")
_TARGET_NAMES = ("target", "tgt", "trg", "ref", "reference", "translation", "译文")
_INLINE_CODE = re.compile(r"</?g\d+/?>|\[X\d+X\]")  # as the formats spell tags and placeholders
_HEADER_ROWS = 10  # a title and empty rows may come first


class Pair(NamedTuple):
    """A text and its translation."""

    source: str
    target: str


def read_pairs(path: Path, languages: Languages, encoding: str | None = None) -> list[Pair]:
    """Return a file's pairs as a model is given them, less those with an empty side."""
    readers = {".jsonl": _json_lines, ".ndjson": _json_lines, ".tmx": _memory}
    read = readers.get(path.suffix.lower(), _table)
    tidy = (Pair(" ".join(a.split()), " ".join(b.split())) for a, b in read(path, languages, encoding))
    pairs = [pair for pair in tidy if all(pair)]
    if not pairs:
        raise InputError(f"{path} holds no {'-'.join(languages)} pairs; give a TSV, CSV, JSONL or TMX file")
    if tuple(detect_language(" ".join(side)) for side in zip(*pairs[:200], strict=True)) == languages[::-1]:
        raise InputError(
            f"the pairs in {path} look like {languages[1]}-{languages[0]}; "
            "name the columns' languages in a header, or correct --from and --to"
        )
    return [Pair(to_simplified(a), b) for a, b in pairs] if languages[0] == "zh" else pairs


def _table(path: Path, languages: Languages, encoding: str | None) -> Iterator[Pair]:
    rows = [row for row in read_rows(path, encoding=encoding) if "".join(row).strip()]
    for number, row in enumerate(rows[:_HEADER_ROWS], 1):
        if columns := _named(row, languages):
            return (Pair(*("".join(row[c : c + 1]) for c in columns)) for row in islice(rows, number, None))
    if wide := next((row for row in rows if any(cell.strip() for cell in row[2:])), None):
        raise InputError(
            f"{path} has more than two columns in the row that starts {wide[0][:20]!r}; "
            "keep two, or name the right ones source and target in a header"
        )
    return (Pair(*row[:2]) for row in rows if len(row) > 1)


def _json_lines(path: Path, languages: Languages, encoding: str | None) -> Iterator[Pair]:
    with open_input(path) as stream:
        file = InputFile(stream, str(path), FileOptions(encoding=encoding))
        for number, line in enumerate(file.lines(), 1):
            if not line.strip():
                continue
            try:
                yield _record(json.loads(line), languages)
            except (ValueError, RecursionError):
                problem = f"line {number} is not a JSON object with the texts source and target; correct it"
                raise file.error(problem) from None


def _record(record: object, languages: Languages) -> Pair:
    if isinstance(record, dict) and isinstance(record.get("translation"), dict):
        record = record["translation"]  # the layout of the datasets library
    if isinstance(record, dict) and (columns := _named(list(record), languages)):
        source, target = (list(record.values())[column] or "" for column in columns)
        if isinstance(source, str) and isinstance(target, str):
            (source + target).encode()  # refuses a lone surrogate
            return Pair(source, target)
    raise ValueError


def _memory(path: Path, languages: Languages, encoding: str | None) -> Iterator[Pair]:
    with open_input(path) as stream:
        file = InputFile(stream, str(path), FileOptions(encoding=encoding), "check", *languages)
        for unit in format_of(str(path), None).read(file).units():
            yield Pair(*(_INLINE_CODE.sub("", text) for text in (unit.text, unit.translation or "")))


def _named(names: Sequence[str], languages: Languages) -> tuple[int, int] | None:
    """Return the places of the source and the target among a header's cells or a record's keys."""
    folded = [_language_or_name(name) for name in names]
    source, target = (
        next((folded.index(name) for name in (language, *usual) if name in folded), None)
        for language, usual in zip(languages, (_SOURCE_NAMES, _TARGET_NAMES), strict=True)
    )
    return None if source is None or target is None else (source, target)


def _language_or_name(name: str) -> str:
    name = name.strip().lower()
    if name not in _SOURCE_NAMES + _TARGET_NAMES:
        with suppress(LanguageError):
            return base_language(name)
    return name
