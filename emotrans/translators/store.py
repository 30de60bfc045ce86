"""The folder in which downloaded and converted models are kept."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from emotrans.errors import ModelError
from emotrans.translators.checkpoint import Checkpoint, find_weights, read_checkpoint
from emotrans.translators.profile import read_json_object

Notify = Callable[[str], None]

COMPACT = "compact"
COMPACT_FOLDER = Path(__file__).with_name(COMPACT)
_ORIGIN_FILE = "origin.json"


@dataclass(frozen=True, slots=True)
class StoredModel:
    """A model that needs no network."""

    name: str  # as `load_backend` takes it: `compact`, a hub name, or a folder's path
    pairs: tuple[tuple[str, str], ...]  # empty where the model does not name its languages
    size: int  # bytes in the store, and in the package for the bundled model


def home() -> Path:
    """Return the store's folder."""
    return Path(os.environ.get("EMOTRANS_HOME") or user_cache_path("emotrans")).expanduser().resolve()


def download_folder(name: str) -> Path:
    """Return where a hub model's files go. They are complete once the weights are there."""
    return home() / "downloads" / name.replace("/", "--")


def conversions_folder(checkpoint_folder: Path) -> Path:
    """Return where a checkpoint's conversions go; never in its own folder, which may be read-only."""
    path = checkpoint_folder.resolve()
    identity = path.relative_to(home()) if path.is_relative_to(home()) else path  # a store may be moved
    return home() / "converted" / hashlib.sha256(os.fsencode(identity)).hexdigest()[:16]


def record_origin(slot: Path, checkpoint: Checkpoint) -> None:
    """Note which folder the conversions came from, so that they can be listed."""
    origin = {"format": 1, "folder": str(checkpoint.folder.resolve())}
    (slot / _ORIGIN_FILE).write_text(json.dumps(origin), encoding="utf-8")


@contextmanager
def locked(folder: Path, notify: Notify) -> Iterator[None]:
    """Create a folder of the store and hold it against other processes. A killed holder lets go."""
    from filelock import FileLock, Timeout

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_name(f"{folder.name}.lock"))
        try:
            held = lock.acquire(timeout=1)
        except Timeout:
            notify("Waiting for another process that is preparing the same model.")
            held = lock.acquire()
        with held:
            folder.mkdir(exist_ok=True)
            yield
    except OSError as error:
        raise ModelError(
            f"cannot write to the model store {home()} ({error.strerror or error}); "
            "set EMOTRANS_HOME to a writable folder with room"
        ) from error


def stored_models() -> list[StoredModel]:
    """Return the bundled model, the downloaded ones, and the folders that have been converted."""
    models = []
    for name, folder in _known_folders().items():
        with suppress(ModelError):
            if find_weights(folder):
                owned = [conversions_folder(folder), *([] if Path(name).is_absolute() else [folder])]
                models.append(StoredModel(name, read_checkpoint(folder, name).pairs, sum(map(_size, owned))))
    return models


def remove_stored(folder: Path) -> int:
    """Delete what the store holds of a checkpoint, never a user's own folder. Return the bytes freed."""
    downloaded = [folder] if folder.parent == home() / "downloads" else []
    freed = 0
    for owned in filter(Path.is_dir, [conversions_folder(folder), *downloaded]):
        with locked(owned, lambda message: None):
            freed += _size(owned)
            shutil.rmtree(owned)
    return freed


def _known_folders() -> dict[str, Path]:
    folders = {COMPACT: COMPACT_FOLDER}
    folders |= {path.name.replace("--", "/", 1): path for path in sorted(home().glob("downloads/*/"))}
    for path in sorted(home().glob(f"converted/*/{_ORIGIN_FILE}")):
        with suppress(ModelError):
            origin = Path(read_json_object(path)["folder"])
            if (
                origin not in map(Path.resolve, folders.values())
                and conversions_folder(origin) == path.parent
            ):
                folders[str(origin)] = origin
    return folders


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
