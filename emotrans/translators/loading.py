"""Which model translates a pair, ready to use."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from emotrans.errors import LanguageError, ModelError
from emotrans.translators import store
from emotrans.translators.checkpoint import Checkpoint, find_weights
from emotrans.translators.conversion import ensure_converted
from emotrans.translators.engine import CTranslate2Backend, open_translator
from emotrans.translators.failures import HubError, recent_failure, remember_failure
from emotrans.translators.locating import default_model, locate, obtain
from emotrans.translators.store import StoredModel, stored_models

__all__ = ["StoredModel", "download_model", "load_backend", "model_pair", "remove_model", "stored_models"]

_COMPACT_PAIR = ("zh", "en")
_PATIENCE_BEFORE_FALLBACK = 3.0  # seconds
_COMPUTE_TYPES = (
    "int8", "int8_float32", "int8_float16", "int8_bfloat16", "int16", "float16", "bfloat16", "float32",
)  # fmt: skip


def load_backend(
    model: str | Path | None,
    source: str,
    target: str,
    *,
    notify: store.Notify | None = None,
    progress: bool = False,
    compute_type: str = "int8",
    threads: int | None = None,
) -> CTranslate2Backend:
    """Return an engine for a pair of base codes, downloading and converting its model on first use.

    With no model named, that is the pair's OPUS-MT checkpoint, or for zh-en the bundled model
    where the checkpoint cannot be had. A named model never falls back.
    """
    if compute_type not in _COMPUTE_TYPES:
        raise ModelError(f"{compute_type!r} is not a compute type; use one of {', '.join(_COMPUTE_TYPES)}")
    if threads is not None and threads < 1:
        raise ModelError(f"cannot translate with {threads} threads; ask for 1 or more")
    notify, pair = notify or _ignore, (source, target)
    with explained(model, pair):
        if model is None:
            checkpoint = _default_checkpoint(pair, notify, progress)
        else:
            checkpoint = obtain(model, pair, notify=notify, progress=progress)
        precision = "int8" if compute_type.startswith("int8") else "float32"
        folder = ensure_converted(checkpoint, precision, pair, notify)
    translator = open_translator(folder, compute_type if folder.name == precision else "float32", threads)
    return CTranslate2Backend(checkpoint, translator, source, target)


def model_pair(model: str | Path) -> tuple[str | None, str | None]:
    """Return the model's languages as base codes: None for a side that has several, or is not named."""
    with explained(model):
        checkpoint = obtain(model, None, notify=_ignore, weights=False)
    return checkpoint.source, checkpoint.target


def download_model(model: str | Path, *, notify: store.Notify | None = None, progress: bool = False) -> str:
    """Download and convert a model, so that its first use needs no network or waiting. Return its name."""
    with explained(model):
        checkpoint = obtain(model, None, notify=notify or _ignore, progress=progress)
        # Any pair that the model accepts will do for the check after conversion.
        source, target = next(iter(checkpoint.prefixes), (None, "en"))
        pair = checkpoint.source or source or "en", checkpoint.target or target
        ensure_converted(checkpoint, "int8", pair, notify or _ignore)
    return checkpoint.name


def remove_model(model: str | Path) -> int:
    """Delete a model's download and conversions from the store, and return the bytes freed."""
    freed = store.remove_stored(locate(model)[1])
    if not freed:
        raise ModelError(f"the store holds nothing of {model}; see `emotrans models list`")
    return freed


def _default_checkpoint(pair: tuple[str, str], notify: store.Notify, progress: bool) -> Checkpoint:
    if pair[0] == pair[1]:
        raise LanguageError(f"the source and the target are both {pair[0]}; set them with --from and --to")
    name = default_model(*pair)
    if pair != _COMPACT_PAIR or find_weights(locate(name)[1]) or not find_weights(store.COMPACT_FOLDER):
        return obtain(name, pair, notify=notify, progress=progress)
    if not (reason := recent_failure(name)):
        try:
            return obtain(name, pair, notify=notify, progress=progress, patience=_PATIENCE_BEFORE_FALLBACK)
        except ModelError as error:
            reason = str(error).partition(";")[0]
            remember_failure(name, reason)
    notify(
        f"Using the bundled model {store.COMPACT}, which is weaker and for non-commercial use only, because "
        f"{name} could not be downloaded ({reason}). To get it, run `emotrans models download zh-en`, "
        "with HF_ENDPOINT set to a mirror if need be."
    )
    return obtain(store.COMPACT, pair, notify=notify)


@contextmanager
def explained(model: str | Path | None, pair: tuple[str, str] = ("", "")) -> Iterator[None]:
    """Add the model's name and the remedy to a failure of the hub or the disk."""
    name = default_model(*pair) if model is None else model
    try:
        yield
    except HubError as error:
        if error.missing and model is None:
            message = f"there is no default model for {'-'.join(pair)} (no {name} on the hub)"
            raise LanguageError(f"{message}; check --from and --to, or name one with --model") from error
        remedy = "check the name" if error.missing else "try again online, set HF_ENDPOINT to a mirror"
        raise ModelError(f"cannot download {name} ({error}); {remedy}, or give --model a folder") from error
    except OSError as error:
        raise ModelError(f"cannot read {name} ({error}); check its path and permissions") from error


def _ignore(message: str) -> None:
    """Drop a notice: a library is silent unless asked."""
