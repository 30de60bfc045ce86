"""Opening files by path, and the simple ways to read one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from emotrans.errors import InputError
from emotrans.formats.input import FileOptions, InputFile
from emotrans.formats.registry import format_of
from emotrans.formats.rows import split_rows

PathLike = str | os.PathLike[str]
STANDARD_INPUT = "-"


def display_name(path: PathLike) -> str:
    """Return what messages call an input."""
    return "standard input" if os.fspath(path) == STANDARD_INPUT else os.fspath(path)


@contextmanager
def open_input(path: PathLike) -> Iterator[BinaryIO]:
    """Open a file, or standard input for `-`."""
    if os.fspath(path) == STANDARD_INPUT:
        if sys.stdin is None:
            raise InputError("standard input is closed; name a file")
        yield sys.stdin.buffer
        return
    try:
        stream = Path(path).open("rb")  # noqa: SIM115
    except FileNotFoundError:
        raise InputError(f"{path}: no such file; check the path") from None
    except IsADirectoryError:
        raise InputError(f"{path} is a folder; name a file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    with stream:
        yield stream


def read_texts(
    path: PathLike,
    *,
    format: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    language: str | None = None,
) -> Iterator[str]:
    """Yield the texts of a file in any format: lines (blank ones too), cells, paragraphs or messages."""
    options = FileOptions(format=format, column=column, encoding=encoding)
    with open_input(path) as stream:
        file = InputFile(stream, display_name(path), options, "read", language)
        document = format_of(os.fspath(path), format).read(file)
        yield from (unit.text for unit in document.units())


def read_rows(
    path: PathLike, *, encoding: str | None = None, delimiter: str | None = None
) -> Iterator[list[str]]:
    """Yield the cells of each row of a CSV or TSV file, with its header and empty rows.

    `delimiter` is the one to expect; the file's content can overrule it.
    """
    usual = delimiter or ("," if Path(path).suffix.lower() == ".csv" else "\t")
    with open_input(path) as stream:
        _, rows = split_rows(InputFile(stream, display_name(path), FileOptions(encoding=encoding)), usual)
        yield from (row.cells for row in rows)
