"""Which English words a Chinese text leads one to expect: a check that no fluent invention can sway."""

from collections.abc import Container, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

import regex

from emotrans.emphasis.lexicon import Cue, feeling_stems
from emotrans.emphasis.wording import stems

TABLE = Path(__file__).with_name("fitted") / "dictionary.tsv"
LONGEST_WORD = 4
_HAN_RUN = regex.compile(r"\p{Han}+")


@dataclass(frozen=True, slots=True)
class Word:
    """A Chinese word in a text, and for each English stem the chance that a translation renders it so."""

    start: int
    end: int
    stems: Mapping[str, float]

    @property
    def weight(self) -> float:
        """How surely a good translation holds one of the stems; low for particles and unknown words."""
        return min(1.0, sum(self.stems.values()))

    def without(self, unwanted: Set[str]) -> "Word":
        """Return the word with fewer stems."""
        return Word(
            self.start, self.end, {s: chance for s, chance in self.stems.items() if s not in unwanted}
        )


@dataclass(frozen=True, slots=True)
class Expectation:
    """What a source text leads one to expect of its translation."""

    words: Sequence[Word]
    chances: Mapping[str, float]

    @classmethod
    def of(cls, text: str, cues: Sequence[Cue]) -> Self:
        """Look up a simplified Chinese text. Its cues allow all their renderings, and no literal reading."""
        renderings = (english for cue in cues for english in cue.entry.renderings + cue.entry.profane)
        chances = {stem: 0.0 for english in renderings for stem in stems(english)}
        misreadings = {
            index: {stem for wrong, _ in cue.entry.literals for stem in stems(wrong)} - chances.keys()
            for cue in cues
            if cue.entry.literals
            for index in range(cue.start, cue.end)
        }
        words = [
            word.without(misreadings[word.start]) if word.start in misreadings else word
            for word in words_of(text)
        ]
        for word in words:
            for stem, chance in word.stems.items():
                chances[stem] = min(1.0, chances.get(stem, 0.0) + chance)
        return cls(words, chances)

    def features(self, said: Set[str]) -> dict[str, float]:
        """Describe a translation, given its stems, by how far the source accounts for them."""
        felt = said & feeling_stems()
        return {
            "expected": sum(self.chances.get(stem, 0.0) for stem in said),
            "unexpected": len(said - self.chances.keys()),
            "covered": sum(word.weight for word in self.words if not said.isdisjoint(word.stems)),
            "expected_feeling": sum(self.chances.get(stem, 0.0) for stem in felt),
            "allowed_feeling": len(felt & self.chances.keys()),
            "invented_feeling": len(felt - self.chances.keys()),
        }


def words_of(text: str) -> list[Word]:
    """Return the words of a simplified Chinese text."""
    return [Word(start, end, _stems_of(text[start:end])) for start, end in longest_words(text, _rows())]


def longest_words(text: str, known: Container[str]) -> Iterator[tuple[int, int]]:
    """Cut the Han characters of a text into known words, taking the longest first from the right."""
    for run in _HAN_RUN.finditer(text):
        end, found = run.end(), []
        while end > run.start():
            start = max(run.start(), end - LONGEST_WORD)
            while start < end - 1 and text[start:end] not in known:
                start += 1
            found.append((start, end))
            end = start
        yield from reversed(found)


@cache
def _rows() -> dict[str, str]:
    """Rows are parsed on first use, which keeps the start of a short job quick."""
    cells = TABLE.read_text("utf-8").replace("\t", "\n").splitlines()
    return dict(zip(cells[::2], cells[1::2], strict=True))


@lru_cache(maxsize=20_000)
def _stems_of(word: str) -> Mapping[str, float]:
    cells = _rows().get(word, "").split()
    return {stem: int(percent) / 100 for stem, percent in zip(cells[::2], cells[1::2], strict=True)}
