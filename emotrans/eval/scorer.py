"""Scores each segment of each system."""

import multiprocessing
import signal
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from multiprocessing.pool import Pool, ThreadPool
from typing import NamedTuple

from emotrans.batching import Progress, batches, run_batches
from emotrans.emphasis.lexicon import Cue, built_in
from emotrans.eval.accuracy import Accuracy, Counts
from emotrans.eval.corpus import Corpus
from emotrans.eval.emotion_words import best_overlap
from emotrans.eval.judges import Judge, with_gold
from emotrans.eval.losses import Terms, doubts, judged_losses, losses_against_reference, losses_against_source
from emotrans.eval.measures import HEADLINE, Judgement, surface_ratios
from emotrans.eval.preservation import Preservation
from emotrans.eval.results import Output, Segment
from emotrans.eval.signs import Signs

_WORTH_A_PROCESS = 1000  # segments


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
        self._judgement = judge and Judgement(judge, reader, corpus.labels)

    def segments(self, progress: Progress | None, *, parallel: bool) -> list[Segment]:
        """Return the scored segments in order. With `parallel`, a second process counts accuracy."""
        sources = self._corpus.sources
        pending = batches(range(len(sources)), lambda at: len(sources[at]))
        with _workers(parallel and bool(self.accuracy) and len(sources) >= _WORTH_A_PROCESS) as pool:
            return list(run_batches(lambda indexes: self._batch(indexes, pool), pending, progress))

    def _batch(self, indexes: list[int], pool: Pool) -> list[Segment]:
        corpus = self._corpus
        outputs = [[side[at] for side in corpus.systems.values()] for at in indexes]
        references = [[side[at] for side in corpus.references] for at in indexes]
        counting = pool.apply_async(self.accuracy.count, (outputs, references)) if self.accuracy else None
        sources = _read((corpus.sources[at] for at in indexes), corpus.source, self._reader)
        translations = _read(chain(*references, *outputs), corpus.target, self._judge)
        counts: list[list[Counts]] = counting.get() if counting else [[{} for _ in row] for row in outputs]
        return [
            self._segment(at, sources[corpus.sources[at]], translations, found)
            for at, found in zip(indexes, counts, strict=True)
        ]

    def _segment(
        self, index: int, source: Signs, translations: Mapping[str, Signs], counts: list[Counts]
    ) -> Segment:
        corpus, label = self._corpus, self._corpus.labels[index]
        references = [side[index] for side in corpus.references]
        texts = [side[index] for side in corpus.systems.values()]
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
        if self._judgement and given.source.emotion and output.emotion:
            counts |= self._judgement.ratios(given.source.emotion, output.emotion, gold=given.gold)
        ways = self._preservations(given, output, Terms(given.cues, lost, literal), counts)
        if kept := max(ways, key=lambda way: way.score, default=None):
            counts[HEADLINE] = kept.score, 1
        emotional = [cue for cue in lost if cue.entry.emotion != "neutral"]
        return Output(text, output.emotion, kept, emotional, output.emotion_words, counts)

    def _preservations(
        self, given: _Given, output: Signs, terms: Terms, counts: Counts
    ) -> Iterator[Preservation]:
        """Yield the comparison with each reference, or without any that with the source."""
        source, felt = given.source, output.emotion
        if not (self._judge and self._judgement and felt and (given.references or source.emotion)):
            return
        moved = (
            judged_losses(source.emotion, felt, intensity=self._judgement.compares_intensity)
            if source.emotion
            else {}
        )
        if not output.has_words and all(side.has_words for side in (source, *given.references)):
            yield Preservation("source", {"empty": 1.0})
        elif self.accuracy and given.references:
            wording = 1 - self.accuracy.score("chrf", counts["chrf"]) / 100
            for reference in given.references:
                judged = judged_losses(reference.emotion or felt, felt, intensity=self._judge.has_intensity)
                worded = losses_against_reference(source, reference, output, terms, wording)
                yield Preservation(
                    "reference", worded | judged | doubts(source, output, terms, moved, wording)
                )
        else:
            yield Preservation("source", losses_against_source(source, output, terms) | moved)


def _read(texts: Iterable[str], language: str, judge: Judge | None) -> dict[str, Signs]:
    """Read each distinct text once, so that equal texts score exactly alike."""
    distinct = list(dict.fromkeys(texts))
    emotions = judge.tag(distinct) if judge else [None] * len(distinct)
    return {text: Signs.of(text, language, emotion) for text, emotion in zip(distinct, emotions, strict=True)}


@contextmanager
def _workers(separate: bool) -> Iterator[Pool]:
    """Give one worker: a process, which leaves Ctrl-C to this one, or a thread."""
    spawn = multiprocessing.get_context("spawn")
    pool = spawn.Pool(1, signal.signal, (signal.SIGINT, signal.SIG_IGN)) if separate else ThreadPool(1)
    try:
        yield pool
    finally:
        pool.close()  # to terminate would leave a batch waiting for ever
        pool.join()
