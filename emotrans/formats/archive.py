"""The zip file around a DOCX or XLSX document."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import BinaryIO, cast
from urllib.parse import unquote

from emotrans.formats import limits
from emotrans.formats.input import InputFile
from emotrans.formats.xml import as_utf8, elements

_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Archive:
    """Reads parts by name, and writes a copy in which only some parts differ."""

    def __init__(self, file: InputFile, kind: str) -> None:
        self._file, self._kind = file, kind
        data = file.data()
        with self._readable():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {part.filename.casefold(): part for part in self._zip.infolist()}
        if sum(part.file_size for part in self._zip.infolist()) > limits.UNZIPPED_SIZE:
            raise file.error(f"it unzips to more than the limit of {limits.UNZIPPED_SIZE >> 20} MB; split it")

    def text(self, name: str) -> str:
        """Return an XML part."""
        with self._readable():
            data = self._bytes(self._parts[name.casefold()])
            return as_utf8(data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"))

    def related(self, name: str) -> dict[str, tuple[str, str]]:
        """Return the kind and name of each part that a part refers to, by identifier."""
        folder, base = posixpath.split(name)
        if (listing := posixpath.join(folder, "_rels", f"{base}.rels")).casefold() not in self._parts:
            return {}
        links = (link.attributes for link in elements(self._file, self.text(listing), ("Relationship",)))
        return {
            link.get("Id", ""): (
                posixpath.basename(link.get("Type", "")),
                posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", "")))).lstrip("/"),
            )
            for link in links
            if link.get("TargetMode") != "External"
        }

    def main_part(self, folder: str) -> str:
        """Return the name of the document or workbook."""
        with self._readable():
            name = dict(self.related("").values())["officeDocument"]
            if not name.startswith(folder):
                raise KeyError(name)
            return name

    def write(self, output: BinaryIO, changed: Mapping[str, Callable[[BinaryIO], object]]) -> None:
        """Copy the archive. Each changed part is written by its function."""
        writers = {name.casefold(): write for name, write in changed.items()}
        with zipfile.ZipFile(output, "w") as copy:
            for name, part in self._parts.items():
                entry = zipfile.ZipInfo(part.filename, part.date_time)
                entry.compress_type, entry.external_attr = part.compress_type, part.external_attr
                with self._readable():
                    data = b"" if name in writers else self._bytes(part)
                with copy.open(entry, "w") as stream:
                    writers[name](cast(BinaryIO, stream)) if name in writers else stream.write(data)

    def _bytes(self, part: zipfile.ZipInfo) -> bytes:
        if part.compress_type not in _METHODS:
            raise NotImplementedError
        with self._zip.open(part) as stream:
            # A bounded read, in case the part is larger than it says.
            return stream.read(part.file_size + 1)

    @contextmanager
    def _readable(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError):
            raise self._file.error(
                f"not a readable {self._kind} file; save it again as {self._kind}, without a password"
            ) from None
