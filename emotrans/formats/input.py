"""An open input file: its bytes, text or lines, and how the user wants it read."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, BinaryIO, Literal

from emotrans.errors import InputError
from emotrans.formats import limits
from emotrans.formats.document import Document
from emotrans.formats.encoding import choose_encoding, known_encoding

Task = Literal["translate", "analyze", "check", "fix", "read"]

_FILE_SAMPLE = 2**18
_PIPE_SAMPLE = 2**14  # small, since nothing comes out until it has arrived
_BOUNDARY = re.compile(rb"(?s).*[\n\r >]")
_WIDE_BOUNDARY = re.compile(rb"(?s)(?:....)*(?=[\n ]\0|\0[\n ])")


@dataclass(frozen=True, slots=True)
class FileOptions:
    """How to read and write a file. Each option is ignored by the formats that it does not concern."""

    format: str | None = None  # by default the extension decides
    encoding: str | None = None
    column: str | None = None  # tables: the name or number of the column with the texts
    translation_column: str | None = None  # tables, when checking
    sheet: str | None = None  # XLSX
    paragraphs: bool = False  # text: join hard-wrapped lines
    bilingual: bool = False  # subtitles: keep the original above the translation
    line_length: int | None = None  # subtitles: the widest line, in Latin characters


@dataclass(frozen=True, slots=True)
class InputFile:
    """What a format reads from. `source` and `target` are the languages that the user named."""

    stream: BinaryIO
    name: str
    options: FileOptions = field(default_factory=FileOptions)
    task: Task = "translate"
    source: str | None = None
    target: str | None = None
    original: Document | None = None  # the source file, when this one is checked as its translation

    @property
    def checking(self) -> bool:
        """Whether the job is about translations that exist already."""
        return self.task in ("check", "fix")

    def error(self, problem: str) -> InputError:
        """Return an error that names this file."""
        return InputError(f"{self.name}: {problem}")

    def data(self) -> bytes:
        """Return the whole file."""
        start = self.stream.tell() if self.stream.seekable() else None
        too_large = start is not None and self.stream.seek(0, io.SEEK_END) - start > limits.FILE_SIZE
        if start is not None:
            self.stream.seek(start)
        if too_large or len(data := self.stream.read(limits.FILE_SIZE + 1)) > limits.FILE_SIZE:
            raise self.error(
                f"larger than the limit of {limits.FILE_SIZE >> 20} MB for this format; split it"
            )
        return data

    def text(self, declaration: re.Pattern[bytes] | None = None) -> str:
        """Return the whole file as text. The first group of `declaration` finds an encoding named in it."""
        data = self.data()
        declared = declaration.search(data[:4096]) if declaration else None
        encoding = self._encoding(data, declared[1].decode() if declared else None)
        try:
            return self._textual(data.decode(encoding).removeprefix("\ufeff"))
        except UnicodeError:
            raise self._undecodable(encoding, data) from None

    def lines(self) -> Iterator[str]:
        """Yield the lines with their ends, holding one at a time."""
        sample, stream = self._sample()
        encoding = self._encoding(sample, None)
        reader = io.TextIOWrapper(stream, encoding, newline="")
        try:
            for number, line in enumerate(iter(lambda: reader.readline(limits.LINE_LENGTH + 3), ""), 1):
                if len(line) > limits.LINE_LENGTH + 2:
                    raise self.error(f"line {number} is over the limit of {limits.LINE_LENGTH:,} characters")
                if line := self._textual(line.removeprefix("\ufeff") if number == 1 else line):
                    yield line
        except UnicodeError:
            raise self._undecodable(encoding, sample) from None

    def _sample(self) -> tuple[bytes, "io.BufferedReader[_Rewound]"]:
        """Return bytes that show the encoding, and the stream from its start."""
        size = _FILE_SAMPLE if self.stream.seekable() else _PIPE_SAMPLE
        sample = head = self.stream.read(size)
        if self.stream.seekable() and b"\0" not in head:
            resume = self.stream.tell()
            while sample.isascii() and (block := self.stream.read(size)):
                sample = block if block.isascii() else block + self.stream.read(size)
            self.stream.seek(resume)
        if len(sample) in (size, 2 * size):  # cut short, perhaps inside a character
            whole = (_WIDE_BOUNDARY if b"\0" in sample else _BOUNDARY).match(sample)
            sample = whole[0] if whole else b""
        return sample, io.BufferedReader(_Rewound(head, self.stream))

    def _encoding(self, sample: bytes, declared: str | None) -> str:
        named = self.options.encoding
        return known_encoding(named) if named else choose_encoding(sample, declared)

    def _textual(self, text: str) -> str:
        if "\0" in text:
            raise self._not_text()
        return text

    def _not_text(self) -> InputError:
        return self.error(
            "it has NUL bytes, so it is binary and not text; if that is wrong, give --format or --encoding"
        )

    def _undecodable(self, encoding: str, sample: bytes) -> InputError:
        if encoding == "utf-8" and b"\0" in sample:
            return self._not_text()
        return self.error(
            f"not valid {encoding} text; name its encoding, such as --encoding gbk or --encoding cp1252"
        )


class _Rewound(io.RawIOBase):
    """A stream with the bytes already read put back in front. Closing it leaves the stream open."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # `read1` returns what a pipe has now, where `read` would wait for more.
        data = self._head.read(len(buffer)) or getattr(self._rest, "read1", self._rest.read)(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def split_line_end(line: str) -> tuple[str, str]:
    """Return a line's text and its end."""
    text = line.rstrip("\r\n")
    return text, line[len(text) :]


def line_end_of(text: str) -> str:
    """Return the first line end in a text, or a line feed."""
    match = re.search(r"\r\n|\n|\r", text)
    return match[0] if match else "\n"
