"""The fitted weights of the selector and of the risk model."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files


@cache
def load_weights(name: str) -> Mapping[str, float]:
    """Return the weight of each feature of a shipped linear model."""
    weights: dict[str, float] = json.loads(files(__package__).joinpath("fitted", f"{name}.json").read_bytes())
    return weights


def weigh(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """Return the weighted sum of features; one without a weight counts for nothing."""
    return sum(value * weights.get(name, 0.0) for name, value in features.items())
