"""Where the page's charts put things. Positions run from 0 to 100."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple
from statistics import fmean
from typing import NamedTuple

from emotrans.eval.report.table import Cell, Row
from emotrans.eval.results import Evaluation

Point = tuple[float, float]
_MOST_DOTS = 600
_BINS = 10
_FEWEST_IN_BIN = 3


class Scatter(NamedTuple):
    """Intensity of sources (x) and translations (y): an even sample of dots, and the line of all means."""

    dots: list[Point]
    means: list[Point]


def interval_positions(rows: Sequence[Row], cell: Cell) -> tuple[float, ...]:
    """Return where a cell's low end, score and high end lie on the axis that some rows share."""
    ends = [end for row in rows for one in row.cells if one for end in astuple(one.estimate)]
    span = max(ends) - min(ends)
    values = cell.estimate.low, cell.estimate.score, cell.estimate.high
    return tuple(round(4 + 92 * (value - min(ends)) / span, 1) if span else 50.0 for value in values)


def intensity_scatter(evaluation: Evaluation, system: int) -> Scatter:
    """Return one system's plot."""
    points = [
        (100 * segment.emotion.intensity, 100 * felt.intensity)
        for segment in evaluation.segments
        if segment.emotion and (felt := segment.outputs[system].emotion)
    ]
    bins = defaultdict(list)
    for point in sorted(points):
        bins[point[0] * _BINS // 100].append(point)
    full = (group for group in bins.values() if len(group) >= _FEWEST_IN_BIN)
    means = [(fmean(x for x, _ in group), fmean(y for _, y in group)) for group in full]
    return Scatter(points[:: len(points) // _MOST_DOTS + 1], means)
