"""Emotion-word F1: whether a translation uses the emotional words that its reference uses.

The English words are VADER's (Hutto and Gilbert, 2014; MIT), which take no part in translating.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from Stemmer import Stemmer

from emotrans.emphasis.lexicon import VALENCE, built_in
from emotrans.errors import LanguageError
from emotrans.eval.statistics import Tally, ratio_of
from emotrans.text.script import to_simplified

LANGUAGES = ("en", "zh")
_MOSTLY_PLAIN = frozenset({"no", "like", "yes", "yeah", "ok", "okay", "please"})
_ENGLISH_WORD = re.compile(r"[A-Za-z]+")


class EmotionWord(NamedTuple):
    """`stem` is the same for all forms of a word; `valence` runs from -4 to 4."""

    stem: str
    valence: float
    start: int
    end: int


@cache
def _english() -> dict[str, tuple[str, float]]:
    """The table holds VADER's alphabetic words with a valence of ±1.2 or beyond."""
    lines = files(__package__).joinpath("data", "vader.tsv").read_text("utf-8").splitlines()[1:]
    stem = Stemmer("porter").stemWord
    rows = (line.split("\t") for line in lines)
    return {word: (stem(word), float(valence)) for word, valence in rows if word not in _MOSTLY_PLAIN}


def emotion_words(text: str, language: str) -> tuple[EmotionWord, ...]:
    """Return the emotional words of an English or Chinese text."""
    if language == "en":
        known, words = _english(), _ENGLISH_WORD.finditer(text)
        return tuple(
            EmotionWord(*found, *word.span()) for word in words if (found := known.get(word[0].lower()))
        )
    if language != "zh":
        raise LanguageError(f"there is no list of emotion words for {language}, only for en and zh")
    return tuple(
        EmotionWord(
            cue.entry.terms[0], VALENCE.get(cue.entry.emotion, 0) * cue.entry.strength, cue.start, cue.end
        )
        for cue in built_in("zh", "en").find(to_simplified(text))
        if cue.entry.emotion != "neutral"
    )


def emotion_word_f1(
    translations: Sequence[str], references: Sequence[Sequence[str]], language: str = "en"
) -> Tally:
    """Tally the micro-F1 of the bags of emotion words; `.score` is the result.

    `references` holds one list of texts for each reference, as in sacreBLEU. A segment's closest one counts.
    """
    return ratio_of(
        best_overlap(
            emotion_words(text, language), [emotion_words(one, language) for one in given if one.strip()]
        )
        for text, *given in zip(translations, *references, strict=True)
    )


def best_overlap(used: Sequence[EmotionWord], references: Sequence[Sequence[EmotionWord]]) -> tuple[int, int]:
    """Return twice the number of shared words, and that of all words, for the closest reference."""
    mine, *theirs = (Counter(word.stem for word in words) for words in (used, *references))
    overlaps = ((2 * (mine & wanted).total(), mine.total() + wanted.total()) for wanted in theirs)
    return max(overlaps, key=_segment_f1, default=(0, 0))


def _segment_f1(overlap: tuple[int, int]) -> float:
    return overlap[0] / overlap[1] if overlap[1] else 1.0
