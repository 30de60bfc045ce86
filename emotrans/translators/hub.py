"""Fetching a checkpoint from the model hub into the store."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import try_to_load_from_cache

from emotrans.errors import ModelError
from emotrans.translators import store
from emotrans.translators.checkpoint import TOKENIZER_FILES, WEIGHT_FILES, find_weights, read_config
from emotrans.translators.failures import HubError
from emotrans.translators.profile import PROFILE_FILE
from emotrans.translators.transfer import Transfer

_OPTIONAL_FILES = ("tokenizer_config.json", "target_vocab.json", PROFILE_FILE)


def fetch_description(name: str, transfer: Transfer, notify: store.Notify) -> None:
    """Fetch all but the weights: enough to refuse a wrong model before the long download."""
    cached = _cached_snapshot(name)
    # Ask before taking the lock, so that processes do not queue to wait for a dead hub.
    if cached is None and transfer.look_up(name, "config.json") is None:
        raise HubError("the hub has no such model", missing=True)
    with _incomplete_download(name, notify) as folder:
        if folder is None:
            return
        _fetch(name, "config.json", cached, transfer)
        for file in (*TOKENIZER_FILES[read_config(folder, name)["model_type"]], *_OPTIONAL_FILES):
            _fetch(name, file, cached, transfer)


def fetch_weights(name: str, transfer: Transfer, notify: store.Notify) -> None:
    """Fetch the weights, which completes the download."""
    cached = _cached_snapshot(name)
    with _incomplete_download(name, notify) as folder:
        if folder is None:
            return
        notify(f"{'Copying' if cached else 'Downloading'} {name} to {folder}; this happens once.")
        if not any(_fetch(name, file, cached, transfer) for file in WEIGHT_FILES):
            raise ModelError(f"{name} has no {' or '.join(WEIGHT_FILES)} on the hub; name another model")


@contextmanager
def _incomplete_download(name: str, notify: store.Notify) -> Iterator[Path | None]:
    """Lock the model's folder and yield it, or None if another process has completed it meanwhile."""
    folder = store.download_folder(name)
    with store.locked(folder, notify):
        yield None if find_weights(folder) else folder


def _fetch(name: str, file: str, cached: Path | None, transfer: Transfer) -> bool:
    """Put one file in the store; return False if the model has no such file."""
    destination = store.download_folder(name) / file
    if cached is None:
        return transfer.download(name, destination)
    if (cached / file).is_file():
        shutil.copyfile(cached / file, destination.with_suffix(".part")).replace(destination)
    return destination.is_file()


def _cached_snapshot(name: str) -> Path | None:
    """Return the model's folder in transformers' own cache, if it is whole there."""
    config = try_to_load_from_cache(name, "config.json")
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    has_tokenizer = any(
        all((folder / file).is_file() for file in files) for files in TOKENIZER_FILES.values()
    )
    return folder if has_tokenizer and find_weights(folder) else None
