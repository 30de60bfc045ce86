"""Tags texts with polarity, emotion, intensity and key words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from emotrans.classifiers.card import read_card
from emotrans.classifiers.keywords import find_keywords
from emotrans.classifiers.runtime import Reading, Runtime
from emotrans.classifiers.verdict import judge
from emotrans.results import Emotion

SHIPPED = Path(__file__).parent / "shipped"
_TEXTS_AT_ONCE = 1024


class Tagger:
    """A classifier for one language. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        self._runtime = Runtime(folder)
        self.language: str = self._runtime.card.language
        self.name: str = self._runtime.card.name

    def tag(self, texts: Sequence[str], *, keywords: bool = True) -> list[Emotion]:
        """Return the emotion of each text, whatever its length. A neutral text has no key words."""
        emotions: list[Emotion] = []
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            some = texts[start : start + _TEXTS_AT_ONCE]
            readings = self._runtime.read([self._runtime.encode(text) for text in some])
            emotions += [self._emotion(*pair, keywords) for pair in zip(some, readings, strict=True)]
        return emotions

    def _emotion(self, text: str, readings: Sequence[Reading], keywords: bool) -> Emotion:
        emotion = judge(self._runtime.card, readings)
        if (
            not keywords
            or not readings
            or self._runtime.card.labels.get(emotion.label, "neutral") == "neutral"
        ):
            return emotion
        return replace(emotion, keywords=find_keywords(self._runtime, text, readings, emotion.label))


def folder_for(language: str, folder: Path | None, shipped_suffix: str = "") -> Path | None:
    """Return the user's folder if it is for this language, or without one the shipped folder, if any."""
    if folder is not None:
        return folder if read_card(folder).language == language else None
    return SHIPPED / f"{language}{shipped_suffix}" if language in ("zh", "en") else None


@lru_cache(maxsize=16)
def load_tagger(language: str, folder: Path | None = None) -> Tagger | None:
    """Return the tagger for a base language code, or None. Another language's model is never used."""
    found = folder_for(language, folder)
    return Tagger(found) if found else None
