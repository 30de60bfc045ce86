"""The one training loop."""

import copy
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import torch
from torch import Tensor

from emotrans.classifiers.networks.network import Network
from emotrans.classifiers.passages import batches
from emotrans.classifiers.training.checkpoint import Checkpoint, Progress
from emotrans.classifiers.training.dataset import Dataset
from emotrans.classifiers.training.losses import Loss

_AVERAGE_EVERY = 8


@dataclass(frozen=True, slots=True)
class Schedule:
    """`balance` is the power of the inverse class frequency in the loss: from 0 (unweighted) to 1."""

    epochs: int = 20
    patience: int = 3
    words_per_batch: int = 2000
    learning_rate: float = 2e-3
    vector_learning_rate: float = 4e-3
    ngram_learning_rate: float = 0.1
    balance: float = 0.0
    bfloat16: bool = False
    seed: int = 1


@torch.no_grad()
def predict_views(network: Network, data: Dataset) -> Tensor:
    """Return the shared head's logits [views, passages, labels + 1]."""
    network.eval()
    views = torch.zeros(len(network.view_weights), len(data), network.head.out_features)
    for indexes in batches(data.passages, range(len(data)), 4000):
        batch = data.batch(indexes)
        views[:, indexes] = network(batch.rows, batch.layout).views
    return views


class Trainer:
    """Trains a network, and keeps the moving average of its weights that scored best on dev data."""

    def __init__(self, network: Network, data: Dataset, loss: Loss, schedule: Schedule) -> None:
        self.network, self.data, self.loss, self.schedule = network, data, loss, schedule
        self.average, self.best = copy.deepcopy(network), copy.deepcopy(network)
        self.progress = Progress()
        self._dense = [weights for name, weights in network.named_parameters() if ".table." not in name]
        self.optimizers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(self._dense, schedule.learning_rate, weight_decay=0.05, fused=True),
            torch.optim.SparseAdam(network.vectors.parameters(), schedule.vector_learning_rate),
        ]
        if network.ngrams is not None:
            table = network.ngrams.table.parameters()
            self.optimizers.append(
                torch.optim.Adagrad(table, schedule.ngram_learning_rate, initial_accumulator_value=0.03)
            )

    def run(
        self, score: Callable[[Network], float], checkpoint: Checkpoint | None = None
    ) -> Iterator[Progress]:
        """Yield after each epoch, until the last or until the score stops rising. The result is `best`."""
        networks = [self.network, self.average, self.best]
        if checkpoint and checkpoint.exists():
            self.progress = checkpoint.restore(networks, self.optimizers)
        while self.progress.epoch < self.schedule.epochs and self.progress.stale < self.schedule.patience:
            self._train_epoch()
            self.progress = self.progress.after(score(self.average.eval()))
            if not self.progress.stale:
                self.best.load_state_dict(self.average.state_dict())
            if checkpoint:
                checkpoint.save(networks, self.optimizers, self.progress)
            yield self.progress

    def _shuffled_batches(self) -> list[list[int]]:
        """Each epoch has its own seed, so that a resumed run continues exactly."""
        seed = self.schedule.seed * 1000 + self.progress.epoch
        torch.manual_seed(seed)
        shuffler = random.Random(seed)
        order = shuffler.sample(range(len(self.data)), len(self.data))
        # A small set gets small batches, or an epoch would be too few steps to learn anything.
        words = sum(len(passage.words) for passage in self.data.passages)
        found = list(batches(self.data.passages, order, min(self.schedule.words_per_batch, words // 30)))
        return shuffler.sample(found, len(found))

    def _train_epoch(self) -> None:
        self.network.train()
        epoch = self._shuffled_batches()
        for step, indexes in enumerate(epoch, 1):
            self._step(indexes)
            if step % _AVERAGE_EVERY == 0 or step == len(epoch):
                # The average reaches back over about a third of the steps so far, and at most one epoch.
                reach = min(len(epoch), (self.progress.epoch * len(epoch) + step) / 3)
                self._update_average(min(1.0, _AVERAGE_EVERY / reach))

    def _step(self, indexes: list[int]) -> None:
        batch = self.data.batch(indexes)
        with torch.autocast("cpu", torch.bfloat16, enabled=self.schedule.bfloat16):
            outputs = self.network(batch.rows, batch.layout, batch.schemes)
        self.network.zero_grad()
        torch.autograd.backward(self.loss(outputs, batch))
        torch.nn.utils.clip_grad_norm_(self._dense, 200.0)
        with torch.sparse.check_sparse_tensor_invariants(False):  # type: ignore[no-untyped-call]
            for optimizer in self.optimizers:
                optimizer.step()

    @torch.no_grad()
    def _update_average(self, share: float) -> None:
        for averaged, current in zip(self.average.parameters(), self.network.parameters(), strict=True):
            averaged.lerp_(current, share)
