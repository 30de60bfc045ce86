"""The headline measure: e to the minus weighted sum of a translation's losses."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from emotrans.emphasis.weights import weigh
from emotrans.eval.losses import Losses

Against = Literal["reference", "source"]
WEIGHTS_FILE = "preservation.json"
_REASONS = {
    "empty": "nothing translated",
    "breakdown": "untranslated or runs on",
    "lost_terms": "term lost",
    "lost_slang": "slang lost",
    "source_slang": "slang lost",
    "literal_slang": "slang read literally",
    "negation": "negation differs",
    "negated_words": "negation differs",
    "source_negation": "negation differs",
    "omission": "says less",
    "marks": "marks or emoji lost",
    "weaker_words": "weaker words",
    "missing_words": "words missing",
    "wording": "other wording",
    "reversal": "polarity reversed",
    "polarity": "polarity moved",
    "emotion": "other emotion",
    "source_emotion": "other emotion",
    "intensity": "flatter",
    "source_intensity": "flatter",
}
_WORTH_NAMING = 0.08


@cache
def _weights() -> Mapping[Against, Mapping[str, float]]:
    fitted: dict[Against, Losses] = json.loads(files(__package__).joinpath("data", WEIGHTS_FILE).read_bytes())
    return {against: {**weights, "empty": math.inf} for against, weights in fitted.items()}


@dataclass(frozen=True, slots=True)
class Preservation:
    """The losses of one translation, against its reference if it has one."""

    against: Against
    losses: Losses

    @property
    def score(self) -> float:
        """From 0 to 1; exactly 1 for a translation that equals its reference."""
        return math.exp(-weigh(self.losses, _weights()[self.against]))

    @property
    def reasons(self) -> list[str]:
        """The losses that cost most, the worst first."""
        weights = _weights()[self.against]
        costs: defaultdict[str, float] = defaultdict(float)
        for name, loss in self.losses.items():
            costs[_REASONS[name]] += loss * weights[name]
        worst = sorted(costs, key=costs.__getitem__, reverse=True)[:3]
        return [reason for reason in worst if costs[reason] >= _WORTH_NAMING]
