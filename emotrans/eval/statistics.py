"""Seeded confidence intervals and paired significance, for any score that adds up over segments."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Formula = Callable[[Sequence[float]], float]
SEED = 12345
SAMPLES = 1000
_SAMPLES_AT_ONCE = 100
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True, eq=False)
class Tally:
    """Counts for each segment, and the formula that turns their sums into a score (NaN if there is none)."""

    counts: Floats  # [segments, counts]
    formula: Formula

    @property
    def score(self) -> float:
        return self.formula(self.counts.sum(axis=0).tolist())

    def subset(self, segments: Sequence[int]) -> "Tally":
        """Return the tally of the segments with these indexes."""
        return Tally(self.counts[list(segments)], self.formula)


def ratio_of(pairs: Iterable[Sequence[float]]) -> Tally:
    """Tally the sum of the first numbers over the sum of the second."""
    counts = np.array(list(pairs), dtype=np.float64).reshape(-1, 2)
    return Tally(counts, lambda sums: sums[0] / sums[1] if sums[1] > _ROUNDING else math.nan)


def mean_of(values: Iterable[float | None]) -> Tally:
    """Tally a mean. None marks a segment to which the measure does not apply."""
    return ratio_of((0, 0) if value is None else (value, 1) for value in values)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A score with its 95% interval."""

    score: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Difference:
    """How much higher a system scores than a baseline, with the 95% interval and the two-sided p-value."""

    delta: float
    low: float
    high: float
    p_value: float


class Resampler:
    """One seeded set of resamples of `size` segments. Systems share it, which pairs their results.

    Intervals are percentile bootstraps. P-values come from approximate randomisation, which unlike
    the bootstrap does not find significance in a handful of segments.
    """

    def __init__(self, size: int, *, samples: int = SAMPLES, seed: int = SEED) -> None:
        rng = np.random.default_rng(seed)
        draws = (np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(samples))
        self._draws = np.array([times.astype(np.uint8) for times in draws])  # [samples, segments]
        self._swaps = rng.integers(2, size=(samples, size), dtype=np.uint8)
        self._resampled: dict[Tally, Floats] = {}

    def estimate(self, tally: Tally) -> Estimate:
        """Return a score with its interval."""
        return Estimate(tally.score, *_interval(self._scores(tally)))

    def compare(self, baseline: Tally, system: Tally) -> Difference:
        """Test whether two systems differ on the same segments by more than chance would make them."""
        delta = system.score - baseline.score
        moved = _weighted_sums(self._swaps, system.counts - baseline.counts)
        by_chance = _each(system, system.counts.sum(axis=0) - moved)
        by_chance -= _each(baseline, baseline.counts.sum(axis=0) + moved)
        as_large = np.count_nonzero(~(np.abs(by_chance) < abs(delta) - _ROUNDING))
        interval = _interval(self._scores(system) - self._scores(baseline))
        return Difference(delta, *interval, (int(as_large) + 1) / (len(by_chance) + 1))

    def _scores(self, tally: Tally) -> Floats:
        if tally not in self._resampled:
            self._resampled[tally] = _each(tally, _weighted_sums(self._draws, tally.counts))
        return self._resampled[tally]


def _weighted_sums(weights: NDArray[np.uint8], counts: Floats) -> Floats:
    starts = range(0, len(weights), _SAMPLES_AT_ONCE)
    return np.vstack([weights[at : at + _SAMPLES_AT_ONCE].astype(np.float64) @ counts for at in starts])


def _each(tally: Tally, sums: Floats) -> Floats:
    return np.array([tally.formula(row) for row in sums.tolist()], dtype=np.float64)


def _interval(scores: Floats) -> tuple[float, float]:
    defined = scores[~np.isnan(scores)]
    low, high = np.percentile(defined, [2.5, 97.5]).tolist() if len(defined) else (math.nan, math.nan)
    return low, high
