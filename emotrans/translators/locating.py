"""From a model's name or path to its checkpoint on this machine."""

import re
from pathlib import Path

from emotrans.errors import ModelError
from emotrans.translators import store
from emotrans.translators.checkpoint import Checkpoint, find_weights, read_checkpoint

_HUB_NAME = re.compile(r"\w[\w.-]{0,95}(?<![.-])/\w[\w.-]{0,95}(?<![.-])", re.ASCII)
_PUBLISHERS = {"opus-mt-": "Helsinki-NLP", "t5-": "google-t5"}


def default_model(source: str, target: str) -> str:
    """Return the hub name of a pair's OPUS-MT checkpoint."""
    return f"Helsinki-NLP/opus-mt-{source}-{target}"


def locate(model: str | Path) -> tuple[str, Path]:
    """Return the name that results carry, and the model's folder. A hub model's may be yet to come."""
    text = str(model)
    path = Path(text).expanduser()
    if model == store.COMPACT:
        return text, store.COMPACT_FOLDER
    if text and path.is_dir():
        return path.resolve().name, path.resolve()
    publisher = next((f"{owner}/" for start, owner in _PUBLISHERS.items() if text.startswith(start)), "")
    name = text if "/" in text else publisher + text
    # `models/typo` is a mistyped folder where `models` exists, and is not the hub's business.
    is_mistyped = "/" in text and path.parent.is_dir() and str(path.parent) not in _PUBLISHERS.values()
    is_local = isinstance(model, Path) or path.exists() or is_mistyped
    if _HUB_NAME.fullmatch(name) and not re.search(r"--|\.\.", name) and not is_local:
        return name, store.download_folder(name)
    return text, path.resolve() if text else Path()


def obtain(
    model: str | Path,
    pair: tuple[str, str] | None,
    *,
    notify: store.Notify,
    progress: bool = False,
    patience: float = 60,
    weights: bool = True,
) -> Checkpoint:
    """Return a checkpoint, downloading what is missing. A wrong pair is refused before the weights."""
    name, folder = locate(model)
    remote = folder == store.download_folder(name) and not find_weights(folder)
    if remote:
        from emotrans.translators import hub
        from emotrans.translators.transfer import Transfer

        transfer = Transfer(patience, progress)
        hub.fetch_description(name, transfer, notify)
    elif not (str(model) and folder.is_dir()):
        raise ModelError(
            f"{str(model)!r} is not a folder; name a model's folder, or a hub model as OWNER/NAME"
        )
    checkpoint = read_checkpoint(folder, name)
    if pair:
        checkpoint.prefix(*pair)
    if remote and weights:
        hub.fetch_weights(name, transfer, notify)
    return checkpoint
