"""Marian's forward pass over packed blocks, on the modules of a transformers model.

One pass takes sentences of many lengths with almost no padding, which transformers' own cannot.
"""

import random
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from emotrans.translators.training.packing import Pack, Side

Drop = Callable[[Tensor], Tensor]
_NOISE_VALUES = 1 << 22


class Dropout:
    """Dropout by random windows on one long mask, because drawing masks is slow on a CPU."""

    def __init__(self, rate: float, like: Tensor) -> None:
        kept = torch.rand(_NOISE_VALUES, generator=torch.Generator().manual_seed(0)) >= rate
        self._mask = (kept / (1 - rate)).to(like)
        self._rate = rate

    def seeded(self, seed: str) -> Drop:
        """Return a dropout function whose masks depend on the seed alone."""
        chance = random.Random(seed)

        def drop(states: Tensor) -> Tensor:
            if states.is_cuda or states.numel() > _NOISE_VALUES // 2:
                return functional.dropout(states, self._rate)
            start = chance.randrange(_NOISE_VALUES // 2)
            return states * self._mask[start : start + states.numel()].view_as(states)

        return drop


def decoder_states(model: Any, pack: Pack, drop: Drop = lambda states: states) -> Tensor:
    """Return the last decoder layer's output: (target rows, width)."""
    source, target = pack.source, pack.target
    memory = drop(_embed(model.model.encoder, source))
    for layer in model.model.encoder.layers:
        attended = _attend(layer.self_attn, memory, source, memory, source, source.masks)
        memory = _feed_forward(layer, layer.self_attn_layer_norm(memory + drop(attended)), drop)
    states = drop(_embed(model.model.decoder, target))
    for layer in model.model.decoder.layers:
        attended = _attend(layer.self_attn, states, target, states, target, [None] * len(target.masks))
        states = layer.self_attn_layer_norm(states + drop(attended))
        attended = _attend(layer.encoder_attn, states, target, memory, source, source.masks)
        states = _feed_forward(layer, layer.encoder_attn_layer_norm(states + drop(attended)), drop)
    return states


def _embed(stack: Any, side: Side) -> Tensor:
    pieces = functional.embedding(side.ids, stack.embed_tokens.weight, sparse=True)
    embedded: Tensor = pieces * stack.embed_scale + stack.embed_positions.weight[side.positions]
    return embedded


def _feed_forward(layer: Any, states: Tensor, drop: Drop) -> Tensor:
    result: Tensor = layer.final_layer_norm(states + drop(layer.fc2(layer.activation_fn(layer.fc1(states)))))
    return result


def _attend(
    module: Any, states: Tensor, side: Side, memory: Tensor, memory_side: Side, masks: Sequence[Tensor | None]
) -> Tensor:
    """Attend within each block. A mask of None means causal attention."""
    queries, filling = _heads(module.q_proj(states), side, module.num_heads)
    keys, _ = _heads(module.k_proj(memory), memory_side, module.num_heads)
    values, _ = _heads(module.v_proj(memory), memory_side, module.num_heads)
    blocks = map(_attention, queries, keys, values, masks)
    rows = [block.transpose(1, 2).reshape(-1, states.shape[1]) for block in blocks]
    attended: Tensor = module.out_proj(torch.cat([*rows, filling]).to(states.dtype))
    return attended


def _attention(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None) -> Tensor:
    """Spelt out, because on sentences torch's fused kernel takes a CPU half as long again."""
    scores = query @ key.transpose(2, 3) * query.shape[3] ** -0.5  # (sentences, heads, queries, keys)
    if mask is None:
        mask = torch.ones(scores.shape[2:], dtype=torch.bool, device=scores.device).tril()
    attended: Tensor = scores.masked_fill(~mask, -torch.inf).softmax(3) @ value
    return attended


def _heads(rows: Tensor, side: Side, heads: int) -> tuple[list[Tensor], Tensor]:
    """Return each block as (sentences, heads, length, head width), and the rows of filling."""
    # In bfloat16 the CPU would compile a kernel for each shape of block.
    *blocks, filling = torch.split(rows if rows.is_cuda else rows.float(), side.sizes)
    shaped = [
        block.view(len(mask), mask.shape[-1], heads, -1).transpose(1, 2)
        for block, mask in zip(blocks, side.masks, strict=True)
    ]
    return shaped, filling
