"""Writing a result so that it appears whole or not at all, and never in place of an input."""

import os
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from emotrans.errors import InputError
from emotrans.formats.reading import STANDARD_INPUT, PathLike, display_name

Output = PathLike | BinaryIO
_DEVICE_FOLDERS = ("/dev/fd/", "/dev/std", "/proc/")


def output_file(output: Output | None) -> Path | None:
    """Return the ordinary file that an output names. Streams, pipes and devices have none."""
    if not isinstance(output, str | os.PathLike) or os.fspath(output).startswith(_DEVICE_FOLDERS):
        return None
    path = Path(os.path.realpath(output))
    return None if path.exists() and not path.is_file() else path


def refuse_overwriting(outputs: Iterable[Output | None], inputs: Iterable[PathLike]) -> None:
    """Raise if an output is one of the inputs under any name: a link, or a redirected standard stream."""
    names = {_identity(sys.stdin if os.fspath(path) == STANDARD_INPUT else path): path for path in inputs}
    for identity in filter(None, map(_identity, outputs)):
        if identity in names:
            raise InputError(
                f"the output would overwrite {display_name(names[identity])}; choose another path"
            )


@contextmanager
def open_output(output: Output) -> Iterator[BinaryIO]:
    """Give a stream to write to. A file takes its content only if the block ends without an error."""
    if not isinstance(output, str | os.PathLike):
        yield output
        output.flush()
    elif Path(output).is_dir():
        raise InputError(f"{output} is a folder; name a file for the output")
    elif path := output_file(output):
        # The draft has no name, so even a killed job leaves nothing behind.
        with _naming(output), _draft_beside(path) as draft:
            yield draft
            _publish(draft, path)
    else:
        with _naming(output), Path(output).open("ab") as device:
            yield device


def _identity(file: object) -> tuple[int, int] | None:
    try:
        status = os.stat(file if isinstance(file, str | os.PathLike) else file.fileno())  # type: ignore[attr-defined]  # noqa: PTH116
    except (AttributeError, OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


@contextmanager
def _naming(output: PathLike) -> Iterator[None]:
    """Say which file could not be written: a full disk's error names none."""
    try:
        yield
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = os.fspath(output)
        raise


def _draft_beside(path: Path) -> BinaryIO:
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"{path} is read-only; choose another path for the output")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return tempfile.TemporaryFile(dir=path.parent)
    except OSError as error:
        raise InputError(f"cannot write in {path.parent}: {error.strerror}; choose another path") from None


def _publish(draft: BinaryIO, path: Path) -> None:
    finished = path.with_name(f".emotrans-{secrets.token_hex(6)}.tmp")
    draft.seek(0)
    try:
        with finished.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, finished)
            shutil.copyfileobj(draft, file)
            file.flush()
            os.fsync(file.fileno())
        finished.replace(path)
    finally:
        finished.unlink(missing_ok=True)
