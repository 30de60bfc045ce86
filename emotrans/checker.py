"""The checker of the public API: the emotion layer's verdict on any engine's or person's translation."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from threading import Lock

from emotrans.batching import Progress, batches, checked_length, run_batches
from emotrans.detection import AUTO, code_or_auto, with_language
from emotrans.emphasis.evidence import gather
from emotrans.emphasis.glossary import load_glossary
from emotrans.emphasis.knowledge import Knowledge, Profanity
from emotrans.emphasis.repair import repair
from emotrans.emphasis.restating import restated
from emotrans.emphasis.risk import assess
from emotrans.emphasis.structure import structural_flags
from emotrans.results import Translation
from emotrans.text.language import base_language, detect_language
from emotrans.text.protection import without_protected
from emotrans.text.script import to_simplified

Pair = tuple[str, str]
_LIKELY_MISREAD = 0.6  # at a lower risk, slang that seems lost is mostly there in words that we do not list


class Checker:
    """Scores the risk that translations damage the emotion, and with `fix` repairs what is safe to."""

    def __init__(
        self,
        source: str = AUTO,
        target: str = AUTO,
        *,
        fix: bool = False,
        glossary: str | Path | None = None,
        profanity: Profanity = "keep",
        classifier: str | Path | None = None,
        notify: Callable[[str], None] | None = None,
    ) -> None:
        self.source = code_or_auto(source)
        self.target = code_or_auto(target)
        self.fix = fix
        self._glossary = load_glossary(glossary)
        self._profanity = profanity
        self._classifier = Path(classifier) if classifier else None
        self._notify = notify or (lambda notice: None)
        self._known: dict[Pair, Knowledge] = {}
        self._loading = Lock()

    def check(self, source_text: str, translation: str) -> Translation:
        """Check one translation."""
        return next(self.check_many([(source_text, translation)]))

    def check_many(
        self,
        pairs: Iterable[Pair],
        *,
        source: str | None = None,
        target: str | None = None,
        progress: Progress | None = None,
    ) -> Iterator[Translation]:
        """Check a stream of (source, translation) pairs: lazily, in order and in bounded memory."""
        named = code_or_auto(source or self.source), code_or_auto(target or self.target)
        pending = batches(pairs, lambda pair: checked_length(pair[0]) + checked_length(pair[1]))
        jobs = with_language(pending, lambda batch: _languages(batch, *named))
        return run_batches(lambda job: self._run(*job), jobs, progress)

    def _run(self, pairs: list[Pair], languages: Pair | None) -> list[Translation]:
        knowledge = self._knowledge(languages or ("zh", "en"))
        emotions = knowledge.source_emotions([source for source, _ in pairs])
        results = [Translation(*pair, None, emotion) for pair, emotion in zip(pairs, emotions, strict=True)]
        if not (self.fix and knowledge.target == "en"):
            return _checked(results, knowledge)
        results = _checked([_repaired(result, knowledge) for result in results], knowledge)
        suspect = [index for index, result in enumerate(results) if (result.risk or 0.0) >= _LIKELY_MISREAD]
        evidence = filter(None, gather([results[index] for index in suspect], knowledge))
        fixed = _checked([restated(known, soften=knowledge.soften) for known in evidence], knowledge)
        for index, result in zip(suspect, fixed, strict=True):
            results[index] = result
        return results

    def _knowledge(self, languages: Pair) -> Knowledge:
        with self._loading:
            if languages not in self._known:
                known = Knowledge.load(*languages, self._glossary, self._classifier, self._profanity)
                if not known.scores_risk:
                    self._notify(
                        f"{'-'.join(languages)} gets structural checks only: risk is scored for zh and en"
                    )
                self._known[languages] = known
            return self._known[languages]


def _languages(pairs: list[Pair], source: str, target: str) -> Pair | None:
    found_source = (
        detect_language("\n".join(pair[0] for pair in pairs)) if source == AUTO else base_language(source)
    )
    if found_source is None:
        return None
    found_target = (
        detect_language("\n".join(pair[1] for pair in pairs)) if target == AUTO else base_language(target)
    )
    if (
        found_target in (None, found_source) and target == AUTO
    ):  # empty or untranslated, as the flags will say
        found_target = "zh" if found_source == "en" else "en"
    return found_source, str(found_target)


def _checked(results: list[Translation], knowledge: Knowledge) -> list[Translation]:
    return assess(
        [replace(result, flags=structural_flags(result, knowledge)) for result in results], knowledge
    )


def _repaired(result: Translation, knowledge: Knowledge) -> Translation:
    source = to_simplified(without_protected(result.source))
    text, edits = repair(source, knowledge.cues(source), result.text, knowledge)
    return replace(result, text=text, edits=tuple(edits))
