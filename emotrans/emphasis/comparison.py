"""How the feeling of a translation compares with that of its source."""

import math
from collections import defaultdict

from emotrans.results import Emotion
from emotrans.text.clauses import width

_SURE = 0.5


def family_of(label: str) -> str:
    """Return one name for two emotions that neither people nor classifiers tell apart well."""
    return {"like": "happiness", "disgust": "anger"}.get(label, label)


def emotion_overlap(one: Emotion, other: Emotion) -> float:
    """Return the share of probability that two texts give to the same emotions, from 0 to 1."""
    if one.scores.keys() != other.scores.keys():  # a user's classifier with its own labels
        return sum(min(share, other.polarity_scores[name]) for name, share in one.polarity_scores.items())
    theirs = _by_family(other)
    return sum(min(share, theirs[family]) for family, share in _by_family(one).items())


def is_flipped(one: Emotion, other: Emotion) -> bool:
    """Tell whether one text is clearly positive and the other clearly negative."""
    return one.valence * other.valence < 0 and min(abs(one.valence), abs(other.valence)) > _SURE


def length_ratio(source: str, translation: str) -> float:
    """Return the logarithm of how much more the translation says; about 0 for a full one."""
    return math.log((width(translation) + 1) / (width(source) + 1))


def _by_family(emotion: Emotion) -> dict[str, float]:
    shares: defaultdict[str, float] = defaultdict(float)
    for label, score in emotion.scores.items():
        shares[family_of(label)] += score
    return shares
