"""The chance that a translation damages the emotion, and the source spans at fault."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from emotrans.emphasis.comparison import is_flipped
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import Cue
from emotrans.emphasis.weights import load_weights, weigh
from emotrans.results import Emotion, Fault, Translation
from emotrans.text.protection import without_protected
from emotrans.text.script import to_simplified
from emotrans.translators.guards import severity


@dataclass(frozen=True, slots=True)
class Evidence:
    """What is known about one source and its translation."""

    result: Translation
    source_emotion: Emotion
    target_emotion: Emotion
    cues: list[Cue]
    lost: list[Cue]
    literal: list[tuple[Cue, str]]


def assess(results: Sequence[Translation], knowledge: Knowledge) -> list[Translation]:
    """Add risk, faults and their flags to results whose source emotion is known."""
    assessed: list[Translation] = []
    for result, evidence in zip(results, gather(results, knowledge), strict=True):
        if evidence is None:
            assessed.append(result)
            continue
        logit = weigh(risk_features(evidence), load_weights("risk"))
        risk = 1 / (1 + math.exp(-logit)) if without_protected(result.source).strip() else 0.0
        found = _faults(evidence)
        flags = tuple(dict.fromkeys([*result.flags, *(flag for flag, _ in found)]))
        assessed.append(
            replace(result, risk=round(risk, 4), flags=flags, faults=tuple(fault for _, fault in found))
        )
    return assessed


def gather(results: Sequence[Translation], knowledge: Knowledge) -> list[Evidence | None]:
    """Collect the evidence on each result; None where a language has no classifier."""
    gathered: list[Evidence | None] = []
    for result, felt in zip(
        results, knowledge.target_emotions([result.text for result in results]), strict=True
    ):
        if result.emotion is None or felt is None:
            gathered.append(None)
            continue
        cues = knowledge.cues(to_simplified(without_protected(result.source)))
        lost = [cue for cue in cues if not cue.entry.is_carried_by(result.text)]
        literal = [(cue, found[0][0]) for cue in cues if (found := cue.entry.literal_in(result.text))]
        gathered.append(Evidence(result, result.emotion, felt, cues, lost, literal))
    return gathered


def risk_features(evidence: Evidence) -> dict[str, float]:
    """Describe a translation for the risk model."""
    return {
        "bias": 1.0,
        "lost": math.log1p(len(evidence.lost)),
        "literal": math.log1p(len(evidence.literal)),
        "valence_gap": abs(evidence.source_emotion.valence - evidence.target_emotion.valence),
        "fault": severity(evidence.result.flags),
    }


def _faults(evidence: Evidence) -> list[tuple[str, Fault]]:
    source = evidence.result.source

    def fault(cue: Cue, reason: str) -> Fault:
        return Fault(source[cue.start : cue.end], cue.start, cue.end, reason)

    literal = dict(evidence.literal)
    found = [
        ("literal-slang", fault(cue, f'read literally as "{words}"; it means "{cue.entry.renderings[0]}"'))
        for cue, words in literal.items()
    ]
    found += [
        ("keyword-lost", fault(cue, f'nothing says "{cue.entry.renderings[0]}"'))
        for cue in evidence.lost
        if cue not in literal and cue.entry.emotion != "neutral" and cue.entry.strength > 1
    ]
    if is_flipped(evidence.source_emotion, evidence.target_emotion):
        reason = f"the source is {evidence.source_emotion.polarity} and the translation is not"
        found.append(("polarity-flip", Fault(source, 0, len(source), reason)))
    return found
