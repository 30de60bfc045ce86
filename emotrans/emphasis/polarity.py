"""Noticing that a segment's translation lost its polarity, and choosing one that has it."""

from collections.abc import Sequence
from itertools import islice
from operator import le

from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import lost_cues
from emotrans.emphasis.selection import Candidate, Passage, Ranking

# Valences run from -1 to 1; the product of the source's and the translation's says how well they agree.
_CLEAR = 0.5
_AGREEING = 0.15
_AGREEMENT_WEIGHT = 15.0  # against the selector's merits


def lost_polarities(
    passages: Sequence[Passage], chosen: Sequence[Candidate], knowledge: Knowledge
) -> dict[int, float]:
    """Return, by index, the valence of each clearly polar passage whose translation is flat or opposite.

    Each segment is read alone: the whole text would pull the praise in a mixed review toward the complaint.
    """
    if not (knowledge.source_tagger and knowledge.target_tagger):
        return {}
    emotional = [
        index
        for index, (passage, candidate) in enumerate(zip(passages, chosen, strict=True))
        if passage.is_emotional and not _is_vouched_for(passage, candidate, knowledge)
    ]
    felt = knowledge.source_tagger.tag([passages[index].text for index in emotional], keywords=False)
    polar = {i: e.valence for i, e in zip(emotional, felt, strict=True) if abs(e.valence) > _CLEAR}
    heard = knowledge.target_emotions([chosen[index].draft.text for index in polar])
    return {
        index: valence
        for (index, valence), emotion in zip(polar.items(), heard, strict=True)
        if emotion and valence * emotion.valence < _AGREEING
    }


def no_less_faithful(passage: Passage, ranking: Ranking, knowledge: Knowledge) -> Ranking:
    """Drop the candidates that lose a cue or a negation which the first keeps: those sway a classifier."""
    faults = [_faults(passage, candidate, knowledge) for candidate, _ in ranking]
    return [item for item, own in zip(ranking, faults, strict=True) if all(map(le, own, faults[0]))]


def most_alike(
    valences: Sequence[float], rankings: Sequence[Ranking], knowledge: Knowledge
) -> list[Candidate]:
    """Return the best candidate of each ranking, once agreement with the source's valence counts too."""
    heard = iter(knowledge.target_emotions([c.draft.text for ranking in rankings for c, _ in ranking]))
    chosen: list[Candidate] = []
    for valence, ranking in zip(valences, rankings, strict=True):
        merits = [
            merit + _AGREEMENT_WEIGHT * valence * (emotion.valence if emotion else 0.0)
            for (_, merit), emotion in zip(ranking, islice(heard, len(ranking)), strict=True)
        ]
        chosen.append(ranking[merits.index(max(merits))][0])
    return chosen


def _faults(passage: Passage, candidate: Candidate, knowledge: Knowledge) -> tuple[int, int]:
    """Count the lost cues, and the negations added or dropped."""
    text = candidate.draft.text
    return len(lost_cues(passage.cues, text)), knowledge.negation_gap(passage.text, text)


def _is_vouched_for(passage: Passage, candidate: Candidate, knowledge: Knowledge) -> bool:
    """The lexicon is surer than the classifier, which takes "I'm speechless" for praise."""
    has_feeling = any(cue.entry.emotion != "neutral" for cue in passage.cues)
    return has_feeling and not any(_faults(passage, candidate, knowledge))
