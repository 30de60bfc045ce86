"""Translating an uploaded file, in turns with all other requests."""

import io
import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath
from threading import Event

from starlette.requests import ClientDisconnect

from emotrans.batching import Progress, batches
from emotrans.detection import AUTO
from emotrans.errors import InputError, LanguageError
from emotrans.files import FileOptions, Summary, translate_file
from emotrans.formats import FORMATS, InputFile, format_of
from emotrans.results import Translation
from emotrans.server.downloads import Download
from emotrans.server.engines import Engines
from emotrans.server.parameters import FileParameters
from emotrans.server.refusals import Refusal
from emotrans.server.scheduler import Scheduler
from emotrans.server.settings import Limits
from emotrans.translator import Translator

EXTENSIONS = [extension for format in FORMATS for extension in format.extensions]
_PARAMETERS = {"to": "target", "from": "source"}


async def translate_upload(
    asked: FileParameters, engines: Engines, scheduler: Scheduler, limits: Limits
) -> tuple[Download, Summary]:
    """Return the translated file. The upload is on disk, in a private folder, only while this runs."""
    given = PureWindowsPath(asked.file.filename or "")  # which knows both kinds of slash
    if given.suffix.lower() not in EXTENSIONS:
        raise InputError(f"{given.name}: this format is not supported; send one of {' '.join(EXTENSIONS)}")
    translator = _InTurns(asked, engines, scheduler)
    try:
        content, summary = await scheduler.aside(lambda: _translate(asked, given, translator, limits))
    finally:
        translator.abandoned.set()
    stem = "".join(filter(str.isprintable, given.stem))[:100]
    return Download(f"{stem}.{asked.target}{given.suffix}", content), summary


class _InTurns(Translator):
    """Hands a file's texts to the server's own translator, through the scheduler."""

    def __init__(self, asked: FileParameters, engines: Engines, scheduler: Scheduler) -> None:
        super().__init__(asked.source, asked.target, plain=asked.plain)
        self.abandoned = Event()
        self._engines, self._scheduler = engines, scheduler

    def translate_many(
        self, texts: Iterable[str], *, source: str | None = None, progress: Progress | None = None
    ) -> Iterator[Translation]:
        if source is None:  # the file has no words
            yield from (Translation(text, text, None) for text in texts)
            return
        work = self._engines.translator(source, self.target, plain=self.plain).translate_many
        for batch in batches(texts, len):
            futures = self._scheduler.submit([(work, text) for text in batch], len)
            try:
                for future in futures:
                    if self.abandoned.is_set():
                        raise ClientDisconnect
                    yield future.result()
            finally:
                for future in futures:
                    future.cancel()


def _translate(
    asked: FileParameters, given: PureWindowsPath, translator: Translator, limits: Limits
) -> tuple[bytes, Summary]:
    options = FileOptions(encoding=asked.encoding, column=asked.column, sheet=asked.sheet)
    output = io.BytesIO()
    with tempfile.TemporaryDirectory(prefix="emotrans-") as folder:
        path = Path(folder, f"upload{given.suffix.lower()}")
        path.write_bytes(asked.file.file.read())
        try:
            _refuse_large(path, options, asked, limits)
            summary = translate_file(path, output, translator, options=options)
        except (InputError, LanguageError) as error:
            raise InputError(_as_parameters(str(error)).replace(str(path), given.name)) from None
    return output.getvalue(), summary


def _refuse_large(path: Path, options: FileOptions, asked: FileParameters, limits: Limits) -> None:
    if _unzipped_size(path) > limits.unzipped_bytes:
        raise Refusal(413, f"the file unzips to more than {limits.unzipped_bytes:,} bytes; use the command")
    source, length = None if asked.source == AUTO else asked.source, 0
    with path.open("rb") as stream:
        file = InputFile(stream, str(path), options, "translate", source, asked.target)
        for unit in format_of(path.name).read(file).units():
            if (length := length + len(unit.text) + 1) > limits.file_characters:
                raise Refusal(
                    413, f"the file has more than {limits.file_characters:,} characters; use the command"
                )


def _unzipped_size(path: Path) -> int:
    try:
        with zipfile.ZipFile(path) as archive:
            return sum(part.file_size for part in archive.infolist())
    except zipfile.BadZipFile:
        return 0


def _as_parameters(message: str) -> str:
    """Reword the command's options as this route's parameters."""
    options = r"(?<= )--(to|from|column|sheet|encoding)\b"
    return re.sub(options, lambda option: f"`{_PARAMETERS.get(option[1], option[1])}`", message)
