"""Choosing among a segment's candidate translations."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from emotrans.emphasis.comparison import emotion_overlap, length_ratio
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import Cue
from emotrans.emphasis.profanity import is_profane, swears
from emotrans.emphasis.rewriting import Rewrite
from emotrans.emphasis.weights import load_weights, weigh
from emotrans.emphasis.wording import is_negated, stems
from emotrans.results import Emotion
from emotrans.translators.decoding import Draft
from emotrans.translators.guards import severity

Features = dict[str, float]
_FINALISTS = 4  # the classifier, which is the costly judge, reads only these


@dataclass(frozen=True, slots=True)
class Passage:
    """A segment's text with its cues, and the feeling of the whole text that it is part of."""

    text: str
    cues: tuple[Cue, ...]
    emotion: Emotion | None
    has_keywords: bool


@dataclass(frozen=True, slots=True)
class Candidate:
    """A draft, and the form of the source from which it was decoded."""

    draft: Draft
    rewrite: Rewrite


def select(
    passages: Sequence[Passage], pools: Sequence[Sequence[Candidate]], knowledge: Knowledge
) -> list[Candidate]:
    """Return the best candidate of each pool. One that fails a guard never beats one that passes."""
    weights = load_weights("selector")
    shortlists = [
        _shortlist(passage, pool, knowledge, weights) for passage, pool in zip(passages, pools, strict=True)
    ]
    texts = list({c.draft.text: None for shortlist in shortlists if len(shortlist) > 1 for c, _ in shortlist})
    felt = dict(zip(texts, knowledge.target_emotions(texts), strict=True))
    chosen: list[Candidate] = []
    for passage, shortlist in zip(passages, shortlists, strict=True):
        merits = [
            merit + weigh(feeling_features(passage.emotion, felt.get(candidate.draft.text)), weights)
            for candidate, merit in shortlist
        ]
        chosen.append(shortlist[merits.index(max(merits))][0])
    return chosen


def soundest(pool: Sequence[Candidate]) -> list[Candidate]:
    """Return the least faulty candidates, each text once with its best score."""
    least = min(severity(candidate.draft.flags) for candidate in pool)
    best_last = sorted((c for c in pool if severity(c.draft.flags) == least), key=lambda c: c.draft.score)
    return list({candidate.draft.text: candidate for candidate in best_last}.values())


def wording_features(passage: Passage, pool: Sequence[Candidate], knowledge: Knowledge) -> list[Features]:
    """Describe each candidate by its words."""
    votes = Counter(stem for candidate in pool for stem in set(stems(candidate.draft.text)))
    sworn = knowledge.source != "zh" or swears(passage.text, passage.cues)
    comparable = {knowledge.source, knowledge.target} == {"zh", "en"}
    negated = is_negated(passage.text, knowledge.source)
    described: list[Features] = []
    for candidate in pool:
        text = candidate.draft.text
        ratio = length_ratio(passage.text, text)
        features = {
            "score": candidate.draft.score,
            "consensus": _consensus(set(stems(text)), votes, len(pool)),
            "short": max(0.0, -ratio),
            "long": max(0.0, ratio),
            "coverage": sum(cue.entry.strength / 2 for cue in passage.cues if cue.entry.is_carried_by(text)),
            "literal": sum(1.0 for cue in passage.cues if cue.entry.literal_in(text)),
            "negation": float(comparable and negated != is_negated(text, knowledge.target)),
            "profanity": float(not sworn and is_profane(text)),
            candidate.rewrite.kind: 1.0,
        }
        described.append(features)
    return described


def feeling_features(source: Emotion | None, candidate: Emotion | None) -> Features:
    """Describe a candidate by how the classifier reads it."""
    if source is None or candidate is None:
        return {}
    return {
        "valence": source.valence * candidate.valence,
        "emotion": emotion_overlap(source, candidate),
        "intensity": abs(source.intensity - candidate.intensity),
    }


def _shortlist(
    passage: Passage, pool: Sequence[Candidate], knowledge: Knowledge, weights: Mapping[str, float]
) -> list[tuple[Candidate, float]]:
    sound = soundest(pool)
    merits = [weigh(features, weights) for features in wording_features(passage, sound, knowledge)]
    return sorted(zip(sound, merits, strict=True), key=lambda item: -item[1])[:_FINALISTS]


def _consensus(words: set[str], votes: Counter[str], voters: int) -> float:
    """Return the overlap with the average candidate. A hallucination, however fluent, stands alone."""
    shared = sum(votes[word] for word in words) / voters
    return 2 * shared / max(1.0, len(words) + votes.total() / voters)
