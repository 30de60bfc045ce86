"""What the public API returns. Offsets always point into the original text."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

Polarity = Literal["negative", "neutral", "positive"]
POLARITIES: tuple[Polarity, ...] = ("neutral", "negative", "positive")  # neutral first, so that it wins a tie
LABELS = ("happiness", "like", "anger", "sadness", "fear", "disgust", "surprise", "neutral")


@dataclass(frozen=True, slots=True)
class Keyword:
    """A span of the original text that carries emotion, with a weight from 0 to 1."""

    text: str
    start: int
    end: int
    weight: float


@dataclass(frozen=True, slots=True)
class Emotion:
    """The feeling of one text. `polarity_scores` holds the probability of each polarity."""

    polarity: Polarity
    label: str
    intensity: float
    scores: Mapping[str, float]
    keywords: tuple[Keyword, ...]
    polarity_scores: Mapping[str, float]

    @property
    def valence(self) -> float:
        """From -1 (surely negative) to 1 (surely positive)."""
        return self.polarity_scores["positive"] - self.polarity_scores["negative"]


@dataclass(frozen=True, slots=True)
class Edit:
    """One change that the emotion layer made."""

    kind: str
    before: str
    after: str
    reason: str


@dataclass(frozen=True, slots=True)
class Fault:
    """A span of the source whose feeling the translation seems to lose."""

    text: str
    start: int
    end: int
    reason: str


@dataclass(frozen=True, slots=True)
class Translation:
    """A translation with its evidence: the source's `emotion`, and the `risk` that it was damaged."""

    source: str
    text: str
    model: str | None
    emotion: Emotion | None = None
    risk: float | None = None
    flags: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()
    faults: tuple[Fault, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Return the record that `--json` prints."""
        return asdict(self)
