"""A model with its optimisers: one update, the loss on held-out pairs, and the state to resume from."""

import copy
from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

import torch
from torch import Tensor

from emotrans.translators.training.forward import Dropout, decoder_states
from emotrans.translators.training.loss import OutputLayer
from emotrans.translators.training.muon import Muon
from emotrans.translators.training.packing import Block, Pack, pack
from emotrans.translators.training.settings import Settings

_SMOOTHING = 0.1


def best_device() -> torch.device:
    """Return the GPU if there is one."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Learner:
    """Keeps the weights in float32, and computes on a copy in bfloat16 where the hardware has that."""

    def __init__(self, model: Any, settings: Settings, workers: Executor) -> None:
        self.device = best_device()
        self.model = model.to(self.device)
        self._copy = copy.deepcopy(model).to(_compute_type(self.device))
        self._workers = workers
        self._weights, self._copies = _trainable(self.model), _trainable(self._copy)
        self._optimizers = {name: _optimizer(name, p, settings) for name, p in self._weights.items()}
        self._output = OutputLayer(self._copy)
        self._dropout = Dropout(settings.dropout, self._copy.lm_head.weight)

    def update(self, blocks: Sequence[Block], rate: float, seed: str) -> float:
        """Take one step, and return its loss a piece."""
        # Two halves in threads of their own keep two cores busier than splitting each small product does.
        count = 1 if self.device.type == "cuda" else min(2, len(blocks))
        pieces = sum(sum(example.weights) for block in blocks for example in block)
        halves = self._workers.map(
            lambda half: self._gradients(blocks[half::count], pieces, f"{seed} {half}"), range(count)
        )
        losses, gradients = zip(*halves, strict=True)
        by_weight = zip(*gradients, strict=True)
        list(self._workers.map(lambda name, parts: self._apply(name, parts, rate), self._weights, by_weight))
        return float(sum(losses))

    def loss(self, blocks: Sequence[Block]) -> float:
        """Return the loss a piece, without dropout."""

        @torch.no_grad()
        def total(block: Block) -> float:
            packed = self._pack([block])
            return float(self._output.loss(decoder_states(self._copy, packed), packed))

        return sum(self._workers.map(total, blocks)) / sum(sum(e.weights) for block in blocks for e in block)

    def state(self) -> dict[str, Tensor]:
        """Return the weights and the optimisers' moments."""
        moments = {
            f"{name}/{key}": value
            for name, weight in self._weights.items()
            for key, value in self._optimizers[name].state[weight].items()
        }
        return {name: weight.detach() for name, weight in self._weights.items()} | moments

    @torch.no_grad()
    def restore(self, state: dict[str, Tensor]) -> None:
        """Take up what `state` returned."""
        for label, value in state.items():
            name, _, key = label.partition("/")
            if key:
                self._optimizers[name].state[self._weights[name]][key] = value.to(self.device, copy=True)
            else:
                self._copies[name].copy_(self._weights[name].copy_(value))

    def _pack(self, blocks: Sequence[Block]) -> Pack:
        return pack(blocks, self.model.config.decoder_start_token_id, self.device)

    def _gradients(self, blocks: Sequence[Block], pieces: float, seed: str) -> tuple[float, Sequence[Tensor]]:
        packed = self._pack(blocks)
        states = decoder_states(self._copy, packed, self._dropout.seeded(seed))
        loss = self._output.loss(states, packed, _SMOOTHING) / pieces
        return loss.item(), torch.autograd.grad(loss, list(self._copies.values()))

    @torch.no_grad()
    def _apply(self, name: str, gradients: Sequence[Tensor], rate: float) -> None:
        weight, optimizer = self._weights[name], self._optimizers[name]
        weight.grad = torch.zeros_like(weight) if weight.grad is None else weight.grad.zero_()
        for gradient in gradients:
            if gradient.is_sparse:  # rows of an embedding table
                weight.grad.index_add_(0, gradient._indices()[0], gradient._values().float())
            else:
                weight.grad += gradient
        if weight is self.model.model.decoder.embed_tokens.weight:
            weight.grad[self.model.config.pad_token_id] = 0  # other Marian runtimes assume that it stays zero
        optimizer.param_groups[0]["lr"] = rate
        optimizer.step()
        self._copies[name].copy_(weight)


def _trainable(model: Any) -> dict[str, Tensor]:
    for stack in (model.model.encoder, model.model.decoder):
        stack.embed_positions.requires_grad_(False)
    return {name: weight for name, weight in model.named_parameters() if weight.requires_grad}


def _optimizer(name: str, weight: Tensor, settings: Settings) -> torch.optim.Optimizer:
    if settings.from_scratch and weight.dim() == 2 and ".layers." in name:
        return Muon(weight, _compute_type(weight.device))
    return torch.optim.AdamW([weight], betas=(0.9, 0.98), weight_decay=0.0, fused=True)


def _compute_type(device: torch.device) -> torch.dtype:
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32
