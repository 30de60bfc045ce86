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


FORMATS = (
    Format("text", "text", (".txt", ".text"), "document"),
    Format("markdown", "markdown", (".md", ".markdown"), "document"),
    Format("html", "html", (".html", ".htm", ".xhtml"), "document"),
    Format("docx", "docx", (".docx",), "document", binary=True),
    Format("srt", "srt", (".srt",), "subtitles"),
    Format("vtt", "vtt", (".vtt", ".webvtt"), "subtitles"),
    Format("ass", "ass", (".ass", ".ssa"), "subtitles"),
    Format("po", "po", (".po", ".pot"), "bilingual"),
    Format("xliff", "xliff", (".xlf", ".xliff"), "bilingual"),
    Format("tmx", "tmx", (".tmx",), "bilingual"),
    Format("csv", "csv", (".csv",), "table"),
    Format("tsv", "csv", (".tsv", ".tab"), "table"),
    Format("xlsx", "xlsx", (".xlsx", ".xlsm"), "table", binary=True),
    Format("jsonl", "jsonl", (".jsonl", ".ndjson"), "table"),
)

# Read as plain text, these would come out broken.
_OTHER_FORMATS = {
    **dict.fromkeys((".doc", ".odt", ".pdf", ".rtf"), "save it as DOCX"),
    **dict.fromkeys((".ods", ".xls"), "save it as XLSX"),
    ".json": "if it has one record a line, give --format jsonl",
    **dict.fromkeys((".xml", ".yaml", ".yml"), "convert it to XLIFF or PO, or name its format with --format"),
}


def format_by_extension(name: str) -> Format | None:
    """Return the format that a file name's extension stands for, if any."""
    extension = PurePath(name).suffix.lower()
    return next((format for format in FORMATS if extension in format.extensions), None)


def format_of(name: str, chosen: str | None = None) -> Format:
    """Return the chosen format, else that of the extension, else plain text."""
    if chosen is None:
        if remedy := _OTHER_FORMATS.get(PurePath(name).suffix.lower()):
            raise InputError(f"{name}: this format is not supported; {remedy}")
        return format_by_extension(name) or FORMATS[0]
    wanted = chosen.lower().lstrip(".")
    for format in FORMATS:
        if wanted == format.name or f".{wanted}" in format.extensions:
            return format
    raise InputError(f"{chosen!r} is not a format; choose from {', '.join(f.name for f in FORMATS)}")
