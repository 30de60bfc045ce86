"""The report of `emotrans check`: the worst translations first."""

import heapq
from typing import TYPE_CHECKING

from emotrans.cli.terminal import highlighted, styled
from emotrans.results import Translation

if TYPE_CHECKING:
    from emotrans.files import Step

_HIGH, _RAISED = 0.7, 0.4


class Findings:
    """Counts all results and keeps only the worst, however long the file is."""

    def __init__(self, top: int, limit: float | None) -> None:
        self._top, self._limit = top, limit
        self._worst: list[tuple[float, int, int, str, Translation]] = []
        self._checked = self._flagged = self._repaired = self._above = self._unscored_flagged = 0

    def add(self, step: "Step") -> None:
        """Take one result into account."""
        result = step.result
        if not (result.source + result.text).strip():
            return
        self._checked += 1
        self._flagged += bool(result.flags)
        self._repaired += bool(result.edits)
        if self._limit is not None and result.risk is not None:
            self._above += result.risk > self._limit
        elif self._limit is not None and self._limit < 1:
            self._unscored_flagged += bool(result.flags)
        if result.risk is not None or result.flags:
            push = heapq.heappush if len(self._worst) < self._top else heapq.heappushpop
            push(self._worst, (result.risk or 0.0, len(result.flags), -step.done, step.unit.where, result))

    def report(self, *, coloured: bool) -> str:
        """Return the worst results with their reasons, and a last line of totals."""
        blocks = [_block(where, result, coloured) for *_, where, result in sorted(self._worst, reverse=True)]
        totals = f"{self._checked} checked, {self._flagged} flagged"
        totals += f", {self._repaired} repaired" if self._repaired else ""
        totals += f"; the worst {self._top} are shown" if len(blocks) == self._top < self._checked else ""
        return "".join(blocks) + totals + "\n"

    def failure(self) -> str | None:
        """Say why `--fail-above` fails, if it does. Where no risk can be scored, a flag fails it."""
        if self._above:
            return f"{self._above} of {self._checked} translations have a risk above {self._limit:g}"
        if self._unscored_flagged:
            return f"{self._unscored_flagged} of {self._checked} translations fail the structural checks"
        return None


def _block(where: str, result: Translation, coloured: bool) -> str:
    from emotrans.formats.cells import fault_notes

    risk = result.risk
    colour = "red" if risk is None or risk >= _HIGH else "yellow" if risk >= _RAISED else "green"
    heading = styled("flagged" if risk is None else f"risk {risk:.2f}", colour, coloured=coloured)
    notes = fault_notes(result)
    notes += [f"repaired {edit.before!r} to {edit.after!r}: {edit.reason}" for edit in result.edits]
    notes += [f"flags: {', '.join(result.flags)}"] if result.flags else []
    lines = [
        f"{heading}  {styled(where, None, coloured=False)}",
        highlighted(
            result.source, ((fault.start, fault.end) for fault in result.faults), "red", coloured=coloured
        ),
        *(styled(line, None, coloured=False) for line in (result.text, *(f"- {note}" for note in notes))),
    ]
    return "\n  ".join(lines) + "\n\n"
