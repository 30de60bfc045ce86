"""The state from which a killed run goes on: a safetensors file with JSON counters in its header."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from emotrans.errors import InputError

_FORMAT = "1"


@dataclass(slots=True)
class Position:
    """How far a run has come."""

    cursors: list[float]  # pairs drawn from each corpus
    starting_loss: float  # on the dev pairs, before the first step
    best_loss: float | None = None
    rounds: int = 0
    steps: int = 0
    pairs: float = 0.0
    pieces: int = 0
    seconds: float = 0.0
    checked: float = 0.0  # the share of the run that was done at the last check


@dataclass(frozen=True, slots=True)
class StateFile:
    """`job` is a digest of the run's data and settings."""

    path: Path
    job: str

    def save(self, position: Position, tensors: dict[str, Tensor]) -> None:
        """Replace the file in one step, so that a kill leaves the old state or the new."""
        header = {"format": _FORMAT, "job": self.job, "position": json.dumps(asdict(position))}
        draft = self.path.with_suffix(".draft")
        save_file(tensors, draft, header)
        draft.replace(self.path)

    def load(self) -> tuple[Position, dict[str, Tensor]] | None:
        """Return what was saved, if anything was."""
        if not self.path.exists():
            return None
        afresh = f"delete {self.path.parent.parent} to start again"
        try:
            with safe_open(self.path, "pt") as file:
                header = file.metadata() or {}
        except SafetensorError as error:
            raise InputError(f"the saved state {self.path} is damaged; {afresh}") from error
        if header.get("format") != _FORMAT:
            raise InputError(f"{self.path} was saved by a later emotrans; upgrade, or {afresh}")
        if header["job"] != self.job:
            raise InputError(
                f"the unfinished run had other data or settings; repeat its command, or {afresh}"
            )
        return Position(**json.loads(header["position"])), load_file(self.path)
