"""Choosing among a segment's candidate translations."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from emotrans.emphasis.comparison import emotion_overlap, length_ratio
from emotrans.emphasis.dictionary import Expectation
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import Cue
from emotrans.emphasis.profanity import is_profane, swears
from emotrans.emphasis.rewriting import Rewrite
from emotrans.emphasis.weights import load_weights, weigh
from emotrans.emphasis.wording import degree_words, is_negated, says_any, stems
from emotrans.translators.decoding import Draft
from emotrans.translators.guards import severity

Features = dict[str, float]
_LEAST_COVERED = 0.7
_FINALISTS = 4  # the classifier, which is the costly judge, reads only these
_WITHIN_REACH = 3.0  # and it seldom makes up a larger lead


@dataclass(frozen=True, slots=True)
class Passage:
    """A segment's text with its cues and key words."""

    text: str
    cues: tuple[Cue, ...]
    keywords: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A draft, and the form of the source from which it was decoded."""

    draft: Draft
    rewrite: Rewrite


def select(
    passages: Sequence[Passage],
    pools: Sequence[Sequence[Candidate]],
    knowledge: Knowledge,
    trust: float = 1.0,
) -> list[Candidate]:
    """Return the best candidate of each pool. `trust` multiplies the weight of the model's own score."""
    weights = dict(load_weights("selector-zh-en" if knowledge.has_dictionary else "selector"))
    weights["score"] *= trust
    shortlists = [
        _shortlist(passage, pool, knowledge, weights) for passage, pool in zip(passages, pools, strict=True)
    ]
    contested = [index for index, shortlist in enumerate(shortlists) if len(shortlist) > 1]
    finalists = [[candidate for candidate, _ in shortlists[index]] for index in contested]
    feelings = feeling_features([passages[index] for index in contested], finalists, knowledge)
    chosen = [shortlist[0][0] for shortlist in shortlists]
    for index, described in zip(contested, feelings, strict=True):
        ranked = zip(shortlists[index], described, strict=True)
        chosen[index] = max(ranked, key=lambda item: item[0][1] + weigh(item[1], weights))[0][0]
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
    degrees = degree_words(passage.text)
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
            "overstated": comparable * max(0, degree_words(text) - degrees),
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


def feeling_features(
    passages: Sequence[Passage], pools: Sequence[Sequence[Candidate]], knowledge: Knowledge
) -> list[list[Features]]:
    """Describe each candidate by how the classifiers read it and its own segment.

    The whole text's emotion would pull the praise in a mixed review toward the complaint.
    """
    if not (knowledge.source_tagger and knowledge.target_tagger):
        return [[{} for _ in pool] for pool in pools]
    sources = knowledge.source_tagger.tag([passage.text for passage in passages], keywords=False)
    felt = iter(knowledge.target_tagger.tag([c.draft.text for pool in pools for c in pool], keywords=False))
    return [
        [
            {"valence": source.valence * heard.valence, "emotion": emotion_overlap(source, heard)}
            for heard in islice(felt, len(pool))
        ]
        for source, pool in zip(sources, pools, strict=True)
    ]


def _shortlist(
    passage: Passage, pool: Sequence[Candidate], knowledge: Knowledge, weights: Mapping[str, float]
) -> list[tuple[Candidate, float]]:
    sound = soundest(pool)
    described = list(zip(sound, wording_features(passage, sound, knowledge), strict=True))
    # No key word makes up for leaving out much of what another candidate shows the source to say.
    enough = _LEAST_COVERED * max(features.get("covered", 0.0) for _, features in described) - 0.3
    faithful = [
        (c, weigh(features, weights)) for c, features in described if features.get("covered", 0.0) >= enough
    ]
    ranked = sorted(faithful, key=lambda item: -item[1])[:_FINALISTS]
    return [item for item in ranked if item[1] > ranked[0][1] - _WITHIN_REACH]


def _consensus(words: set[str], votes: Counter[str], voters: int) -> float:
    """Return the overlap with the average candidate. A hallucination, however fluent, stands alone."""
    shared = sum(votes[word] for word in words) / voters
    return 2 * shared / max(1.0, len(words) + votes.total() / voters)
