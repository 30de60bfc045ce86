"""What an evaluation finds."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from emotrans.emphasis.lexicon import Cue
from emotrans.eval.emotion_words import EmotionWord
from emotrans.eval.judges import Judge
from emotrans.eval.preservation import Preservation
from emotrans.eval.statistics import Difference, Estimate
from emotrans.results import Emotion

SIGNIFICANT = 0.05


@dataclass(frozen=True, slots=True)
class Output:
    """One system's translation of one segment. `lost` are the emotional terms that it does not render."""

    text: str
    emotion: Emotion | None
    preservation: Preservation | None
    lost: Sequence[Cue]
    emotion_words: Sequence[EmotionWord]
    counts: Mapping[str, Sequence[float]]


@dataclass(frozen=True, slots=True)
class Segment:
    """A source with its references, and each system's output in order."""

    source: str
    emotion: Emotion | None
    references: Sequence[str]
    outputs: Sequence[Output]


@dataclass(frozen=True, slots=True)
class System:
    """One system's scores. A measure with nothing to count, such as BLEU without references, is left out.

    `confusion` counts each source emotion's translations by the emotion that the judge finds in them.
    """

    name: str
    metrics: Mapping[str, Estimate]
    by_emotion: Mapping[str, Mapping[str, Estimate]]
    confusion: Mapping[str, Mapping[str, int]]


@dataclass(frozen=True, slots=True)
class Comparison:
    """The paired tests of one system against an earlier one."""

    baseline: str
    system: str
    metrics: Mapping[str, Difference]


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The scores of all systems, in the order given. `classes` counts the sources of each emotion."""

    source: str
    target: str
    systems: Sequence[System]
    comparisons: Sequence[Comparison]
    classes: Mapping[str, int]
    segments: Sequence[Segment]
    judge: Judge | None
    signatures: Mapping[str, str]
    notes: Sequence[str]

    def against_first(self, system: System) -> Mapping[str, Difference]:
        """Return a system's tests against the first system, which has none of its own."""
        pair = self.systems[0].name, system.name
        return next((test.metrics for test in self.comparisons if (test.baseline, test.system) == pair), {})

    def to_dict(self, *, segments: bool = False) -> dict[str, Any]:
        """Return what `--json` prints."""
        judge = self.judge and {
            "name": self.judge.name,
            "chooses_translations": self.judge.chooses_translations,
        }
        return {
            "source": self.source,
            "target": self.target,
            "size": len(self.segments),
            "judge": judge,
            "classes": dict(self.classes),
            "systems": [self._system(index, segments) for index in range(len(self.systems))],
            "comparisons": [asdict(comparison) for comparison in self.comparisons],
            "notes": list(self.notes),
        }

    def _system(self, index: int, segments: bool) -> dict[str, Any]:
        record = asdict(self.systems[index])
        for name, scores in record["metrics"].items():
            scores["signature"] = self.signatures[name]
        if segments:
            record["segments"] = [_output(segment.outputs[index]) for segment in self.segments]
        return record


def _output(output: Output) -> dict[str, Any]:
    return {
        "emotion_preservation": output.preservation and output.preservation.score,
        "reasons": output.preservation.reasons if output.preservation else [],
        "label": output.emotion and output.emotion.label,
        "lost": [cue.text for cue in output.lost],
    }
