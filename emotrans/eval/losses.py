"""The ways in which a translation loses feeling. Each loss is 0 for a faithful one, and grows from there."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from emotrans.emphasis.comparison import emotion_overlap, length_ratio
from emotrans.emphasis.lexicon import VALENCE, Cue, Entry
from emotrans.emphasis.wording import stems
from emotrans.eval.signs import Signs
from emotrans.results import LABELS, Emotion
from emotrans.text.clauses import width
from emotrans.translators.guards import find_faults

Losses = dict[str, float]
_BREAKDOWNS = frozenset({"copied-source", "too-long"})
_CLAUSE_WIDTH = 8
_GROWTH_FROM_CHINESE = 0.1  # the median `length_ratio` of professional translations of posts
_NEGATORS = frozenset({"not", "no", "never", "不", "没", "别"})


class Terms(NamedTuple):
    """The lexicon's terms in a source; those that a translation does not render; those it reads literally."""

    found: Sequence[Cue]
    lost: Sequence[Cue]
    literal: Sequence[Cue]


def losses_against_source(source: Signs, output: Signs, terms: Terms) -> Losses:
    """Return the losses that the words show without a reference."""
    clauses, entries = max(1, width(source.compact) / _CLAUSE_WIDTH), _entries(terms.found)
    growth = _GROWTH_FROM_CHINESE * ((source.language == "zh") - (output.language == "zh"))
    needed = {way: sum(one.strength for one in entries if VALENCE.get(one.emotion) == way) for way in (-1, 1)}
    return {
        "lost_terms": _strength(terms.lost),
        "lost_slang": _lost_slang(terms),
        "literal_slang": _strength(terms.literal),
        "weaker_words": _weakening(needed, output),
        # In a long text most differences come from rephrasing.
        "negation": math.log1p(
            (_negations_beyond(source, output) + _negations_beyond(output, source)) / clauses
        ),
        # Short texts vary most in length.
        "omission": _shortfall(source, output, growth) * clauses / (clauses + 1),
        "marks": math.log1p(len(source.marks - output.marks) + len(source.emoji - output.emoji)),
        "breakdown": len(_breakdowns(source, output)),
    }


def losses_against_reference(
    source: Signs, reference: Signs, output: Signs, terms: Terms, wording: float
) -> Losses:
    """Return the losses beyond those that the reference allows itself. `wording` is 1 - chrF / 100."""
    marks = (source.marks & reference.marks) - output.marks
    emoji = (source.emoji & reference.emoji) - output.emoji
    broken, wanted, used = _breakdowns(source, output), stems(reference.words), stems(output.words)
    invented = min(_negations_beyond(output, reference), _negations_beyond(output, source))
    return {
        "lost_terms": _strength(cue for cue in terms.lost if cue.entry.is_carried_by(reference.words)),
        "literal_slang": _strength(cue for cue in terms.literal if not cue.entry.literal_in(reference.words)),
        "weaker_words": _weakening({way: _force(reference, way) for way in (-1, 1)}, output),
        # The less else differs, the surer it is that a negation was dropped and not rephrased.
        "negation": math.log1p(_negations_beyond(reference, output) + invented) * (1 - wording) ** 2,
        "negated_words": math.log1p(_negated_only_in(wanted, used) + _negated_only_in(used, wanted)),
        "omission": _shortfall(reference, output),
        "marks": math.log1p(len(marks) + len(emoji)),
        "breakdown": len(broken and broken - _breakdowns(source, reference)),
        "missing_words": math.log1p(len(set(wanted) - set(used))),
        "wording": wording,
    }


def doubts(
    source: Signs, output: Signs, terms: Terms, judged_against_source: Losses, wording: float
) -> Losses:
    """Count what the source makes doubtful as far as a translation departs from its reference."""
    return {
        "source_slang": _lost_slang(terms) * wording,
        "source_negation": math.log1p(_negations_beyond(source, output)) * wording,
        "source_emotion": judged_against_source.get("emotion", 0.0) * wording,
        "source_intensity": judged_against_source.get("intensity", 0.0) * wording,
    }


def judged_losses(wanted: Emotion, felt: Emotion, *, intensity: bool) -> Losses:
    """Return the losses that classifiers see."""
    losses = {"reversal": min(abs(wanted.valence), abs(felt.valence)) * (wanted.valence * felt.valence < 0)}
    # A judge that knows only positive and negative finds one of them even in a neutral text.
    if "neutral" in felt.scores or wanted.scores.keys() == felt.scores.keys():
        losses["polarity"] = abs(wanted.valence - felt.valence)
    if wanted.scores.keys() == felt.scores.keys() == set(LABELS):
        losses["emotion"] = emotion_overlap(wanted, wanted) - emotion_overlap(wanted, felt)
    if intensity:
        losses["intensity"] = max(0.0, wanted.intensity - felt.intensity)
    return losses


def _entries(cues: Iterable[Cue]) -> Iterable[Entry]:
    return {cue.entry.terms: cue.entry for cue in cues}.values()


def _strength(cues: Iterable[Cue]) -> float:
    return math.log1p(sum(entry.strength for entry in _entries(cues)))


def _lost_slang(terms: Terms) -> float:
    return _strength(cue for cue in terms.lost if cue.entry.paraphrase)


def _force(signs: Signs, way: int) -> float:
    return sum(max(0.0, word.valence * way) for word in signs.emotion_words)


def _weakening(needed: Mapping[int, float], output: Signs) -> float:
    return math.log1p(sum(max(0.0, force - _force(output, way)) for way, force in needed.items()))


def _negations_beyond(one: Signs, other: Signs) -> int:
    if one.negations is None or other.negations is None:
        return 0
    return max(0, one.negations - other.negations)


def _negated_only_in(one: Sequence[str], other: Sequence[str]) -> int:
    """Count the stems that follow a negator in one text, and that the other has with no negator near."""

    def after_negators(words: Sequence[str], reach: int) -> set[str]:
        starts = (at + 1 for at, word in enumerate(words) if word in _NEGATORS)
        return {word for start in starts for word in words[start : start + reach]}

    return len(after_negators(one, 1).intersection(other) - after_negators(other, 3))


def _shortfall(wanted: Signs, output: Signs, growth: float = 0.0) -> float:
    return max(0.0, growth - length_ratio(wanted.compact, output.compact))


def _breakdowns(source: Signs, output: Signs) -> frozenset[str]:
    return _BREAKDOWNS.intersection(find_faults(source.compact, output.compact, output.language))
