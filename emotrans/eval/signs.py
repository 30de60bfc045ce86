"""The signs of feeling in one text: what a judge reads in it, and what can be counted."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import regex

from emotrans.emphasis.wording import is_negated
from emotrans.eval.emotion_words import LANGUAGES, EmotionWord, emotion_words
from emotrans.results import Emotion
from emotrans.text.language import HAN
from emotrans.text.protection import Kind, blanked, find_protected
from emotrans.text.script import to_simplified

_MARKS = {
    "exclamation": regex.compile(r"[!！‼⁉]"),
    "repeated exclamation": regex.compile(r"[!！] ?[!！]|‼"),
    "disbelief": regex.compile(r"[?？] ?[?？!！]|[!！] ?[?？]|[⁉⁇⁈]"),
    "ellipsis": regex.compile(r"…|。。|\. ?\. ?\."),
    "tilde": regex.compile(r"[~～〜](?!\d)"),
}
_CLAUSE = regex.compile(r"\p{Han}+")


@dataclass(frozen=True, slots=True)
class Signs:
    """`words` is the text in simplified script, with spaces in place of links, tags and emoji."""

    words: str
    language: str
    emotion: Emotion | None
    emoji: Counter[str]
    marks: frozenset[str]
    negations: int | None
    emotion_words: tuple[EmotionWord, ...]

    @classmethod
    def of(cls, text: str, language: str, emotion: Emotion | None) -> Self:
        spans = find_protected(text)
        words = blanked(text, spans)
        words = to_simplified(words) if language == "zh" else words
        faces = (text[span.start : span.end] for span in spans if span.kind is Kind.DECORATION)
        # Codes such as [泪] are left out, since translators may put them into words.
        emoji = Counter("".join(face.split()).replace("\ufe0f", "") for face in faces if not HAN.search(face))
        marks = frozenset(name for name, pattern in _MARKS.items() if pattern.search(words))
        if language not in LANGUAGES:
            return cls(words, language, emotion, emoji, marks, None, ())
        return cls(
            words,
            language,
            emotion,
            emoji,
            marks,
            _negations(words, language),
            emotion_words(words, language),
        )

    @property
    def compact(self) -> str:
        """The words with single spaces, for comparing lengths."""
        return " ".join(self.words.split())

    @property
    def has_words(self) -> bool:
        return any(character.isalnum() for character in self.words)


def _negations(words: str, language: str) -> int:
    """Count the negated clauses of Chinese, or the negating words of English."""
    if language == "zh":
        return sum(is_negated(clause, language) for clause in _CLAUSE.findall(words))
    return sum(map(_negates, words.split()))


@lru_cache(maxsize=1 << 15)
def _negates(english_word: str) -> bool:
    return is_negated(english_word, "en")
