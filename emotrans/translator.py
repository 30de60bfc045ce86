"""The translator of the public API."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from pathlib import Path
from threading import Lock

from emotrans.analyzer import Analyzer
from emotrans.batching import Progress, batches, checked_length, run_batches
from emotrans.detection import AUTO, code_or_auto, with_language
from emotrans.emphasis.glossary import load_glossary
from emotrans.emphasis.knowledge import Knowledge, Profanity
from emotrans.errors import LanguageError
from emotrans.pipeline import Pipeline
from emotrans.results import Translation
from emotrans.text.language import base_language, detect_language, normalize_code
from emotrans.translators.backend import Backend
from emotrans.translators.decoding import Decoder
from emotrans.translators.loading import load_backend, model_pair
from emotrans.translators.plugins import TranslateFunction, as_backend, installed_engine


class Translator:
    """Translates texts and keeps their feeling. One instance may serve many threads.

    `model` is a name, a folder, a `Backend` or a function from sentences to sentences; it is loaded on
    first use. `plain` turns the emotion layer off. Nothing is printed: notices go to `notify`.
    """

    def __init__(
        self,
        source: str = AUTO,
        target: str = "en",
        *,
        model: str | Path | Backend | TranslateFunction | None = None,
        plain: bool = False,
        glossary: str | Path | None = None,
        profanity: Profanity = "keep",
        classifier: str | Path | None = None,
        notify: Callable[[str], None] | None = None,
        show_progress: bool = False,
    ) -> None:
        self.source = code_or_auto(source)
        self.target = normalize_code(target)
        self.plain = plain
        self._model = model
        self._plugin = installed_engine(model) if isinstance(model, str) else None
        self._glossary = load_glossary(glossary)
        self._profanity = profanity
        self._classifier = Path(classifier) if classifier else None
        self._notify = notify or (lambda notice: None)
        self._show_progress = show_progress
        self._pipelines: dict[str, Pipeline] = {}
        self._loading = Lock()

    def translate(self, text: str, *, source: str | None = None) -> Translation:
        """Translate one text of any length."""
        return next(self.translate_many([text], source=source))

    def translate_many(
        self, texts: Iterable[str], *, source: str | None = None, progress: Progress | None = None
    ) -> Iterator[Translation]:
        """Translate a stream of texts in one language: lazily, in order and in bounded memory."""
        named = code_or_auto(source or self.source)
        pending = with_language(
            batches(texts, checked_length),
            lambda batch: named if named != AUTO else self.source_for("\n".join(batch)),
        )
        return run_batches(lambda job: self._run(*job), pending, progress)

    async def translate_async(self, text: str, *, source: str | None = None) -> Translation:
        """Translate one text without blocking the event loop."""
        return await asyncio.to_thread(self.translate, text, source=source)

    async def translate_many_async(
        self, texts: Iterable[str], *, source: str | None = None, progress: Progress | None = None
    ) -> AsyncIterator[Translation]:
        """Translate a stream of texts without blocking the event loop."""
        results = self.translate_many(texts, source=source, progress=progress)
        while (result := await asyncio.to_thread(next, results, None)) is not None:
            yield result

    def alternatives(self, text: str, count: int, *, source: str | None = None) -> list[str]:
        """Return up to `count` of the model's other sound translations. They obey glossary and profanity."""
        checked_length(text)
        language = code_or_auto(source or self.source)
        found = self.source_for(text) if language == AUTO else language
        return self._pipeline(found).alternatives(text, count) if found and count > 0 else []

    def source_for(self, sample: str) -> str | None:
        """Return the language that a text would be read in: the named one, the model's, or its own."""
        if self.source != AUTO:
            return self.source
        model = None if self._plugin else self._model
        own = model_pair(model)[0] if isinstance(model, str | Path) else None
        return own or detect_language(sample)

    def model_name(self, source: str) -> str:
        """Load the model for a source language, and return its name."""
        return self._pipeline(source).decoder.backend.name

    def fingerprint(self, source: str, engine_version: str | None = None) -> object:
        """Return all that results depend on, or None for an engine whose version nothing shows."""
        if not (self._model is None or isinstance(self._model, str | Path) or engine_version):
            return None
        glossary = self._glossary.terms.entries, self._glossary.untranslated.entries
        folders = [_stamps(folder) for folder in (Path(__file__).parent, self._model, self._classifier)]
        engine = self.model_name(source), engine_version
        return source, self.target, engine, folders, self.plain, self._profanity, glossary

    def _run(self, texts: list[str], source: str | None) -> list[Translation]:
        if source is not None:
            return self._pipeline(source).run(texts)
        if self.plain:
            return [Translation(text, text, None) for text in texts]
        emotions = Analyzer().analyze_many(texts)  # no words, but perhaps emoji
        return [
            Translation(text, text, None, emotion, 0.0) for text, emotion in zip(texts, emotions, strict=True)
        ]

    def _pipeline(self, source: str) -> Pipeline:
        source = base_language(source)
        with self._loading:
            if source not in self._pipelines:
                self._pipelines[source] = self._load(source, base_language(self.target))
            return self._pipelines[source]

    def _load(self, source: str, target: str) -> Pipeline:
        if source == target:
            raise LanguageError(
                f"the text is already in {target}; name another target language, or the right source"
            )
        decoder = Decoder(self._backend(source, target), target)
        if self.plain:
            return Pipeline(
                decoder, Knowledge.glossary_only(source, target, self._glossary), self.target, plain=True
            )
        knowledge = Knowledge.load(source, target, self._glossary, self._classifier, self._profanity)
        return Pipeline(decoder, knowledge, self.target)

    def _backend(self, source: str, target: str) -> Backend:
        model = self._plugin.load()(source, target) if self._plugin else self._model
        if model is None or isinstance(model, str | Path):
            return load_backend(model, source, target, notify=self._notify, progress=self._show_progress)
        return as_backend(model)


def _stamps(folder: object) -> list[tuple[str, int, int]]:
    """Describe the files of a folder well enough to notice a new model or release."""
    if not isinstance(folder, str | Path) or not Path(folder).is_dir():
        return []
    files = sorted(path for path in Path(folder).resolve().iterdir() if path.is_file())
    return [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
