"""Failed downloads, and a short memory of them, so that each run of an offline user does not wait anew."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from emotrans.errors import ModelError
from emotrans.translators import store

_REMEMBERED_SECONDS = 600


class HubError(ModelError):
    """The hub did not deliver. The message is the bare reason; the loader adds the model and the remedy."""

    def __init__(self, reason: str, *, missing: bool = False) -> None:
        super().__init__(reason)
        self.missing = missing  # the hub works, and has no such model


def remember_failure(name: str, reason: str) -> None:
    """Note why a model could not be fetched."""
    with suppress(OSError):
        _note(name).parent.mkdir(parents=True, exist_ok=True)
        _note(name).write_text(reason, encoding="utf-8")


def recent_failure(name: str) -> str | None:
    """Return why a model could not be fetched in the last few minutes, with the same settings."""
    with suppress(OSError):
        if 0 <= time.time() - _note(name).stat().st_mtime < _REMEMBERED_SECONDS:
            return _note(name).read_text(encoding="utf-8")
    return None


def _note(name: str) -> Path:
    # A user who has just set a mirror or a proxy expects a new try.
    settings = [
        os.environ.get(key) for key in ("HF_ENDPOINT", "HF_HUB_OFFLINE", "HTTPS_PROXY", "https_proxy")
    ]
    return store.home() / "failures" / hashlib.sha256(repr([name, settings]).encode()).hexdigest()[:16]
