"""What is known about a finished translation: the input to its risk and its faults."""

from collections.abc import Sequence
from dataclasses import dataclass

from emotrans.emphasis.dictionary import Expectation, Word
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import Cue, built_in, lost_cues
from emotrans.emphasis.wording import stems
from emotrans.results import Emotion, Translation
from emotrans.text.protection import without_protected
from emotrans.text.script import to_simplified

_PLAIN_RENDERING = 0.06  # a dictionary stem this likely counts as saying the word


@dataclass(frozen=True, slots=True)
class Side:
    """One of the two texts, with spaces for its protected spans, and its emotion."""

    words: str
    emotion: Emotion


@dataclass(frozen=True, slots=True)
class Evidence:
    """A Chinese and an English text that should feel the same. Cues and words are those of the Chinese."""

    result: Translation
    chinese: Side
    english: Side
    from_chinese: bool
    cues: list[Cue]
    lost: list[Cue]
    literal: dict[Cue, str]
    expectation: Expectation
    said: frozenset[str]

    @property
    def unanswered(self) -> list[Word]:
        """The Chinese words of which the English holds no known rendering."""
        return [word for word in self.expectation.words if self.said.isdisjoint(word.stems)]


def gather(results: Sequence[Translation], knowledge: Knowledge) -> list[Evidence | None]:
    """Collect the evidence on each result; None for any pair but Chinese and English."""
    if not knowledge.scores_risk:
        return [None] * len(results)
    felt = knowledge.target_emotions([result.text for result in results])
    return [
        _evidence(result, result.emotion, emotion, knowledge) if result.emotion and emotion else None
        for result, emotion in zip(results, felt, strict=True)
    ]


def _evidence(result: Translation, source: Emotion, target: Emotion, knowledge: Knowledge) -> Evidence:
    from_chinese = knowledge.source == "zh"
    sides = [
        Side(to_simplified(without_protected(text)), e)
        for text, e in ((result.source, source), (result.text, target))
    ]
    chinese, english = sides if from_chinese else reversed(sides)
    cues = knowledge.cues(chinese.words) if from_chinese else built_in("zh", "en").find(chinese.words)
    expectation, said = Expectation.of(chinese.words, cues), frozenset(stems(english.words))
    lost = [cue for cue in lost_cues(cues, english.words) if not _plainly_said(cue, expectation, said)]
    literal = {cue: found[0][0] for cue in cues if (found := cue.entry.mistranslation_in(english.words))}
    return Evidence(result, chinese, english, from_chinese, cues, lost, literal, expectation, said)


def _plainly_said(cue: Cue, expectation: Expectation, said: frozenset[str]) -> bool:
    """The lexicon lists a few renderings; for an ordinary word the dictionary knows more."""
    if cue.entry.literals or cue.entry.required:
        return False
    inside = (word for word in expectation.words if cue.start <= word.start and word.end <= cue.end)
    return any(
        word.stems.get(stem, 0) >= _PLAIN_RENDERING
        for word in inside
        if word.end - word.start > 1
        for stem in said
    )
