"""The report as a table of text."""

import io
from collections.abc import Callable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from emotrans.eval.measures import HEADLINE, Measure
from emotrans.eval.report.table import Cell, Row, class_rows, overall_rows, signature_lines
from emotrans.eval.results import SIGNIFICANT, Evaluation

_COLUMN_WIDTH = 26  # of a score with its interval beside it
_COLOURS = {"better": "bold green", "worse": "bold red"}


def text_report(evaluation: Evaluation, harmless: Callable[[str], str], *, width: int, coloured: bool) -> str:
    """Return the tables, signatures and notes. `harmless` is applied to every name that a user chose."""
    page = io.StringIO()
    console = Console(
        file=page, width=width, force_terminal=coloured, markup=False, emoji=False, highlight=False
    )
    names = [harmless(system.name) for system in evaluation.systems]
    judge = harmless(evaluation.judge.name) if evaluation.judge else "none"
    console.print(
        f"{len(evaluation.segments):,} segments, {evaluation.source}-{evaluation.target}. Judge: {judge}."
    )
    console.print(_table("Measure", names, overall_rows(evaluation), width))
    if by_class := class_rows(evaluation, HEADLINE):
        console.print(_table("Preservation by emotion", names, by_class, width))
    legend = "Brackets hold 95% bootstrap intervals."
    if len(names) > 1:
        legend += f" * differs from {names[0]} at p < {SIGNIFICANT} in a paired test."
    for line in (legend, *evaluation.notes):
        console.print(harmless(line), soft_wrap=True)
    for title, signature in signature_lines(evaluation):
        console.print(f"{title}: {harmless(signature)}", style="dim", soft_wrap=True)
    return "".join(f"{line.rstrip()}\n" for line in page.getvalue().splitlines())


def _table(heading: str, names: Sequence[str], rows: Sequence[Row], width: int) -> Table:
    gap = " " if (len(names) + 1) * _COLUMN_WIDTH <= width else "\n"
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for name in (heading, *names):
        table.add_column(Text(name), overflow="fold")
    for row in rows:
        title = row.title + (" ↓" if row.measure.best == "low" else "")
        table.add_row(Text(title), *(_text(cell, row.measure, gap) for cell in row.cells))
    return table


def _text(cell: Cell | None, measure: Measure, gap: str) -> Text:
    if cell is None:
        return Text("-")
    score, low, high = map(measure.shown, (cell.estimate.score, cell.estimate.low, cell.estimate.high))
    star = "*" if cell.verdict else " "
    return Text.assemble(
        (f"{score:>6}{star}", _COLOURS.get(cell.verdict, "bold")), (f"{gap}[{low}, {high}]", "dim")
    )
