"""From scored segments to each system's scores, and the tests between systems."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations

import numpy as np

from emotrans.eval.accuracy import Accuracy
from emotrans.eval.classification import confusion_matrix
from emotrans.eval.labels import in_order
from emotrans.eval.measures import MEASURES
from emotrans.eval.results import Comparison, Segment, System
from emotrans.eval.statistics import Estimate, Resampler, Tally, ratio_of

Tallies = Mapping[str, Tally]


def tally(segments: Sequence[Segment], system: int, accuracy: Accuracy | None) -> Tallies:
    """Gather one system's counts by measure."""
    rows = [segment.outputs[system].counts for segment in segments]
    return {
        name: Tally(np.array([row[name] for row in rows], dtype=np.float64), partial(accuracy.score, name))
        if accuracy and name in accuracy.signatures
        else ratio_of(row.get(name, (0, 0)) for row in rows)
        for name in MEASURES
    }


def count_classes(segments: Sequence[Segment]) -> dict[str, int]:
    """Count the sources of each emotion."""
    found = Counter(segment.emotion.label for segment in segments if segment.emotion)
    return {label: found[label] for label in in_order(found)}


def summarise(
    segments: Sequence[Segment], tallies: Mapping[str, Tallies], *, seed: int
) -> tuple[list[System], list[Comparison]]:
    """Return each system's scores, overall and by the source's emotion, and the test of each pair."""
    by_emotion: dict[str, dict[str, dict[str, Estimate]]] = {name: {} for name in tallies}
    for label in count_classes(segments):
        members = [
            at for at, segment in enumerate(segments) if segment.emotion and segment.emotion.label == label
        ]
        resampler = Resampler(len(members), seed=seed)
        for name, own in tallies.items():
            by_emotion[name][label] = _estimates(
                {key: one.subset(members) for key, one in own.items()}, resampler
            )
    resampler = Resampler(len(segments), seed=seed)
    systems = [
        System(name, _estimates(own, resampler), by_emotion[name], _confusion(segments, index))
        for index, (name, own) in enumerate(tallies.items())
    ]
    return systems, [_compare(*pair, tallies, resampler) for pair in combinations(systems, 2)]


def _estimates(tallies: Tallies, resampler: Resampler) -> dict[str, Estimate]:
    return {name: resampler.estimate(one) for name, one in tallies.items() if not math.isnan(one.score)}


def _compare(
    baseline: System, system: System, tallies: Mapping[str, Tallies], resampler: Resampler
) -> Comparison:
    first, second = tallies[baseline.name], tallies[system.name]
    shared = [name for name in baseline.metrics if name in system.metrics]
    return Comparison(
        baseline.name, system.name, {name: resampler.compare(first[name], second[name]) for name in shared}
    )


def _confusion(segments: Sequence[Segment], system: int) -> dict[str, dict[str, int]]:
    pairs = [
        (segment.emotion.label, felt.label)
        for segment in segments
        if segment.emotion and (felt := segment.outputs[system].emotion)
    ]
    sources, outputs = [source for source, _ in pairs], [output for _, output in pairs]
    labels = in_order([*sources, *outputs])
    rows = zip(labels, confusion_matrix(sources, outputs, labels), strict=True)
    return {label: dict(zip(labels, row, strict=True)) for label, row in rows if any(row)}
