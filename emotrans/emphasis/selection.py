"""Choosing among a segment's candidate translations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from emotrans.emphasis.comparison import length_ratio
from emotrans.emphasis.dictionary import Expectation
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import Cue
from emotrans.emphasis.profanity import is_profane, swears
from emotrans.emphasis.rewriting import Rewrite
from emotrans.emphasis.weights import load_weights, weigh
from emotrans.emphasis.wording import degree_words, says_any, stems
from emotrans.translators.decoding import Draft
from emotrans.translators.guards import severity

Features = dict[str, float]
_LEAST_COVERED = 0.7


@dataclass(frozen=True, slots=True)
class Passage:
    """A segment's text with its cues and key words."""

    text: str
    cues: tuple[Cue, ...]
    keywords: tuple[str, ...]

    @property
    def is_emotional(self) -> bool:
        """Whether the lexicon or the classifier found something to keep."""
        return bool(self.cues or self.keywords)

    @property
    def terms(self) -> list[Cue]:
        """The cues from the user's glossary."""
        return [cue for cue in self.cues if cue.entry.required]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A draft, and the form of the source from which it was decoded."""

    draft: Draft
    rewrite: Rewrite


Ranking = list[tuple[Candidate, float]]


def rank(passage: Passage, pool: Sequence[Candidate], knowledge: Knowledge) -> Ranking:
    """Return a pool's acceptable candidates with their merits, best first."""
    sound = soundest(pool)
    if len(sound) == 1:
        return [(sound[0], 0.0)]
    weights = load_weights("selector-zh-en" if knowledge.has_dictionary else "selector")
    described = list(zip(sound, wording_features(passage, sound, knowledge), strict=True))
    # No key word makes up for leaving out much of what another candidate shows the source to say.
    enough = _LEAST_COVERED * max(features.get("covered", 0.0) for _, features in described) - 0.3
    faithful = [
        (c, weigh(features, weights)) for c, features in described if features.get("covered", 0.0) >= enough
    ]
    return sorted(faithful, key=lambda item: -item[1])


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
            "negation": knowledge.negation_gap(passage.text, text),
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


def _consensus(words: set[str], votes: Counter[str], voters: int) -> float:
    """Return the overlap with the average candidate. A hallucination, however fluent, stands alone."""
    shared = sum(votes[word] for word in words) / voters
    return 2 * shared / max(1.0, len(words) + votes.total() / voters)
