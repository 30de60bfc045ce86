"""An input that a job has opened and looked through."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain, islice

from emotrans.formats import Document, FileOptions, Format, InputFile, Unit, format_of
from emotrans.formats.document import Template
from emotrans.formats.input import Task
from emotrans.formats.reading import PathLike, display_name, open_input

_SAMPLE_TEXTS = 100
_SAMPLE_TEXT_LENGTH = 100


@dataclass(frozen=True, slots=True)
class Survey:
    """What one pass over the units shows."""

    count: int
    filled: int  # the count without the blank units at the end
    texts: str  # a sample from all over the file, to tell its language by
    translations: str


@dataclass(frozen=True, slots=True)
class Opened:
    """A document ready for a job. A pipe can be read only once, so it has no survey."""

    file: InputFile
    format: Format
    document: Document
    survey: Survey | None

    def sampled(self, units: Iterator[Unit]) -> tuple[str, Iterator[Unit]]:
        """Return a sample of the text, and all the units."""
        if self.survey:
            return self.survey.texts, units
        head = list(islice(units, _SAMPLE_TEXTS))
        return survey_units(head).texts, chain(head, units)


@contextmanager
def open_document(
    path: PathLike,
    options: FileOptions,
    task: Task,
    source: str | None = None,
    target: str | None = None,
    original: Document | None = None,
) -> Iterator[Opened]:
    """Open a file for a job. It is read through first, so that a fault on its last line costs no work."""
    format = format_of(os.fspath(path), options.format)
    with ExitStack() as stack:
        stream = stack.enter_context(open_input(path))
        if task not in ("translate", "analyze") and not stream.seekable():  # checking compares lengths first
            pipe, stream = stream, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, stream)
            stream.seek(0)
        file = InputFile(stream, display_name(path), options, task, source, target, original)
        start = stream.tell() if stream.seekable() else None
        document, survey = format.read(file), None
        if start is not None:
            survey = survey_units(document.units())
            if isinstance(document, Template):  # it streams, so the survey has used it up
                stream.seek(start)
                document = format.read(file)
        yield Opened(file, format, document, survey)


def survey_units(units: Iterable[Unit]) -> Survey:
    """Count the units, and sample them evenly in bounded memory."""
    sample: list[Unit] = []
    count = filled = worded = 0
    stride = 1
    for count, unit in enumerate(units, 1):
        if unit.text.strip():
            filled, worded = count, worded + 1
            if worded % stride == 0:
                sample.append(unit)
            if len(sample) == 2 * _SAMPLE_TEXTS:
                sample, stride = sample[1::2], stride * 2
    share = _SAMPLE_TEXT_LENGTH * 2 * _SAMPLE_TEXTS // max(1, len(sample))
    texts = "\n".join(unit.text[:share] for unit in sample)
    return Survey(count, filled, texts, "\n".join((unit.translation or "")[:share] for unit in sample))
