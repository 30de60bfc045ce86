"""Scores each segment of each system."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from emotrans.batching import Progress, batches, run_batches
from emotrans.emphasis.lexicon import Cue, built_in
from emotrans.eval.accuracy import Accuracy
from emotrans.eval.corpus import Corpus
from emotrans.eval.emotion_words import EmotionWord, best_overlap
from emotrans.eval.judges import Judge, with_gold
from emotrans.eval.losses import Terms, judged_losses, losses_against_reference, losses_against_source
from emotrans.eval.measures import HEADLINE, judged_ratios, surface_ratios
from emotrans.eval.preservation import Preservation
from emotrans.eval.signs import Signs
from emotrans.results import Emotion

Counts = dict[str, Sequence[float]]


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


class _Given(NamedTuple):
    """What all translations of a segment are held against."""

    source: Signs
    gold: bool
    cues: list[Cue]
    references: list[Signs]


class Scorer:
    """Scores a corpus with a reader of the sources and a judge of the translations; either may be missing."""

    def __init__(self, corpus: Corpus, reader: Judge | None, judge: Judge | None) -> None:
        self._corpus, self._reader, self._judge = corpus, reader, judge
        self._lexicon = built_in(corpus.source, corpus.target)
        self.accuracy = Accuracy(corpus.target, len(corpus.references)) if corpus.references else None
        self._compares_intensity = bool(reader and reader.has_intensity and judge and judge.has_intensity)

    def segments(self, progress: Progress | None = None) -> Iterator[Segment]:
        """Yield the scored segments in order."""
        sources = self._corpus.sources
        return run_batches(self._batch, batches(range(len(sources)), lambda at: len(sources[at])), progress)

    def _batch(self, indexes: list[int]) -> list[Segment]:
        corpus = self._corpus
        sides = [*corpus.references, *corpus.systems.values()]
        sources = _read([corpus.sources[at] for at in indexes], corpus.source, self._reader)
        translations = _read([side[at] for side in sides for at in indexes], corpus.target, self._judge)
        return [self._segment(at, sources[corpus.sources[at]], translations) for at in indexes]

    def _segment(self, index: int, source: Signs, translations: Mapping[str, Signs]) -> Segment:
        corpus, label = self._corpus, self._corpus.labels[index]
        references = [side[index] for side in corpus.references]
        texts = [side[index] for side in corpus.systems.values()]
        counts = self.accuracy.count(texts, references) if self.accuracy else [{} for _ in texts]
        if not corpus.sources[index].strip():
            blank = [
                Output(text, None, None, (), (), found) for text, found in zip(texts, counts, strict=True)
            ]
            return Segment(corpus.sources[index], None, references, blank)
        source = replace(source, emotion=with_gold(source.emotion, label))
        wanted = [translations[text] for text in references if text.strip()]
        given = _Given(source, bool(label), self._lexicon.find(source.words), wanted)
        outputs = [
            self._output(given, text, translations[text], found)
            for text, found in zip(texts, counts, strict=True)
        ]
        return Segment(corpus.sources[index], source.emotion, references, outputs)

    def _output(self, given: _Given, text: str, output: Signs, counts: Counts) -> Output:
        lost = [cue for cue in given.cues if not cue.entry.is_carried_by(output.words)]
        literal = [cue for cue in given.cues if cue.entry.literal_in(output.words)]
        counts |= surface_ratios(given.source, output, given.cues, lost)
        if given.references:
            counts["emotion_word_f1"] = best_overlap(
                output.emotion_words, [one.emotion_words for one in given.references]
            )
        if self._judge and given.source.emotion and output.emotion:
            counts |= judged_ratios(
                given.source.emotion,
                output.emotion,
                self._judge,
                gold=given.gold,
                intensity=self._compares_intensity,
            )
        ways = self._preservations(given, output, Terms(lost, literal), counts)
        if kept := max(ways, key=lambda way: way.score, default=None):
            counts[HEADLINE] = kept.score, 1
        emotional = [cue for cue in lost if cue.entry.emotion != "neutral"]
        return Output(text, output.emotion, kept, emotional, output.emotion_words, counts)

    def _preservations(
        self, given: _Given, output: Signs, terms: Terms, counts: Counts
    ) -> Iterator[Preservation]:
        """Yield the comparison with each reference, or without any that with the source."""
        source, felt = given.source, output.emotion
        if not (self._judge and felt and (given.references or source.emotion)):
            return
        if not output.has_words and all(side.has_words for side in (source, *given.references)):
            yield Preservation("source", {"empty": 1.0})
        elif self.accuracy and given.references:
            wording = 1 - self.accuracy.score("chrf", counts["chrf"]) / 100
            for reference in given.references:
                judged = judged_losses(reference.emotion or felt, felt, intensity=self._judge.has_intensity)
                worded = losses_against_reference(source, reference, output, terms)
                yield Preservation("reference", {**worded, **judged, "wording": wording})
        elif source.emotion:
            judged = judged_losses(source.emotion, felt, intensity=self._compares_intensity)
            yield Preservation("source", losses_against_source(source, output, terms) | judged)


def _read(texts: list[str], language: str, judge: Judge | None) -> dict[str, Signs]:
    """Read each distinct text once, so that equal texts score exactly alike."""
    distinct = list(dict.fromkeys(texts))
    emotions = judge.tag(distinct) if judge else [None] * len(distinct)
    return {text: Signs.of(text, language, emotion) for text, emotion in zip(distinct, emotions, strict=True)}
