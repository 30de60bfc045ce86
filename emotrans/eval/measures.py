"""The measures, and how the emotion measures count one segment."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from emotrans.classifiers.polarities import polarity_of
from emotrans.emphasis.comparison import family_of, is_flipped
from emotrans.emphasis.lexicon import Cue
from emotrans.eval.judges import Judge
from emotrans.eval.signs import Signs
from emotrans.results import POLARITIES, Emotion

Ratios = dict[str, tuple[float, float]]


class Measure(NamedTuple):
    """How to present a measure."""

    title: str
    best: Literal["high", "low", "zero"]
    digits: int
    meaning: str

    def shown(self, score: float) -> str:
        return f"{score:{'+' if self.best == 'zero' else ''}z.{self.digits}f}"

    def verdict(self, delta: float) -> str:
        """Put a difference into a word. Intensities of two languages are too unlike to rank shifts."""
        lower, higher = {
            "high": ("worse", "better"),
            "low": ("better", "worse"),
            "zero": ("flatter", "stronger"),
        }[self.best]
        return higher if delta > 0 else lower


VERSION = 2  # in the signature: raise it when a measure, its weights or the lexicon changes the scores
HEADLINE = "emotion_preservation"
MEASURES = {
    HEADLINE: Measure("Emotion preservation", "high", 3, "1 when nothing of the feeling is lost"),
    "polarity_agreement": Measure("Polarity agreement", "high", 3, "Share with the source's polarity"),
    "emotion_agreement": Measure("Emotion agreement", "high", 3, "Share with the source's emotion"),
    "polarity_flips": Measure("Polarity flips", "low", 3, "Share that clearly say the opposite"),
    "intensity_shift": Measure("Intensity shift", "zero", 3, "Below 0, flatter than the source"),
    "keyword_recall": Measure("Key-word recall", "high", 3, "The source's emotional terms rendered"),
    "emotion_word_f1": Measure("Emotion-word F1", "high", 3, "Emotional words shared with the reference"),
    "emoji_kept": Measure("Emoji kept", "high", 3, "Emoji and faces that come through"),
    "marks_kept": Measure("Emphatic marks kept", "high", 3, "Marks such as ! ?! … ~ carried over"),
    "bleu": Measure("BLEU", "high", 2, "Words shared with the reference"),
    "chrf": Measure("chrF", "high", 2, "Characters shared with the reference"),
    "ter": Measure("TER", "low", 2, "Edits for each 100 words of the reference"),
}


def surface_ratios(source: Signs, output: Signs, cues: Sequence[Cue], lost: Sequence[Cue]) -> Ratios:
    """Count what was kept, and what there was to keep."""
    emotional, missed = (sum(cue.entry.emotion != "neutral" for cue in some) for some in (cues, lost))
    return {
        "keyword_recall": (emotional - missed, emotional),
        "emoji_kept": ((source.emoji & output.emoji).total(), source.emoji.total()),
        "marks_kept": (len(source.marks & output.marks), len(source.marks)),
    }


class Judgement:
    """What a judge's readings can be compared with, given the gold labels and the reader of the sources."""

    def __init__(self, judge: Judge, reader: Judge | None, gold: Sequence[str]) -> None:
        source_labels = {*gold, *(reader.labels if reader and not all(gold) else ())} - {""}
        both_tell_emotions = all(
            set(labels).difference(POLARITIES) for labels in (source_labels, judge.labels)
        )
        self._kinds = {family_of(label) for label in judge.labels if both_tell_emotions}
        self._polarities = set(judge.labels.values())
        self.compares_intensity = bool(reader and reader.has_intensity and judge.has_intensity)

    def ratios(self, source: Emotion, output: Emotion, *, gold: bool) -> Ratios:
        """Count agreement only where the judge could agree: without a neutral it skips neutral sources."""
        ratios: Ratios = {"polarity_flips": (is_flipped(source, output), 1)}
        if source.polarity in self._polarities and not (gold and polarity_of(source.label) is None):
            ratios["polarity_agreement"] = source.polarity == output.polarity, 1
        if family_of(source.label) in self._kinds:
            ratios["emotion_agreement"] = family_of(source.label) == family_of(output.label), 1
        if self.compares_intensity:
            ratios["intensity_shift"] = output.intensity - source.intensity, 1
        return ratios
