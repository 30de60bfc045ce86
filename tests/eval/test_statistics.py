import math

import numpy as np
import pytest

from emotrans.eval import Resampler, mean_of


def test_the_interval_of_a_mean_is_about_two_standard_errors_each_way():
    values = np.random.default_rng(0).normal(5, 2, 400)
    estimate = Resampler(400).estimate(mean_of(values))
    reach = 1.96 * values.std() / 20
    assert estimate.score == pytest.approx(values.mean())
    assert (estimate.low, estimate.high) == pytest.approx(values.mean() + np.array([-reach, reach]), abs=0.03)


def test_the_seed_decides_the_interval():
    tally = mean_of(np.random.default_rng(0).random(50))
    first, again, other = (Resampler(50, seed=seed).estimate(tally) for seed in (1, 1, 2))
    assert first == again != other


def test_segments_without_a_value_do_not_count():
    assert Resampler(3).estimate(mean_of([None, 0.5, None])).low == 0.5
    assert math.isnan(mean_of([None]).score)


def test_pairing_finds_a_small_steady_gain():
    rng = np.random.default_rng(0)
    baseline = rng.random(100)
    test = Resampler(100).compare(mean_of(baseline), mean_of(baseline + rng.normal(0.01, 0.01, 100)))
    assert 0 < test.low < test.delta < test.high < 0.02
    assert test.p_value < 0.01


def test_equal_systems_and_tiny_sets_are_not_significant():
    assert Resampler(3).compare(mean_of([0.1, 0.7, 0.3]), mean_of([0.1, 0.7, 0.3])).p_value == 1
    assert Resampler(3).compare(mean_of([0, 0, 0]), mean_of([1, 1, 1])).p_value == pytest.approx(
        0.25, abs=0.05
    )


def test_chance_is_called_significant_about_once_in_twenty():
    rng, resampler = np.random.default_rng(0), Resampler(30, samples=199)
    tests = [resampler.compare(mean_of(rng.random(30)), mean_of(rng.random(30))) for _ in range(300)]
    assert 6 <= sum(test.p_value <= 0.05 for test in tests) <= 26
