"""Cues for a pair that has no lexicon: the model's own translation of each key word, taken alone."""

from collections.abc import Sequence
from dataclasses import replace

from emotrans.emphasis.lexicon import Cue, Entry
from emotrans.emphasis.selection import Passage
from emotrans.text.segments import STAND_IN, split_ending
from emotrans.translators.decoding import GREEDY, Decoder

_REMEMBERED = 20_000


class Glosser:
    """Remembers the glosses, since the same few key words make up most of any text's."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._glosses: dict[str, str] = {}

    def with_cues(self, passages: Sequence[Passage]) -> list[Passage]:
        """Add a cue for each key word that the model can translate."""
        if len(self._glosses) > _REMEMBERED:
            self._glosses = {}
        glosses = self._glosses
        new = list({word.lower() for passage in passages for word in passage.keywords} - glosses.keys())
        for word, (draft, *_) in zip(new, self._decoder.candidates(new, GREEDY), strict=True):
            glosses[word] = "" if draft.flags or draft.text.lower() == word else _mid_sentence(draft.text)
        return [
            replace(passage, cues=_cues(passage, glosses), keywords=()) if passage.keywords else passage
            for passage in passages
        ]


def _mid_sentence(gloss: str) -> str:
    """Undo a model's habit of making a sentence of a phrase. A lone capital may be a German noun's."""
    words = split_ending(gloss)[0]
    return words[:1].lower() + words[1:] if " " in words else words


def _cues(passage: Passage, glosses: dict[str, str]) -> tuple[Cue, ...]:
    places = ((word, passage.text.find(word)) for word in passage.keywords if glosses[word.lower()])
    cues = list(passage.cues)
    for word, start in places:
        end = start + len(word)
        if (
            start >= 0
            and not STAND_IN.search(word)
            and all(end <= cue.start or cue.end <= start for cue in cues)
        ):
            cues.append(Cue(Entry((word,), (glosses[word.lower()],), guessed=True), word, start, end))
    return tuple(sorted(cues, key=lambda cue: cue.start))
