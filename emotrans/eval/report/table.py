"""The scores laid out in rows, for the terminal and the page alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from emotrans.eval.measures import HEADLINE, MEASURES, Measure
from emotrans.eval.results import SIGNIFICANT, Evaluation
from emotrans.eval.statistics import Difference, Estimate


class Cell(NamedTuple):
    """One system's score. `verdict` is empty unless it differs significantly from the first system's."""

    estimate: Estimate
    test: Difference | None = None
    verdict: str = ""


class Row(NamedTuple):
    """A cell for each system; None where it has nothing to count."""

    title: str
    measure: Measure
    cells: Sequence[Cell | None]


def overall_rows(evaluation: Evaluation) -> list[Row]:
    """Return a row for each measure that any system has."""
    systems = [(system.metrics, evaluation.against_first(system)) for system in evaluation.systems]
    rows = (
        Row(measure.title, measure, [_cell(name, scores, tests) for scores, tests in systems])
        for name, measure in MEASURES.items()
    )
    return [row for row in rows if any(row.cells)]


def class_rows(evaluation: Evaluation, name: str) -> list[Row]:
    """Return one measure with a row for each emotion of the sources."""
    rows = (
        Row(
            f"{label} ({size:,})",
            MEASURES[name],
            [_cell(name, system.by_emotion[label], {}) for system in evaluation.systems],
        )
        for label, size in evaluation.classes.items()
    )
    return [row for row in rows if any(row.cells)]


def _cell(name: str, scores: Mapping[str, Estimate], tests: Mapping[str, Difference]) -> Cell | None:
    if name not in scores:
        return None
    test = tests.get(name)
    return Cell(
        scores[name], test, MEASURES[name].verdict(test.delta) if test and test.p_value < SIGNIFICANT else ""
    )


def signature_lines(evaluation: Evaluation) -> list[tuple[str, str]]:
    """Return the emotion measures' one signature, and sacreBLEU's for each of its measures."""
    shared = evaluation.signatures[HEADLINE]
    own = [(MEASURES[name].title, line) for name, line in evaluation.signatures.items() if line != shared]
    return [("Emotion", shared), *own]
