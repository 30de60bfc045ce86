"""File formats. Each gives up its texts and takes back their translations; only the words change."""

from emotrans.formats.document import Document, Unit
from emotrans.formats.input import FileOptions, InputFile
from emotrans.formats.reading import read_rows, read_texts
from emotrans.formats.registry import FORMATS, Format, format_by_extension, format_of

__all__ = [
    "FORMATS",
    "Document",
    "FileOptions",
    "Format",
    "InputFile",
    "Unit",
    "format_by_extension",
    "format_of",
    "read_rows",
    "read_texts",
]
