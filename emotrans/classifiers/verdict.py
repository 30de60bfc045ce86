"""From a network's scores to a label, a polarity and an intensity that agree with one another."""

from collections.abc import Mapping, Sequence

import numpy as np

from emotrans.classifiers.card import Card
from emotrans.classifiers.runtime import Reading
from emotrans.results import POLARITIES, Emotion

# Surprise takes the polarity of the other feelings, and is neutral when they are all but absent.
_NEUTRAL_SHARE = 0.05
# People rate a plain emotion as stronger, so the surest score is mixed into the intensity.
_CONFIDENCE_SHARE = 0.2


def no_emotion(card: Card) -> Emotion:
    """Return the result for a text without words."""
    scores = {label: float(label == "neutral") for label in card.labels} | {"neutral": 1.0}
    return Emotion("neutral", "neutral", 0.0, scores, (), {"negative": 0.0, "neutral": 1.0, "positive": 0.0})


def _borrows(card: Card, label: str) -> bool:
    return label == "surprise" and card.labels[label] is None


def _polarity_scores(card: Card, scores: Mapping[str, float]) -> dict[str, float]:
    totals: dict[str, float] = dict.fromkeys(sorted(POLARITIES), 0.0)
    for label, polarity in card.labels.items():
        totals[polarity or "neutral"] += scores[label] * (_NEUTRAL_SHARE if _borrows(card, label) else 1)
    if card.multi_label:
        totals["neutral"] += max(0.0, 1 - sum(scores.values()))
    whole = sum(totals.values())
    return {polarity: round(total / whole, 4) for polarity, total in totals.items()}


def _pool(readings: Sequence[Reading]) -> tuple[list[float], float]:
    """A long text's passages count by their length and intensity."""
    if len(readings) == 1:
        return readings[0].scores.tolist(), readings[0].intensity
    weights = [len(reading.passage.words) * (reading.intensity + 0.01) for reading in readings]
    scores = np.average([reading.scores for reading in readings], axis=0, weights=weights)
    return scores.tolist(), float(np.average([reading.intensity for reading in readings], weights=weights))


def judge(card: Card, readings: Sequence[Reading]) -> Emotion:
    """Return the emotion of the text whose passages these are, without key words."""
    if not readings:
        return no_emotion(card)
    values, intensity = _pool(readings)
    scores = dict(zip(card.labels, values, strict=True))
    polarity_scores = _polarity_scores(card, scores)
    label = max(scores, key=scores.__getitem__)
    if card.multi_label and scores[label] < 0.5:
        label = "neutral"
    polarity = card.labels.get(label) or "neutral"
    if _borrows(card, label):
        polarity = max(POLARITIES, key=polarity_scores.__getitem__)
    surest = max([scores[name] for name in scores if card.labels[name] != "neutral"], default=0.0)
    intensity += (surest - intensity) * (_CONFIDENCE_SHARE if card.has_intensity else 1)
    rounded = {name: round(score, 4) for name, score in scores.items()}
    return Emotion(polarity, label, round(intensity, 4), rounded, (), polarity_scores)
