"""The Muon optimiser (Jordan et al., 2024) in a number type of our choice.

torch's own always multiplies in bfloat16, which takes most of a run's time on a CPU that lacks that type.
"""

from typing import Any

import torch
from torch import Tensor

_MOMENTUM, _WEIGHT_DECAY = 0.95, 0.1
_ADAM_STEP_SIZE = 0.2  # the root mean square of an AdamW update, so that one learning rate suits both
_ITERATIONS = 4
_LINEAR, _CUBIC, _QUINTIC = 3.4445, -4.775, 2.0315


class Muon(torch.optim.Optimizer):
    """Moves one matrix equally far in every direction that its gradients point in."""

    def __init__(self, weight: Tensor, compute_type: torch.dtype) -> None:
        super().__init__([weight], {"lr": 0.0})
        self._weight, self._compute_type = weight, compute_type

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        """Apply the weight's gradient."""
        weight, gradient, rate = self._weight, self._weight.grad, self.param_groups[0]["lr"]
        assert gradient is not None
        state = self.state[weight]
        if not state:
            state["momentum_buffer"] = torch.zeros_like(weight)
        ahead = gradient.lerp(state["momentum_buffer"].lerp_(gradient, 1 - _MOMENTUM), _MOMENTUM)
        direction = _orthogonal(ahead.to(self._compute_type))
        weight.mul_(1 - rate * _WEIGHT_DECAY)
        weight.sub_(direction, alpha=rate * _ADAM_STEP_SIZE * max(weight.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Bring the singular values near 1, by Newton-Schulz iterations."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T  # keeps the square below small
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(_ITERATIONS):
        square = matrix @ matrix.T
        matrix = matrix.addmm(square.addmm(square, square, beta=_CUBIC, alpha=_QUINTIC), matrix, beta=_LINEAR)
    return matrix
