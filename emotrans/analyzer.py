"""The analyser of the public API."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from emotrans.batching import Progress, batches, checked_length, run_batches
from emotrans.classifiers.aspects import load_aspect_tagger
from emotrans.classifiers.tagger import load_tagger
from emotrans.detection import AUTO, code_or_auto, with_language
from emotrans.errors import LanguageError
from emotrans.results import Emotion
from emotrans.text.language import base_language, detect_language


class Analyzer:
    """Tags polarity, emotion, intensity and key words. One instance may serve many threads."""

    def __init__(self, language: str = AUTO, *, classifier: str | Path | None = None) -> None:
        self.language = code_or_auto(language)
        self._classifier = Path(classifier) if classifier else None

    def analyze(self, text: str, *, language: str | None = None, aspect: str | None = None) -> Emotion:
        """Tag one text. With `aspect`, the polarity is that toward the phrase."""
        return next(self.analyze_many([text], language=language, aspect=aspect))

    def analyze_many(
        self,
        texts: Iterable[str],
        *,
        language: str | None = None,
        aspect: str | None = None,
        progress: Progress | None = None,
    ) -> Iterator[Emotion]:
        """Tag a stream of texts in one language: lazily, in order and in bounded memory."""
        named = code_or_auto(language or self.language)
        pending = with_language(
            batches(texts, checked_length),
            lambda batch: named if named != AUTO else detect_language("\n".join(batch)),
        )
        return run_batches(lambda job: self._tag(*job, aspect), pending, progress)

    def _tag(self, texts: list[str], language: str | None, aspect: str | None) -> list[Emotion]:
        code = base_language(language or "zh")  # wordless text may still hold emoji and [泪] codes
        if aspect is None and (tagger := load_tagger(code, self._classifier)):
            return tagger.tag(texts)
        if aspect is not None and (aspect_tagger := load_aspect_tagger(code, self._classifier)):
            return aspect_tagger.tag(texts, aspect)
        if self._classifier:
            raise LanguageError(f"the classifier in {self._classifier} does not read {code}; name another")
        raise LanguageError(
            f"there is no classifier for {code}, only for zh and en; if the language is wrong name it, "
            "or train one with `emotrans train classifier`"
        )
