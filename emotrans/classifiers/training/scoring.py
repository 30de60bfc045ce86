"""Scores a classifier folder as it will be used, and lays the scores out as text."""

from collections.abc import Sequence
from pathlib import Path

from rich.cells import cell_len

from emotrans.classifiers.runtime import Runtime
from emotrans.classifiers.training.examples import Example
from emotrans.classifiers.verdict import judge
from emotrans.eval.classification import confusion_matrix, score_label_sets


def predict(folder: Path, examples: Sequence[Example]) -> list[list[str]]:
    """Return each example's label, or with several labels a row those that score at least 0.5."""
    runtime = Runtime(folder)
    readings = runtime.read([runtime.encode(example.text, example.target) for example in examples])
    emotions = [judge(runtime.card, some) for some in readings]
    if runtime.card.multi_label:
        return [
            [label for label in runtime.card.labels if emotion.scores[label] >= 0.5] for emotion in emotions
        ]
    return [[emotion.label] for emotion in emotions]


def _table(rows: Sequence[Sequence[object]]) -> str:
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(" " * (width - cell_len(cell)) + cell for cell, width in zip(row, widths, strict=True))
        for row in cells
    )


def report(gold: Sequence[Sequence[str]], predicted: Sequence[Sequence[str]], multi_label: bool) -> str:
    """Return each class's scores, their averages and a confusion matrix."""
    scores = score_label_sets(gold, predicted)
    micro, labels = scores.micro, list(scores.classes)
    summary: list[list[object]] = [
        ["", "precision", "recall", "F1", "texts"],
        *([name, c.precision, c.recall, c.f1, c.support] for name, c in scores.classes.items()),
        ["macro", scores.macro_precision, scores.macro_recall, scores.macro_f1, micro.support],
        ["micro", micro.precision, micro.recall, micro.f1, micro.support],
    ]
    matrix: list[list[object]]
    if multi_label:
        matrix = [["", "found", "missed", "wrongly given", "rightly left"]]
        for name, c in scores.classes.items():
            missed, wrong = c.support - c.correct, c.predicted - c.correct
            matrix.append([name, c.correct, missed, wrong, len(gold) - c.correct - missed - wrong])
    else:
        counts = confusion_matrix([row[0] for row in gold], [row[0] for row in predicted], labels)
        matrix = [
            ["true \\ predicted", *labels],
            *([name, *row] for name, row in zip(labels, counts, strict=True)),
        ]
    return f"{_table(summary)}\n\nAccuracy {scores.accuracy:.3f}\n\nConfusion matrix\n{_table(matrix)}"
