"""Writing to a terminal: colour, a progress bar, and users' text that cannot act on the screen."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, BinaryIO, TextIO, cast

import typer

if TYPE_CHECKING:
    from rich.progress import Progress

    from emotrans.files import Step

# Control characters, and the marks that reorder the text around them.
_ACTIVE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_CLEAR_LINE = "\r\x1b[2K"


def harmless(text: str) -> str:
    """Return a text with its control characters spelled out."""
    return _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", text.replace("\r\n", "\n"))


def styled(text: str, colour: str | None, *, coloured: bool) -> str:
    """Return users' text on one line, in bold colour if there is one and it is wanted."""
    text = harmless(text).replace("\n", " ")
    return typer.style(text, fg=colour, bold=True) if colour and coloured and text else text


def highlighted(text: str, spans: Iterable[tuple[int, int]], colour: str, *, coloured: bool) -> str:
    """Return users' text with some spans in colour."""
    parts, position = [], 0
    for start, end in sorted(spans):
        start = max(start, position)
        parts += [
            styled(text[position:start], None, coloured=False),
            styled(text[start:end], colour, coloured=coloured),
        ]
        position = max(end, position)
    return "".join(parts) + styled(text[position:], None, coloured=False)


def wants_colour(stream: TextIO) -> bool:
    """Tell whether a stream is a terminal whose user has not turned colour off."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


class Screen:
    """Standard output and standard error, kept clear of the progress bar."""

    def __init__(self) -> None:
        self._bar: Progress | None = None

    def notify(self, notice: str) -> None:
        """Print one line on standard error."""
        print(f"{_CLEAR_LINE if self._bar else ''}emotrans: {harmless(notice)}", file=sys.stderr, flush=True)

    def show(self, lines: str) -> None:
        """Print whole lines, which are already harmless, on standard output."""
        if sys.stdout.isatty():
            typer.echo(f"{_CLEAR_LINE if self._bar else ''}{lines}", nl=False)
        else:
            typer.echo(lines.encode(), nl=False)

    @contextmanager
    def standard_output(self, *, separate: bool = False) -> Iterator[BinaryIO]:
        """Give the stream for one job's results: exact bytes, or harmless lines on a terminal.

        `separate` ends an open last line, so that the next file does not run into it.
        """
        stream = _TerminalLines(self) if sys.stdout.isatty() else _Prompt(sys.stdout.buffer, separate)
        try:
            yield cast(BinaryIO, stream)
        finally:
            self._remove_bar()
            stream.close()

    def advance(self, name: str, step: "Step") -> None:
        """Move the bar, which appears with the first result, after any download has shown its own."""
        if self._bar is None and step.done == 1 and step.total != 1 and sys.stderr.isatty():
            self._bar = _start_bar(name, step.total)
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=step.done)

    def _remove_bar(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def _start_bar(name: str, total: int | None) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
    )
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False
    )
    bar.add_task(styled(name[-30:], None, coloured=False), total=total)
    bar.start()
    return bar


class _Prompt(io.RawIOBase):
    """Passes each result on at once, so that the next program in a pipeline need not wait."""

    def __init__(self, stream: BinaryIO, separate: bool) -> None:
        self._stream, self._separate, self._last = stream, separate, b"\n"

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, data: Any) -> int:
        written = self._stream.write(data)
        self._stream.flush()
        self._last = bytes(data[-1:]) or self._last
        return written

    def close(self) -> None:
        if self._separate and self._last not in b"\r\n":
            self.write(b"\n")
        super().close()


class _TerminalLines(io.RawIOBase):
    """Shows only whole lines, since the bar is redrawn over the line that the cursor is on."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._pending = screen, bytearray()

    def write(self, data: Any) -> int:
        self._pending += data
        if b"\n" in data:
            lines, _, self._pending = self._pending.rpartition(b"\n")
            self._screen.show(harmless(lines.decode("utf-8-sig") + "\n"))
        return len(data)

    def close(self) -> None:
        if self._pending:
            self.write(b"\n")
        super().close()
