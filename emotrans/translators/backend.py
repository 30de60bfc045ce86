"""What the pipeline needs from a translation engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """One candidate translation."""

    text: str
    score: float = 0.0  # mean log-probability of its pieces; 0 where the engine gives none
    finished: bool = True  # False where decoding hit the length limit


@dataclass(frozen=True, slots=True)
class Search:
    """How hard to look. An engine may ignore all of it and return one hypothesis."""

    beam: int = 1
    candidates: int = 1
    forbid_repeats: bool = False


@dataclass(frozen=True, slots=True)
class Profile:
    """What a model was taught, and how it likes its input."""

    clause_length: int = 60  # longer sentences are cut at clauses; in Han characters, or their worth
    inline_renderings: bool = False  # copies target-language words written into the source
    stand_ins: bool = False  # copies X1 to X9


@runtime_checkable
class Backend(Protocol):
    """A translation engine for one language pair. It must be safe to call from several threads."""

    @property
    def name(self) -> str:
        """The name that results carry."""

    @property
    def profile(self) -> Profile:
        """What the model was taught."""

    def translate(self, sentences: Sequence[str], search: Search) -> list[list[Hypothesis]]:
        """Return one or more hypotheses for each sentence, best first, in the order given."""
