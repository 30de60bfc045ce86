"""The ways in which a translation loses feeling. Each loss is 0 for a faithful one, and grows from there."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from emotrans.emphasis.comparison import emotion_overlap, length_ratio
from emotrans.emphasis.lexicon import Cue
from emotrans.emphasis.wording import stems
from emotrans.eval.signs import Signs
from emotrans.results import LABELS, Emotion
from emotrans.translators.guards import find_faults

Losses = dict[str, float]
_USUAL_SHORTFALL = 0.3  # in the logarithm of length; full translations vary by this much
_BREAKDOWNS = frozenset({"copied-source", "too-long"})


class Terms(NamedTuple):
    """The lexicon's terms in a source that a translation does not render, and that it reads literally."""

    lost: Sequence[Cue]
    literal: Sequence[Cue]


def losses_against_source(source: Signs, output: Signs, terms: Terms) -> Losses:
    """Return the losses that the words show when there is no reference."""
    return {
        "lost_terms": _strength(terms.lost),
        "literal_slang": _strength(terms.literal),
        "negation": _negation_gap(source, output),
        "omission": max(0.0, _shortfall(source, output) - _USUAL_SHORTFALL),
        "marks": math.log1p(len(source.marks - output.marks) + len(source.emoji - output.emoji)),
        "breakdown": len(_breakdowns(source, output)),
    }


def losses_against_reference(source: Signs, reference: Signs, output: Signs, terms: Terms) -> Losses:
    """Return the losses that the words show, beyond those that the reference allows itself."""
    marks = (source.marks & reference.marks) - output.marks
    emoji = (source.emoji & reference.emoji) - output.emoji
    broken = _breakdowns(source, output)
    return {
        "lost_terms": _strength([cue for cue in terms.lost if cue.entry.is_carried_by(reference.words)]),
        "literal_slang": _strength(
            [cue for cue in terms.literal if not cue.entry.literal_in(reference.words)]
        ),
        "negation": _negation_gap(reference, output),
        "omission": max(0.0, _shortfall(reference, output)),
        "marks": math.log1p(len(marks) + len(emoji)),
        "breakdown": len(broken and broken - _breakdowns(source, reference)),
        "weaker_words": math.log1p(
            sum(max(0.0, _force(reference, way) - _force(output, way)) for way in (-1, 1))
        ),
        "missing_words": math.log1p(len(set(stems(reference.words)) - set(stems(output.words)))),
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


def _strength(cues: Sequence[Cue]) -> float:
    return math.log1p(sum({cue.entry.terms: cue.entry.strength for cue in cues}.values()))


def _negation_gap(wanted: Signs, output: Signs) -> float:
    if wanted.negations is None or output.negations is None:
        return 0.0
    return abs(wanted.negations - output.negations) / max(wanted.negations, output.negations, 1)


def _shortfall(wanted: Signs, output: Signs) -> float:
    return -length_ratio(wanted.compact, output.compact)


def _breakdowns(source: Signs, output: Signs) -> frozenset[str]:
    return _BREAKDOWNS.intersection(find_faults(source.compact, output.compact, output.language))


def _force(signs: Signs, way: int) -> float:
    return sum(max(0.0, word.valence * way) for word in signs.emotion_words)
