"""The state that lets an interrupted run continue, in one safetensors file."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, as_tensor, nn
from torch.optim import Optimizer

from emotrans.errors import InputError

_VERSION = "1"


@dataclass(frozen=True, slots=True)
class Progress:
    """`stale` counts the epochs since the best one."""

    epoch: int = 0
    score: float = float("-inf")
    best_score: float = float("-inf")
    stale: int = 0

    def after(self, score: float) -> "Progress":
        stale = 0 if score > self.best_score else self.stale + 1
        return Progress(self.epoch + 1, score, max(score, self.best_score), stale)


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """`job` is a digest of the data and settings: another job's state is refused."""

    path: Path
    job: str

    def exists(self) -> bool:
        return self.path.exists()

    def save(
        self, networks: Sequence[nn.Module], optimizers: Sequence[Optimizer], progress: Progress
    ) -> None:
        tensors = {
            f"network/{index}/{name}": value.contiguous()
            for index, network in enumerate(networks)
            for name, value in network.state_dict().items()
        }
        for index, optimizer in enumerate(optimizers):
            for parameter, state in optimizer.state_dict()["state"].items():
                tensors |= {f"optimizer/{index}/{parameter}/{key}": as_tensor(state[key]) for key in state}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        partial = self.path.with_suffix(".partial")
        save_file(
            tensors, partial, {"version": _VERSION, "job": self.job, "progress": json.dumps(asdict(progress))}
        )
        partial.replace(self.path)

    def restore(self, networks: Sequence[nn.Module], optimizers: Sequence[Optimizer]) -> Progress:
        progress = self._progress()
        groups: defaultdict[str, dict[str, Tensor]] = defaultdict(dict)
        for key, value in load_file(self.path).items():
            group, _, name = key.rpartition("/")
            groups[group][name] = value
        for index, network in enumerate(networks):
            network.load_state_dict(groups[f"network/{index}"])
        for index, optimizer in enumerate(optimizers):
            prefix = f"optimizer/{index}/"
            state = {int(key.removeprefix(prefix)): groups[key] for key in groups if key.startswith(prefix)}
            optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        return progress

    def _progress(self) -> Progress:
        try:
            with safe_open(self.path, "pt") as stored:
                header = stored.metadata() or {}
        except SafetensorError as error:
            raise InputError(f"{self.path} is damaged; delete it to train from the start") from error
        if (header.get("version"), header.get("job")) != (_VERSION, self.job):
            raise InputError(
                f"{self.path} is from a run with other data or settings; "
                "repeat that command, choose another folder, or delete the file"
            )
        return Progress(**json.loads(header["progress"]))
