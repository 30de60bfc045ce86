"""Running a command's job on each file that the user named."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from emotrans.cli.terminal import Screen
from emotrans.errors import InputError

if TYPE_CHECKING:
    from emotrans.files import Summary
    from emotrans.files.output import Output


def for_each_file(
    job: Callable[[Path, "Output"], "Summary"],
    files: list[str],
    output: str | None,
    screen: Screen,
    *,
    format: str | None,
    suffix: Callable[[Path], str],
    also_read: Path | None = None,
) -> None:
    """Run the job on every file, report those that fail, and then exit with status 1 if any did."""
    from emotrans.files import plan_outputs, run_each
    from emotrans.files.output import refuse_overwriting

    plan = plan_outputs(files, None if output == "-" else output, format=format, suffix=suffix)
    inputs = [path for path, _ in plan] + ([also_read] if also_read else [])
    refuse_overwriting([target or sys.stdout.buffer for _, target in plan], inputs)
    if plan[0][1] is None:
        refuse_binary_output([path for path, _ in plan if not suffix(path)], format)

    def run_one(path: Path, target: Path | None) -> "Summary":
        with screen.standard_output(separate=len(plan) > 1) as stream:
            return job(path, target or stream)

    failures = 0
    for outcome in run_each(plan, run_one):
        if outcome.error and len(plan) == 1:
            raise outcome.error
        if error := outcome.error:
            failures += 1
            screen.notify(str(error) if str(outcome.path) in str(error) else f"{outcome.path}: {error}")
        elif outcome.summary and outcome.summary.resumed:
            screen.notify(
                f"{outcome.path}: resumed after {outcome.summary.resumed} of {outcome.summary.units} texts"
            )
    if failures:
        screen.notify(f"{failures} of {len(plan)} files failed")
        raise typer.Exit(1)


def refuse_binary_output(paths: list[Path], format: str | None) -> None:
    """Raise if a DOCX or XLSX file would go to a terminal, or be run together with other files."""
    from emotrans.formats import format_of

    for path in paths:
        if format_of(path.name, format).binary and (len(paths) > 1 or sys.stdout.isatty()):
            raise InputError(f"{path} is not text and cannot be shown; name an output with -o")
