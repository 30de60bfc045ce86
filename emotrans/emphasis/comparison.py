"""How the feeling of a translation compares with that of its source."""

import math

from emotrans.results import Emotion
from emotrans.text.clauses import width

# The pairs that neither people nor classifiers tell apart well.
_FAMILIES = (
    ("happiness", "like"),
    ("anger", "disgust"),
    ("sadness",),
    ("fear",),
    ("surprise",),
    ("neutral",),
)
_SURE = 0.5


def emotion_overlap(one: Emotion, other: Emotion) -> float:
    """Return the share of probability that two texts give to the same emotions, from 0 to 1."""
    if one.scores.keys() != other.scores.keys():  # a user's classifier with its own labels
        return sum(min(share, other.polarity_scores[name]) for name, share in one.polarity_scores.items())
    return sum(
        min(
            sum(one.scores.get(name, 0.0) for name in family),
            sum(other.scores.get(name, 0.0) for name in family),
        )
        for family in _FAMILIES
    )


def is_flipped(one: Emotion, other: Emotion) -> bool:
    """Tell whether one text is clearly positive and the other clearly negative."""
    return one.valence * other.valence < 0 and min(abs(one.valence), abs(other.valence)) > _SURE


def length_ratio(source: str, translation: str) -> float:
    """Return the logarithm of how much more the translation says; about 0 for a full one."""
    return math.log((width(translation) + 1) / (width(source) + 1))
