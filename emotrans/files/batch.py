"""Many files in one call: where each result goes, and carrying on after a bad file."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from emotrans.errors import EmotransError, InputError
from emotrans.files.output import refuse_overwriting
from emotrans.files.running import Summary
from emotrans.formats import format_by_extension, format_of
from emotrans.formats.reading import STANDARD_INPUT, PathLike


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one file of a batch ended: with a summary, or with an error."""

    path: Path
    output: Path | None
    summary: Summary | None = None
    error: EmotransError | OSError | None = None


def plan_outputs(
    paths: Iterable[PathLike],
    output: PathLike | None,
    *,
    format: str | None = None,
    suffix: Callable[[Path], str] = lambda path: "",
) -> list[tuple[Path, Path | None]]:
    """Pair each file, and each file of a known format in each folder, with its output.

    For several files `output` is a folder, in which they keep their names, plus any `suffix`, and subfolders.
    """
    given = [Path(path) for path in paths]
    named = [item for path in given for item in _files(path, output, format)]
    if output is None:
        return [(path, None) for path, _ in named]
    folder = Path(output)
    if len(given) == 1 and not (
        given[0].is_dir() or folder.is_dir() or os.fspath(output).endswith(("/", os.sep))
    ):
        return [(given[0], folder)]
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{output} is not a folder; several files need a folder for their output")
    plan: dict[Path, Path] = {}
    for path, name in named:
        if name == STANDARD_INPUT:
            raise InputError("standard input has no name to take in a folder; give it a call of its own")
        if (other := plan.setdefault(folder / f"{name}{suffix(path)}", path)) != path:
            raise InputError(
                f"{other} and {path} would both be written to {folder / name}; give their folder"
            )
    refuse_overwriting(plan, plan.values())
    return [(path, target) for target, path in plan.items()]


def run_each(
    plan: Iterable[tuple[Path, Path | None]], job: Callable[[Path, Path | None], Summary]
) -> Iterator[Outcome]:
    """Run a job on each file of a plan. A file that fails does not stop the rest."""
    for path, output in plan:
        try:
            outcome = Outcome(path, output, job(path, output))
        except BrokenPipeError:
            raise
        except (EmotransError, OSError) as error:
            outcome = Outcome(path, output, error=error)
        yield outcome


def _files(path: Path, output: PathLike | None, format: str | None) -> list[tuple[Path, str]]:
    """Return the files that a path stands for, each with its name in the output folder."""
    if not path.is_dir() or os.fspath(path) == STANDARD_INPUT:
        return [(path, path.name)]
    wanted = format_of("", format) if format else None
    found = [
        (file, os.fspath(file.relative_to(path)))
        for file in _walk(path, Path(output).resolve() if output else None)
        if (known := format_by_extension(file.name)) and wanted in (None, known)
    ]
    if not found:
        raise InputError(f"{path} holds no file in a known format; name the files themselves")
    return found


def _walk(folder: Path, output: Path | None) -> Iterator[Path]:
    """Skip hidden files, Office's lock files, linked folders and the results of an earlier run."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and path.resolve() != output:
            yield from _walk(path, output)
