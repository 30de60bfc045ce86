"""The formats, and which one a file is in. A format's module is imported only when a file needs it."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from typing import Literal

from emotrans.errors import InputError
from emotrans.formats.document import Document
from emotrans.formats.input import InputFile


@dataclass(frozen=True, slots=True)
class Format:
    """A file format. Its module has a function `read(file: InputFile) -> Document`."""

    name: str
    module: str
    extensions: tuple[str, ...]
    kind: Literal["document", "subtitles", "table", "bilingual"]
    binary: bool = False

    def read(self, file: InputFile) -> Document:
        document: Document = import_module(f"emotrans.formats.{self.module}").read(file)
        return document


FORMATS = (Format("text", "text", (".txt", ".text"), "document"),)


def format_by_extension(name: str) -> Format | None:
    """Return the format that a file name's extension stands for, if any."""
    extension = PurePath(name).suffix.lower()
    return next((format for format in FORMATS if extension in format.extensions), None)


def format_of(name: str, chosen: str | None = None) -> Format:
    """Return the chosen format, else that of the extension, else plain text."""
    if chosen is None:
        return format_by_extension(name) or FORMATS[0]
    wanted = chosen.lower().lstrip(".")
    for format in FORMATS:
        if wanted == format.name or f".{wanted}" in format.extensions:
            return format
    raise InputError(f"{chosen!r} is not a format; choose from {', '.join(f.name for f in FORMATS)}")
