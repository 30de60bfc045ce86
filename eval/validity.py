"""Measure how well the measures of `emotrans eval` agree with HADQAET's annotators, or fit the headline.

Usage: python -m eval.validity DATA [--split dev] [--judge NAME] [--fit]

DATA/parallel/hadqaet holds the splits, with the fields src, mt, ref (or null) and penalty.
--fit rewrites the weights of emotion preservation from the training split.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sacrebleu import sentence_bleu, sentence_chrf
from scipy.optimize import lsq_linear
from scipy.stats import spearmanr

import emotrans.eval
from classifiers.data import Data, Row
from emotrans.eval.evaluation import evaluate
from emotrans.eval.measures import HEADLINE, MEASURES
from emotrans.eval.preservation import WEIGHTS_FILE
from emotrans.eval.results import Output
from emotrans.eval.statistics import SAMPLES, SEED

# One fluent engine seldom drops a negation or breaks down, so its errors alone would make those too cheap.
_FLOORS = {
    "literal_slang": 0.1, "weaker_words": 0.06, "omission": 0.2, "marks": 0.05, "breakdown": 1.0,
    "reversal": 0.3, "polarity": 0.08, "emotion": 0.08, "intensity": 0.2,
}  # fmt: skip
_SOURCE_FLOORS = {**_FLOORS, "lost_terms": 0.06, "lost_slang": 0.0, "negation": 0.45}
_REFERENCE_FLOORS = {
    **_FLOORS, "lost_terms": 0.1, "negation": 0.7, "negated_words": 0.2, "missing_words": 0.0, "wording": 0.0,
    "source_slang": 0.0, "source_negation": 0.25, "source_emotion": 0.0, "source_intensity": 0.0,
}  # fmt: skip
_NEGATION = re.compile(r"(?i)\b(?:not|never) |n't\b")
_MILDER = {
    "love": "like", "hate": "dislike", "happy": "fine", "angry": "concerned", "annoying": "noticeable",
    "scared": "unsure", "afraid": "unsure", "sad": "quiet", "terrible": "ordinary", "disgusting": "plain",
    "beautiful": "decent", "great": "okay", "crazy": "different", "stupid": "simple", "wonderful": "okay",
    "excited": "ready", "uncomfortable": "different", "cry": "pause", "fucking": "rather", "damn": "well",
}  # fmt: skip
_STRONG = re.compile(rf"(?i)\b(?:{'|'.join(_MILDER)})\b")


def score(rows: Sequence[Row], texts: Sequence[str], judge: str | None, *, references: bool) -> list[Output]:
    """Score a translation of each row, as the command does."""
    wanted = [[row["ref"] for row in rows]] if references else []
    sources = [row["src"] for row in rows]
    result = evaluate(sources, {"": texts}, wanted, source="zh", target="en", judge=judge)
    return [segment.outputs[0] for segment in result.segments]


def column(rows: Sequence[Row], field: str) -> list[Any]:
    return [row[field] for row in rows]


def values(outputs: Sequence[Output], name: str) -> np.ndarray:
    """Return a ratio measure for each segment, NaN where it has nothing to count."""
    counts = (output.counts.get(name, (0, 0)) for output in outputs)
    return np.array([part / whole if whole else np.nan for part, whole in counts])


def correlation(title: str, merits: Sequence[float] | np.ndarray, rows: Sequence[Row]) -> str:
    """Return a table row: Spearman's correlation with freedom from penalty, and its bootstrap interval."""
    pairs = np.column_stack([merits, -np.array(column(rows, "penalty"))])
    pairs = pairs[~np.isnan(pairs[:, 0])]
    if len(np.unique(pairs[:, 0])) < 2:
        return f"| {title} | {len(pairs)} | | |"
    draws = np.random.default_rng(SEED).integers(len(pairs), size=(SAMPLES, len(pairs)))
    varied = (pairs[draw] for draw in draws if np.ptp(pairs[draw], axis=0).all())
    low, high = np.percentile([spearmanr(sample).statistic for sample in varied], [2.5, 97.5])
    return f"| {title} | {len(pairs)} | {spearmanr(pairs).statistic:.2f} | {low:.2f} to {high:.2f} |"


