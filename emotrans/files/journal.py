"""The results of a job so far, kept beside its output so that a killed job can go on."""

import hashlib
import json
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from emotrans.results import Edit, Emotion, Fault, Keyword, Translation

_VERSION = 1


class Journal:
    """One JSON line for each result. The file's name is a digest of all that the results depend on."""

    def __init__(self, output: Path) -> None:
        self._folder = output.parent
        self._prefix = f".emotrans-{_digest(os.fsencode(output.name))}-"
        self.resumed = 0

    def results(
        self,
        settings: object,
        texts: Iterator[str],
        translate: Callable[[Iterator[str]], Iterator[Translation]],
    ) -> Generator[Translation, None, None]:
        """Yield the stored results of the same job, then translate and store the rest."""
        path = self._folder / f"{self._prefix}{_digest(repr((_VERSION, settings)).encode())}.resume"
        self.discard(keep=path)
        # Private, because it holds the user's text.
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(path, flags, 0o600), "r+b") as file:
            valid = 0
            for text in texts:
                result = _parse(line := file.readline())
                if result is None or result.source != text:
                    texts = chain([text], texts)
                    break
                valid, self.resumed = valid + len(line), self.resumed + 1
                yield result
            file.truncate(file.seek(valid))
            for result in translate(texts):
                file.write(json.dumps(result.to_dict()).encode() + b"\n")
                file.flush()
                yield result

    def discard(self, keep: Path | None = None, *, only_empty: bool = False) -> None:
        """Delete this output's journals."""
        for path in self._folder.glob(f"{self._prefix}*.resume"):
            with suppress(OSError):
                if path != keep and not (only_empty and path.stat().st_size):
                    path.unlink()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _parse(line: bytes) -> Translation | None:
    """Return a stored result, or None for the line that a kill cut short."""
    try:
        return _translation(json.loads(line)) if line.endswith(b"\n") else None
    except (KeyError, TypeError, ValueError):
        return None


def _translation(record: dict[str, Any]) -> Translation:
    emotion = record["emotion"]
    if emotion:
        emotion = Emotion(**emotion | {"keywords": tuple(Keyword(**word) for word in emotion["keywords"])})
    nested = {
        "emotion": emotion,
        "flags": tuple(record["flags"]),
        "edits": tuple(Edit(**edit) for edit in record["edits"]),
        "faults": tuple(Fault(**fault) for fault in record["faults"]),
    }
    return Translation(**record | nested)
