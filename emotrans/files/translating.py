"""Translating a file."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from emotrans.detection import AUTO
from emotrans.errors import LanguageError
from emotrans.files.journal import Journal
from emotrans.files.opened import Opened, open_document
from emotrans.files.output import Output, output_file, refuse_overwriting
from emotrans.files.running import Summary, Watch, result_record, run
from emotrans.formats import FileOptions, Unit, format_of
from emotrans.formats.reading import STANDARD_INPUT, PathLike
from emotrans.results import Translation
from emotrans.text.language import normalize_code
from emotrans.translator import Translator


def translate_file(
    path: PathLike,
    output: Output,
    translator: Translator | None = None,
    *,
    options: FileOptions | None = None,
    source: str | None = None,
    as_json: bool = False,
    watch: Watch | None = None,
    engine_version: str | None = None,
) -> Summary:
    """Translate a file, or `-`, into a path or a binary stream.

    A job that writes to a file resumes where it was interrupted. If the model is a function or a `Backend`,
    nothing shows whether it has changed, so the job resumes only under an `engine_version` that you give.
    """
    translator = translator or Translator()
    refuse_overwriting([output], [path])
    named = normalize_code(source) if source not in (None, AUTO) else translator.source
    with open_document(
        path, options or FileOptions(), "translate", None if named == AUTO else named, translator.target
    ) as opened:
        _refuse_other_target(opened, translator.target)
        destination = output_file(output) if opened.survey and str(path) != STANDARD_INPUT else None
        job = _Job(opened, translator, Journal(destination) if destination else None, engine_version)
        with closing(job):
            run(opened, job.process, output, result_record if as_json else None, watch, job.summary)
            job.finished = True
        return job.summary


def declared_target(path: PathLike, options: FileOptions | None = None) -> str | None:
    """Return the language that a PO or XLIFF file is to be translated into, if it says."""
    format = format_of(str(path), options.format if options else None)
    if str(path) == STANDARD_INPUT or not Path(path).is_file() or format.kind != "bilingual":
        return None
    with open_document(path, options or FileOptions(), "read") as opened:
        return opened.document.target


def _refuse_other_target(opened: Opened, target: str) -> None:
    declared = opened.document.target
    if declared and declared != target:
        raise LanguageError(
            f"{opened.file.name} is for translations into {declared}, not {target}; "
            f"use --to {declared}, or change the language in the file"
        )


class _Job:
    def __init__(
        self, opened: Opened, translator: Translator, journal: Journal | None, engine: str | None
    ) -> None:
        self.summary = Summary()
        self.finished = False
        self._opened, self._translator, self._journal, self._engine = opened, translator, journal, engine
        self._digest = _digest(opened) if journal else ""
        self._open = ExitStack()

    def process(self, units: Iterator[Unit]) -> Iterator[Translation]:
        source = self._opened.file.source or self._opened.document.source
        if source is None:
            sample, units = self._opened.sampled(units)
            source = self._translator.source_for(sample) if any(map(str.isalpha, sample)) else None
        self.summary.source = source
        texts = (unit.text for unit in units)
        translate = partial(self._translator.translate_many, source=source)
        if not (self._journal and source and (settings := self._settings(source))):
            return translate(texts)
        return self._open.enter_context(closing(self._journal.results(settings, texts, translate)))

    def close(self) -> None:
        self._open.close()
        if self._journal:
            self.summary.resumed = self._journal.resumed
            self._journal.discard(only_empty=not self.finished)

    def _settings(self, source: str) -> object:
        """Return all that the results depend on, or None if that cannot be known."""
        engine = self._translator.fingerprint(source, self._engine)
        return engine and (engine, self._digest, self._opened.file.options)


def _digest(opened: Opened) -> str:
    with Path(opened.file.name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
