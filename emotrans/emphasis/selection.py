"""Choosing among a segment's candidate translations."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from emotrans.emphasis.comparison import emotion_overlap, length_ratio
from emotrans.emphasis.dictionary import Expectation
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import Cue
from emotrans.emphasis.profanity import is_profane, swears
from emotrans.emphasis.rewriting import Rewrite
from emotrans.emphasis.weights import load_weights, weigh
from emotrans.emphasis.wording import is_negated, says_any, stems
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
    keywords: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A draft, and the form of the source from which it was decoded."""

    draft: Draft
    rewrite: Rewrite


def select(
    passages: Sequence[Passage], pools: Sequence[Sequence[Candidate]], knowledge: Knowledge
) -> list[Candidate]:
    """Return the best candidate of each pool. One that fails a guard never beats one that passes."""
    weights = load_weights("selector-zh-en" if knowledge.has_dictionary else "selector")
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
    bags = [set(stems(candidate.draft.text)) for candidate in pool]
    votes = Counter(stem for bag in bags for stem in bag)
    sworn = knowledge.source != "zh" or swears(passage.text, passage.cues)
    comparable = {knowledge.source, knowledge.target} == {"zh", "en"}
    negated = comparable and is_negated(passage.text, knowledge.source)
    expected = Expectation.of(passage.text, passage.cues) if knowledge.has_dictionary else None
    described: list[Features] = []
    for candidate, bag in zip(pool, bags, strict=True):
        text = candidate.draft.text
        ratio = length_ratio(passage.text, text)
        features = {
            "score": candidate.draft.score,
            "consensus": _consensus(bag, votes, len(pool)),
            "short": max(0.0, -ratio),
            "long": max(0.0, ratio),
            "negation": float(comparable and negated != is_negated(text, knowledge.target)),
            "profanity": float(not sworn and is_profane(text)),
            candidate.rewrite.kind: 1.0,
        }
        described.append(
            features
            | _cue_features(passage.cues, text, knowledge)
            | (expected.features(bag) if expected else {})
        )
    return described


def _cue_features(cues: Sequence[Cue], text: str, knowledge: Knowledge) -> Features:
    entries = [cue.entry for cue in cues]
    return {
        "carried": sum(entry.strength / 2 for entry in entries if entry.is_carried_by(text)),
        "preferred": sum(
            says_any(text, [entry.rendering(soften=knowledge.soften)])
            for entry in entries
            if not entry.guessed
        ),
        "literal": sum(entry.literal_in(text) is not None for entry in entries),
    }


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
