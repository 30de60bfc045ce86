"""Evaluating systems, from texts to scores."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from emotrans.batching import Progress
from emotrans.detection import AUTO
from emotrans.errors import InputError
from emotrans.eval.corpus import Corpus
from emotrans.eval.judges import Judge, load_judges
from emotrans.eval.measures import MEASURES, VERSION
from emotrans.eval.results import Evaluation
from emotrans.eval.scorer import Scorer
from emotrans.eval.statistics import SAMPLES, SEED
from emotrans.eval.summary import count_classes, summarise, tally


def evaluate(
    sources: Iterable[str],
    systems: Mapping[str, Iterable[str]],
    references: Iterable[Iterable[str]] = (),
    *,
    source: str = AUTO,
    target: str = AUTO,
    labels: Iterable[str] | None = None,
    judge: str | Path | None = None,
    judge_labels: Sequence[str] = (),
    classifier: str | Path | None = None,
    seed: int = SEED,
    parallel: bool = False,
    progress: Progress | None = None,
) -> Evaluation:
    """Score each system's translations of the sources, and test the differences between systems.

    `references` holds one list of texts for each reference, and `labels` each source's gold emotion or
    polarity. `judge` reads the translations and `classifier` the sources: each is the folder of a classifier
    that you trained, or a Hugging Face text-classification model. `parallel` starts a second process for a
    large job, so a script that sets it needs the guard `if __name__ == "__main__"`.
    """
    if seed < 0:
        raise InputError(f"the seed cannot be {seed}; choose 0 or more")
    corpus = Corpus.checked(sources, systems, references, labels, (source, target))
    reader, chosen = load_judges((corpus.source, corpus.target), classifier, judge, judge_labels)
    scorer = Scorer(corpus, reader, chosen)
    segments = scorer.segments(progress, parallel=parallel)
    tallies = {name: tally(segments, index, scorer.accuracy) for index, name in enumerate(corpus.systems)}
    signatures = dict.fromkeys(MEASURES, _signature(corpus, reader, chosen, seed))
    return Evaluation(
        corpus.source,
        corpus.target,
        *summarise(segments, tallies, seed=seed),
        count_classes(segments),
        segments,
        chosen,
        signatures | (scorer.accuracy.signatures if scorer.accuracy else {}),
        list(_notes(corpus, reader, chosen)),
    )


def _signature(corpus: Corpus, reader: Judge | None, judge: Judge | None, seed: int) -> str:
    fields = {
        "nrefs": len(corpus.references),
        "source": reader.signature if reader else "none",
        "gold": "yes" if any(corpus.labels) else "no",
        "judge": judge.signature if judge else "none",
        "bs": SAMPLES,
        "seed": seed,
        "version": VERSION,
    }
    return "|".join(f"{name}:{value}" for name, value in fields.items())


def _notes(corpus: Corpus, reader: Judge | None, judge: Judge | None) -> Iterator[str]:
    """Yield what a reader must know to trust the scores, or to get the missing ones."""
    if judge is None:
        yield f"No classifier reads {corpus.target}, so emotion is not judged. Name one with --judge."
    elif judge.chooses_translations:
        yield (
            f"The judge, {judge.name}, also chooses the translations of emotrans, so it favours them. "
            "Use --judge with an outside model to compare emotrans with other systems."
        )
    if reader is None and not all(corpus.labels):
        yield f"No classifier reads {corpus.source}. Name one with --classifier, or give --labels."
    if {corpus.source, corpus.target} == {"zh", "en"}:
        yield "Key-word recall and part of emotion preservation use the lexicon of emotrans's translator."
    if not corpus.references:
        yield "Without references there is no BLEU, chrF, TER or emotion-word F1."
