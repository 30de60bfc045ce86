"""A labelled text."""

from dataclasses import dataclass

from emotrans.classifiers.passages import Span


@dataclass(frozen=True, slots=True)
class Example:
    """A text and whatever is known of it.

    For a single-label model, several `labels` mean "one of these", and none means "unknown".
    `spans` are the key words, `target` is the phrase that the label is about, and `scheme` names a label
    scheme that gets its own head.
    """

    text: str
    labels: tuple[str, ...]
    intensity: float | None = None
    spans: tuple[Span, ...] | None = None
    target: Span | None = None
    scheme: str | None = None
    weight: float = 1.0
