"""What the emotion layer gains over `--plain`, and what each mechanism adds.

python -m eval.emphasis DATA MODEL [--split dev|test] [--ablate] [--general]
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from sacrebleu import CHRF

from classifiers.data import Data, Row, sample
from emotrans import Hypothesis, Search, Translator
from emotrans.emphasis import emphasiser, finishing
from emotrans.emphasis.knowledge import Knowledge
from emotrans.eval.accuracy import Accuracy
from emotrans.eval.emotion_words import emotion_word_f1, emotion_words
from emotrans.eval.huggingface import HuggingFaceJudge
from emotrans.eval.statistics import Resampler, Tally, mean_of
from emotrans.translators.backend import Backend
from emotrans.translators.loading import load_backend

JUDGE = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
_GOLD = {"joy": "positive", "anger": "negative", "sadness": "negative", "fear": "negative"}
_GENERAL_ROWS = 1000


def without_forms(*kinds: str) -> AbstractContextManager[Any]:
    forms = emphasiser.Emphasiser.forms
    return patch.object(
        emphasiser.Emphasiser, "forms", lambda *given: [f for f in forms(*given) if f.kind not in kinds]
    )


ABLATIONS: dict[str, Callable[[], AbstractContextManager[Any]]] = {
    "no paraphrase": lambda: without_forms("paraphrase"),
    "no rendering": lambda: without_forms("forced", "inline"),
    "no word table": lambda: patch.object(Knowledge, "has_dictionary", False),
    "no polarity check": lambda: patch.object(emphasiser, "lost_polarities", lambda *given: {}),
    "no repair": lambda: patch.object(finishing, "repair", lambda source, cues, text, knowledge: (text, [])),
    "no second decoding": lambda: patch.object(emphasiser.Emphasiser, "forms", lambda *given: []),
}


class Remembering:
    """An engine that decodes nothing twice, so that two systems differ only where their choices do."""

    def __init__(self, model: str) -> None:
        self._engine = load_backend(model, "zh", "en")
        self.name, self.profile = self._engine.name, self._engine.profile
        self._decoded: dict[tuple[str, Search], list[Hypothesis]] = {}

    def translate(self, sentences: Sequence[str], search: Search) -> list[list[Hypothesis]]:
        new = [sentence for sentence in sentences if (sentence, search) not in self._decoded]
        for sentence, hypotheses in zip(new, self._engine.translate(new, search), strict=True):
            self._decoded.setdefault((sentence, search), hypotheses)
        return [self._decoded[sentence, search] for sentence in sentences]


class Judge:
    """Reads each output once: most are the same in every row of an ablation."""

    def __init__(self) -> None:
        self._model = HuggingFaceJudge(JUDGE)
        self._heard: dict[str, str] = {}

    def polarities(self, texts: Sequence[str]) -> list[str]:
        new = [text for text in texts if text not in self._heard]
        self._heard |= {text: felt.polarity for text, felt in zip(new, self._model.tag(new), strict=True)}
        return [self._heard[text] for text in texts]


def translate(model: Backend, rows: Sequence[Row], *, plain: bool = False) -> list[str]:
    translator = Translator("zh", "en", model=model, plain=plain)
    return [result.text for result in translator.translate_many(row["src"] for row in rows)]


def chrf(outputs: Sequence[str], references: Sequence[str]) -> Tally:
    accuracy = Accuracy("en", 1)
    segments = accuracy.count([[text] for text in outputs], [[text] for text in references])
    counts = [found["chrf"] for [found] in segments]
    return Tally(np.array(counts, dtype=float), lambda sums: accuracy.score("chrf", sums))


def tallies(rows: Sequence[Row], outputs: Sequence[str], judge: Judge) -> dict[str, Tally]:
    edited = [index for index, row in enumerate(rows) if row["ref"]]
    texts, references = [outputs[index] for index in edited], [[rows[index]["ref"] for index in edited]]
    wrong = [
        (row["emotion"], float(heard != _GOLD[row["emotion"]]))
        for row, heard in zip(rows, judge.polarities(outputs), strict=True)
        if row["emotion"] in _GOLD
    ]
    return {
        "chrF": chrf(texts, references[0]),
        "emotion-word F1": emotion_word_f1(texts, references),
        "polarity errors": mean_of(error for _, error in wrong),
        "on joyful posts": mean_of(error for emotion, error in wrong if emotion == "joy"),
    }


def print_row(name: str, scores: dict[str, Tally], baseline: dict[str, Tally] | None = None) -> None:
    cells = [name]
    for measure, tally in scores.items():
        digits = 1 if measure == "chrF" else 3
        cells.append(f"{tally.score:.{digits}f}")
        if baseline:
            change = Resampler(len(tally.counts)).compare(baseline[measure], tally)
            cells[-1] += (
                f" ({change.delta:+.{digits}f}; {change.low:+.{digits}f} to {change.high:+.{digits}f})"
            )
    print("|", " | ".join(cells), "|", flush=True)


def general_sets(data: Data, model: Backend, split: str) -> Iterator[str]:
    for name in ("tatoeba", "msctd", "wmt22") if split == "test" else ("msctd", "xdailydialog"):
        rows = sample(data.parallel(name, split, "zh"), _GENERAL_ROWS)
        outputs = translate(model, rows, plain=True), translate(model, rows)
        scores = [CHRF().corpus_score(texts, [[row["ref"] for row in rows]]).score for texts in outputs]
        yield "{}: chrF {:.1f} plain, {:.1f} with emphasis".format(name, *scores)
        if name == "msctd":
            neutral = [index for index, row in enumerate(rows) if row["polarity"] == "neutral"]
            counts = [sum(len(emotion_words(texts[index], "en")) for index in neutral) for texts in outputs]
            yield "  emotion words in its neutral lines: {} plain, {} with emphasis".format(*counts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("model")
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--ablate", action="store_true", help="also take away each mechanism in turn")
    parser.add_argument("--general", action="store_true", help="also score text that is not about feelings")
    options = parser.parse_args()
    data, judge, model = Data(options.data), Judge(), Remembering(options.model)
    rows = data.parallel("hadqaet", options.split, "zh")
    plain = tallies(rows, translate(model, rows, plain=True), judge)
    print("| System |", " | ".join(plain), "|")
    print_row("plain", plain)
    print_row("emphasis", tallies(rows, translate(model, rows), judge), plain)
    for name, switched_off in ABLATIONS.items() if options.ablate else ():
        with switched_off():
            print_row(name, tallies(rows, translate(model, rows), judge))
    for line in general_sets(data, model, options.split) if options.general else ():
        print(line)


if __name__ == "__main__":
    main()