def correlations(rows: Sequence[Row], judge: str | None) -> Iterator[str]:
    edited = [row for row in rows if row["ref"]]
    outputs = score(edited, column(edited, "mt"), judge, references=True)
    yield "| Measure | Rows | Spearman | 95% interval |\n|---|---|---|---|"
    for name, measure in MEASURES.items():
        if name not in ("bleu", "chrf", "ter"):
            yield correlation(
                measure.title, values(outputs, name) * (-1 if measure.best == "low" else 1), edited
            )
    for title, scorer in ("Sentence BLEU", sentence_bleu), ("Sentence chrF", sentence_chrf):
        yield correlation(title, [scorer(row["mt"], [row["ref"]]).score for row in edited], edited)
    alone = values(score(rows, column(rows, "mt"), judge, references=False), HEADLINE)
    yield correlation(
        "Emotion preservation, references withheld", alone[np.flatnonzero(column(rows, "ref"))], edited
    )
    yield correlation("The same, with the rows that have none", alone, rows)


def without_negation(text: str) -> str:
    return _NEGATION.sub(
        lambda match: {"ca": "n", "wo": "uld"}.get(text[: match.start()][-2:].lower(), ""), text, 1
    )


def flattened(text: str) -> str:
    return _STRONG.sub(lambda match: _MILDER[match[0].lower()], text, 1)


def contrast(title: str, rows: Sequence[Row], sides: Sequence[Sequence[str]], judge: str | None) -> str:
    """Return a table row: how often the second side scores below the first, with references and without."""
    cells = []
    for references in (True, False):
        better, worse = (values(score(rows, side, judge, references=references), HEADLINE) for side in sides)
        cells.append(f"{np.mean(worse < better):.0%} ({better.mean():.2f} to {worse.mean():.2f})")
    return f"| {title} | {len(rows)} | {' | '.join(cells)} |"


def contrasts(rows: Sequence[Row], judge: str | None) -> Iterator[str]:
    yield "| Change | Rows | Falls, with references | Falls, without |\n|---|---|---|---|"
    faulty = [row for row in rows if row["ref"] and row["penalty"]]
    yield contrast("Post-edit to faulty output", faulty, [column(faulty, "ref"), column(faulty, "mt")], judge)
    damages: dict[str, Callable[[str], str]] = {
        "Negation dropped": without_negation,
        "Word flattened": flattened,
    }
    for title, damage in damages.items():
        sound = [row for row in rows if row["ref"] and not row["penalty"] and damage(row["mt"]) != row["mt"]]
        yield contrast(title, sound, [column(sound, "mt"), [damage(row["mt"]) for row in sound]], judge)


def losses(rows: Sequence[Row], field: str, names: Sequence[str], *, references: bool) -> np.ndarray:
    outputs = score(rows, column(rows, field), None, references=references)
    found = [output.preservation.losses if output.preservation else {} for output in outputs]
    return np.array([[one.get(name, 0.0) for name in names] for one in found])


def fit(rows: Sequence[Row], floors: dict[str, float], *, references: bool) -> dict[str, float]:
    """Fit the weights so that, up to a factor, the score is 1 / sqrt(1 + penalty)."""
    rows = [row for row in rows if row["ref"] or not references]
    inputs, costs = (
        losses(rows, "mt", list(floors), references=references),
        np.log1p(column(rows, "penalty")) / 2,
    )
    equations = [(inputs - inputs.mean(axis=0), costs - costs.mean())]
    if not references:  # a post-edit is better than its output by just the penalty
        edited = np.flatnonzero(column(rows, "ref"))
        mended = losses([rows[index] for index in edited], "ref", list(floors), references=False)
        equations.append((inputs[edited] - mended, costs[edited]))
    left, right = map(np.concatenate, zip(*equations, strict=True))
    lowest = np.array(list(floors.values()))
    weights = np.where(left.any(axis=0), lsq_linear(left, right, bounds=(lowest, np.inf)).x, lowest)
    return dict(zip(floors, weights.round(3).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="dev", choices=["train", "dev", "test"])
    parser.add_argument("--judge")
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    rows = Data(arguments.data).parallel("hadqaet", "train" if arguments.fit else arguments.split, "zh")
    if arguments.fit:
        weights = {
            "reference": fit(rows, _REFERENCE_FLOORS, references=True),
            "source": fit(rows, _SOURCE_FLOORS, references=False),
        }
        path = Path(emotrans.eval.__file__).with_name("data") / WEIGHTS_FILE
        path.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")
    else:
        print(*correlations(rows, arguments.judge), "", *contrasts(rows, arguments.judge), sep="\n")


if __name__ == "__main__":
    main()
