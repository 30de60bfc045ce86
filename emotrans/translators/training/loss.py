"""Weighted cross-entropy over the pieces that a model may write."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from emotrans.translators.training.packing import Pack

SHUT_OUT = -1e4  # the logit bias of a piece that the model never writes; float16 can hold it
_CPU_ROWS = 256  # the logits of so many rows stay in the cache


class OutputLayer:
    """The output layer without the pieces that its bias shuts out, which in a new model are most."""

    def __init__(self, model: Any) -> None:
        bias = model.final_logits_bias.flatten()
        writable = bias > SHUT_OUT / 2
        writable[model.config.pad_token_id] = False
        self._ids = writable.nonzero().flatten()
        self._columns = (writable.cumsum(0) - 1).clamp(min=0)  # piece id -> column of the logits
        self._bias, self._table = bias[self._ids], model.lm_head.weight

    def loss(self, states: Tensor, pack: Pack, smoothing: float = 0.0) -> Tensor:
        """Return the weighted sum of negative log-probabilities. Smoothing shapes only its gradient."""
        table = functional.embedding(self._ids, self._table, sparse=True)  # (writable, width)
        labels = self._columns[pack.labels]
        total: Tensor = _CrossEntropy.apply(states, table, self._bias, labels, pack.weights, smoothing)  # type: ignore[no-untyped-call]
        return total


class _CrossEntropy(torch.autograd.Function):
    """Finds the gradients with the loss, a few rows at a time, so that the logits are never all held."""

    @staticmethod
    def forward(
        ctx: Any,
        states: Tensor,
        table: Tensor,
        bias: Tensor,
        labels: Tensor,
        weights: Tensor,
        smoothing: float,
    ) -> Tensor:
        total = torch.zeros((), device=states.device)
        ctx.by_states, ctx.by_table = torch.empty_like(states), torch.zeros_like(table)
        step = len(states) if states.is_cuda else _CPU_ROWS
        for rows in (slice(start, start + step) for start in range(0, len(states), step)):
            right, weight = labels[rows, None], weights[rows, None]
            chances = functional.linear(states[rows], table, bias).softmax(1)  # (rows, writable)
            chance = chances.gather(1, right).float()
            total -= (chance.clamp(min=1e-30).log() * weight).sum()
            if any(ctx.needs_input_grad):
                errors = chances.scatter_(1, right, (chance - 1 + smoothing).to(chances.dtype))
                errors -= smoothing / len(table)
                ctx.by_states[rows] = errors @ table * weight
                ctx.by_table.addmm_(errors.T, (states[rows] * weight).to(states.dtype))
        return total

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        return ctx.by_states * gradients[0], ctx.by_table * gradients[0], None, None, None, None
