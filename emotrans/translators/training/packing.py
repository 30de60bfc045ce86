"""Sentences as tensors: padded in blocks of like length, and the blocks laid end to end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

_ROW_MULTIPLE = 64  # the CPU compiles a kernel for each shape of matrix, so keep the shapes few


@dataclass(frozen=True, slots=True)
class Example:
    """A pair as piece ids, each side with its end token."""

    source: list[int]
    target: list[int]
    weights: list[float]  # of each target piece in the loss


Block = Sequence[Example]


@dataclass(frozen=True, slots=True)
class Side:
    """The encoder's or the decoder's input."""

    ids: Tensor  # (rows,)
    positions: Tensor  # (rows,)
    masks: list[Tensor]  # for each block, (sentences, 1, 1, length): true where there is a piece

    @property
    def sizes(self) -> list[int]:
        """The rows of each block, and last the rows of filling."""
        sizes = [mask.numel() for mask in self.masks]
        return [*sizes, len(self.ids) - sum(sizes)]


@dataclass(frozen=True, slots=True)
class Pack:
    """What one forward pass takes."""

    source: Side
    target: Side
    labels: Tensor  # (target rows,)
    weights: Tensor  # (target rows,), zero at padding


def into_blocks(examples: Sequence[Example], pieces: int) -> Iterator[Block]:
    """Group examples of like length into blocks of about `pieces` padded pieces a side."""
    block: list[Example] = []
    longest = 0
    for example in sorted(examples, key=_by_length):
        length = max(len(example.source), len(example.target))
        if block and (len(block) + 1) * max(longest, length) > pieces:
            yield block
            block, longest = [], 0
        block.append(example)
        longest = max(longest, length)
    if block:
        yield block


def pack(blocks: Sequence[Block], start: int, device: torch.device) -> Pack:
    """Lay out blocks for the network. `start` is the id that opens the decoder's input."""
    return Pack(
        source=_side([[e.source for e in block] for block in blocks], device),
        target=_side([[[start, *e.target[:-1]] for e in block] for block in blocks], device),
        labels=_flat([[e.target for e in block] for block in blocks], device).long(),
        weights=_flat([[e.weights for e in block] for block in blocks], device).float(),
    )


def _by_length(example: Example) -> tuple[int, int]:
    """Source lengths run up and down in turn, so that a block which spans two target lengths stays even."""
    return len(example.target), len(example.source) * (-1) ** len(example.target)


def _side(blocks: Sequence[Sequence[list[int]]], device: torch.device) -> Side:
    lengths = [torch.tensor([len(row) for row in block], device=device) for block in blocks]
    masks = [torch.arange(int(n.max()), device=device) < n[:, None, None, None] for n in lengths]
    positions = [[range(len(row)) for row in block] for block in blocks]
    return Side(_flat(blocks, device), _flat(positions, device), masks)


def _flat(blocks: Sequence[Sequence[Sequence[float]]], device: torch.device) -> Tensor:
    values: list[float] = []
    for block in blocks:
        longest = max(map(len, block))
        for row in block:
            values += [*row, *[0] * (longest - len(row))]
    return torch.tensor(values + [0] * (-len(values) % _ROW_MULTIPLE), device=device)
