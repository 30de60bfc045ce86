"""What all jobs share: results flow from an engine past a watcher into the output."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import tee

from emotrans.files.opened import Opened
from emotrans.files.output import Output, open_output
from emotrans.formats.document import Process, Unit
from emotrans.formats.jsonl import json_line
from emotrans.results import Translation


@dataclass(frozen=True, slots=True)
class Step:
    """One finished unit. `total` is None while a pipe is read."""

    unit: Unit
    result: Translation
    done: int
    total: int | None


@dataclass(slots=True)
class Summary:
    """What a job did. `resumed` counts the results taken over from an interrupted run."""

    units: int = 0
    resumed: int = 0
    source: str | None = None
    highest_risk: float | None = None


Watch = Callable[[Step], None]
Line = Callable[[Translation], str]


def run(
    opened: Opened,
    process: Process,
    output: Output | None,
    line: Line | None,
    watch: Watch | None,
    summary: Summary,
) -> Summary:
    """Write the document again with its results or, given `line`, one line for each result."""
    total = opened.survey.count if opened.survey else None

    def watched(units: Iterator[Unit]) -> Iterator[Translation]:
        ahead, behind = tee(units)
        for unit, result in zip(behind, process(ahead), strict=True):
            summary.units += 1
            if result.risk is not None:
                summary.highest_risk = max(result.risk, summary.highest_risk or 0.0)
            if watch:
                watch(Step(unit, result, summary.units, total))
            yield result

    if output is None:
        for _ in watched(opened.document.units()):
            pass
        return summary
    with open_output(output) as stream:
        if line is None:
            opened.document.rewrite(watched, stream)
        else:
            for result in watched(opened.document.units()):
                stream.write(f"{line(result)}\n".encode())
    return summary


def result_record(result: Translation) -> str:
    """Return the line that `--json` prints for a translation."""
    return json_line(result.to_dict())
