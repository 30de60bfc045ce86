"""Converting a checkpoint once, checking the result, and keeping it in the store."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from emotrans.errors import ModelError
from emotrans.translators import store
from emotrans.translators.checkpoint import TOKENIZER_FILES, WEIGHT_FILES, Checkpoint, find_weights
from emotrans.translators.smoke import working_precision

_FORMAT = 2  # raise it when the converter's output changes, so that models are converted again
_SAMPLE_BYTES = 1 << 16


def ensure_converted(
    checkpoint: Checkpoint, precision: str, pair: tuple[str, str], notify: store.Notify
) -> Path:
    """Return the converted model's folder, whose name is the precision that proved to work."""
    slot = store.conversions_folder(checkpoint.folder)
    entry = slot / f"{_fingerprint(checkpoint)}-{precision}"
    if not entry.is_dir():
        with store.locked(slot, notify):
            if not entry.is_dir():
                notify(f"Converting {checkpoint.name}; this happens once.")
                _clear_stale(entry)
                store.record_origin(slot, checkpoint)
                _convert(checkpoint, entry, precision, pair, notify)
    return entry / ("int8" if (entry / "int8").is_dir() else "float32")


def _convert(
    checkpoint: Checkpoint, entry: Path, precision: str, pair: tuple[str, str], notify: store.Notify
) -> None:
    with tempfile.TemporaryDirectory(dir=entry.parent, ignore_cleanup_errors=True) as scratch:
        staged = Path(scratch, "staged")
        staged.mkdir()
        _run_converter(checkpoint, staged, precision)
        working = working_precision(checkpoint, staged, *pair)
        if working != precision:
            notify(f"{checkpoint.name} translates badly in {precision}, so it will run in {working}.")
        for folder in staged.iterdir():
            if folder.name != working:
                shutil.rmtree(folder)
        staged.rename(entry)  # the entry appears whole or not at all


def _run_converter(checkpoint: Checkpoint, output: Path, precision: str) -> None:
    module = "emotrans.translators.converter"
    process = subprocess.run(
        [sys.executable, "-P", "-m", module, str(checkpoint.folder), str(output), precision],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    if process.returncode:
        said = process.stderr.strip().splitlines()[-1:] if process.returncode > 0 else []
        cause = said[0] if said else "the converter was killed, perhaps for lack of memory"
        raise ModelError(
            f"cannot convert {checkpoint.name} ({cause}); check the files in {checkpoint.folder}"
        )


def _clear_stale(entry: Path) -> None:
    """Delete conversions of the folder's earlier contents, and whatever a killed process left."""
    fingerprint = entry.name.partition("-")[0]
    for other in entry.parent.glob("*/"):
        if not other.name.startswith(fingerprint):
            shutil.rmtree(other, ignore_errors=True)


def _fingerprint(checkpoint: Checkpoint) -> str:
    """Identify the folder's contents without reading all of the weights at every start."""
    weights = find_weights(checkpoint.folder)
    if weights is None:
        raise ModelError(f"{checkpoint.folder} has no weights; add its {' or '.join(WEIGHT_FILES)}")
    digest = hashlib.sha256(str(_FORMAT).encode())
    files = ("config.json", "tokenizer_config.json", "target_vocab.json", *TOKENIZER_FILES[checkpoint.family])
    for path in filter(Path.is_file, [weights, *(checkpoint.folder / file for file in files)]):
        status = path.stat()
        digest.update(f"{path.name} {status.st_size} {status.st_mtime_ns}".encode())
        with path.open("rb") as file:  # some copies and image builds give every version one time stamp
            file.seek(max(0, status.st_size - _SAMPLE_BYTES) // 2)
            digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()[:16]
