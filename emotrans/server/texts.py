"""The work behind /translate, /detect, /analyze and /check."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from typing import Any

from emotrans.analyzer import Analyzer
from emotrans.detection import AUTO
from emotrans.errors import InputError, LanguageError
from emotrans.results import Translation
from emotrans.server.engines import Engines
from emotrans.server.languages import NAMES, detected
from emotrans.server.parameters import (
    AnalyzeParameters,
    CheckParameters,
    TextParameters,
    TranslateParameters,
    listed,
)
from emotrans.server.pieces import Piece, html_piece, text_piece
from emotrans.server.replies import Analyzed, Checked, Detected, Translated, shaped
from emotrans.server.scheduler import Scheduler, Work
from emotrans.text.language import base_language, detect_language
from emotrans.translator import Translator

_COST_OF_ALTERNATIVES = 8  # in translations: they take a wide beam, and one text at a time


class TextRoutes:
    """Each method answers one route. Nothing slow runs on the event loop."""

    def __init__(self, engines: Engines, scheduler: Scheduler) -> None:
        self._engines, self._scheduler = engines, scheduler
        self._analyzer = cache(Analyzer)

    async def translate(self, asked: TranslateParameters) -> Translated:
        """Translate a text or a list of texts, and keep their feeling."""
        pieces, found, translators = await self._scheduler.aside(partial(self._plan, asked))
        jobs: list[tuple[Work[str, Translation], str]] = [
            (translator.translate_many if translator else _unchanged, text)
            for piece, translator in zip(pieces, translators, strict=True)
            for text in piece.texts
        ]
        done = iter(await self._scheduler.run(jobs, len))
        results = [piece.rebuild(list(islice(done, len(piece.texts)))) for piece in pieces]
        more: dict[str, Any] = {"model": shaped(asked.q, [result.model for result in results])}
        if asked.source == AUTO:
            more["detected_language"] = shaped(asked.q, found)
        if asked.alternatives:
            more["alternatives"] = shaped(asked.q, await self._alternatives(asked, translators))
        return Translated(**_evidence(asked.q, results), **more)

    async def detect(self, asked: TextParameters) -> list[Detected]:
        """Give the language of a text, or of a list as a whole."""
        return [await self._scheduler.aside(partial(detected, "\n".join(listed(asked.q))))]

    async def analyze(self, asked: AnalyzeParameters) -> Analyzed:
        """Give the polarity, emotion, intensity and key words of a text or of each text in a list."""
        texts = listed(asked.q)
        languages = [_known(asked.source)] * len(texts)
        if asked.source == AUTO:
            languages = await self._scheduler.aside(partial(_tagged_languages, texts))
        works: dict[str, Work[str, Any]] = {code: self._analyzer(code).analyze_many for code in languages}
        if asked.aspect:
            works = {code: partial(self._analyzer(code).analyze_many, aspect=asked.aspect) for code in works}
        jobs = [(works[code], text) for code, text in zip(languages, texts, strict=True)]
        return Analyzed(emotion=shaped(asked.q, await self._scheduler.run(jobs, len)))

    async def check(self, asked: CheckParameters) -> Checked:
        """Score the risk that translations by any engine or person damage the emotion."""
        sources, translations = listed(asked.q), listed(asked.translation)
        if len(sources) != len(translations):
            raise InputError(f"q has {len(sources)} texts and translation {len(translations)}; pair them up")
        checker = self._engines.repairer if asked.fix else self._engines.checker
        # Each request has its own work, since a batch is read in one language.
        work = partial(checker.check_many, source=_known(asked.source), target=_known(asked.target))
        jobs = [(work, pair) for pair in zip(sources, translations, strict=True)]
        results = await self._scheduler.run(jobs, lambda pair: len(pair[0]))
        return Checked(**_evidence(asked.q, results))

    def _plan(
        self, asked: TranslateParameters
    ) -> tuple[list[Piece], list[Detected], list[Translator | None]]:
        """Take the texts apart, and find the translator of each. One that needs none has None."""
        texts = listed(asked.q)
        pieces = [html_piece(q, asked.target) if asked.format == "html" else text_piece(q) for q in texts]
        if asked.source != AUTO:
            translator = self._engines.translator(asked.source, asked.target, plain=asked.plain)
            return pieces, [], [translator] * len(pieces)
        found = self._sources(["\n".join(piece.texts) for piece in pieces], asked.target)
        return pieces, found, [self._translator_from(own.language, asked) for own in found]

    def _sources(self, texts: list[str], target: str) -> list[Detected]:
        """Detect each text. A short one is easily misread, so one with no model goes with the rest."""
        own = base_language(target)
        whole = cache(lambda: detected("\n".join(texts), own))
        found = [detected(text, own) for text in texts]
        return [d if d.language == own or self._engines.serves(d.language, own) else whole() for d in found]

    def _translator_from(self, source: str, asked: TranslateParameters) -> Translator | None:
        if source == base_language(asked.target):
            return None
        return self._engines.translator(source, asked.target, plain=asked.plain)

    async def _alternatives(
        self, asked: TranslateParameters, translators: list[Translator | None]
    ) -> list[list[str]]:
        def work(items: list[tuple[Translator | None, str]]) -> Iterator[list[str]]:
            for translator, text in items:
                wanted = translator if asked.format == "text" else None
                yield wanted.alternatives(text, asked.alternatives) if wanted else []

        jobs = [(work, item) for item in zip(translators, listed(asked.q), strict=True)]
        return await self._scheduler.run(jobs, lambda item: _COST_OF_ALTERNATIVES * len(item[1]))


def _unchanged(texts: list[str]) -> Iterator[Translation]:
    for text in texts:
        flags = ("already-in-target",) if detect_language(text) else ()
        yield Translation(text, text, None, flags=flags)


def _tagged_languages(texts: list[str]) -> list[str]:
    """Detect each text. One that seems to have no classifier goes with the rest, as in translating."""
    whole = detect_language("\n".join(texts)) or "zh"
    return [found if (found := detect_language(text)) in ("zh", "en") else whole for text in texts]


def _known(code: str) -> str:
    """Refuse made-up codes: the checker and the analyser keep something for each that they are given."""
    if code != AUTO and code not in NAMES:
        raise LanguageError(f"{code} is not a language that this server knows; use one such as zh or en")
    return code


def _evidence(q: str | list[str], results: list[Translation]) -> dict[str, Any]:
    names = ("emotion", "risk", "flags", "edits", "faults")
    evidence = {name: shaped(q, [getattr(result, name) for result in results]) for name in names}
    return {"translated_text": shaped(q, [result.text for result in results]), **evidence}
