"""Layers that the architectures share. Shapes: S sentences, T words, D passages, N sentences of a passage."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.passages import NGRAMS, PIECES, WORD
from emotrans.classifiers.vocabulary import PADDING, UNKNOWN


def masked_softmax(scores: Tensor, mask: Tensor) -> Tensor:
    """Softmax over the last axis that gives padding no weight."""
    return scores.float().masked_fill(~mask, -1e9).softmax(-1)


def weighted_sum(weights: Tensor, states: Tensor) -> Tensor:
    """[S, T] and [S, T, H] to [S, H]."""
    return (weights.unsqueeze(-1).to(states.dtype) * states).sum(1)


def max_pool(states: Tensor, mask: Tensor) -> Tensor:
    """[S, T, H] to [S, H]."""
    return states.masked_fill(~mask.unsqueeze(-1), -1e4).max(1).values


def last_state(states: Tensor, mask: Tensor) -> Tensor:
    """[S, T, H] to [S, H]: the state at each sentence's last word."""
    return weighted_sum(mask & (mask.long().cumsum(1) == mask.sum(1, keepdim=True)), states)


def scripted(loop: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """Compile a loop during export only. A trace alone would unroll it to the length of the example."""
    return torch.jit.script(loop) if torch.jit.is_tracing() else loop  # type: ignore[attr-defined, no-untyped-call]


def by_passage(values: Tensor, layout: Tensor) -> Tensor:
    """Arrange [S, H] as [D, N, H], with zeros for padding."""
    return values[layout.clamp(min=0)] * (layout >= 0).unsqueeze(-1)


def _kept(shape: torch.Size, rate: float) -> Tensor:
    return (torch.rand(shape) >= rate) / (1 - rate)


class SequenceDropout(nn.Dropout):
    """Drops the same units at every word, which suits recurrent layers and draws few random numbers."""

    def forward(self, input: Tensor) -> Tensor:
        return input * _kept(input[:, :1].shape, self.p).to(input.dtype) if self.training else input


def _sparse_table(weights: Tensor) -> nn.Module:
    """A step updates only the rows that its batch used."""
    table = nn.Embedding(len(weights), weights.shape[1], PADDING, sparse=True)
    table.weight = nn.Parameter(weights)
    return table


class WordVectors(nn.Module):
    """A word's Word2Vec vector, beside the sum of its pieces' vectors."""

    def __init__(self, config: NetworkConfig, vectors: Tensor) -> None:
        super().__init__()
        self.table = _sparse_table(vectors.clone())
        self.config = config
        self.size = vectors.shape[1] * (1 + config.pieces)
        self.dropout = SequenceDropout(config.dropout)

    def forward(self, rows: Tensor) -> Tensor:
        words = rows[..., WORD]
        if self.training:
            words = words.masked_fill(torch.rand(words.shape) < self.config.word_dropout, UNKNOWN)
        vectors = self.table(words)
        if self.config.pieces:
            pieces = rows[..., PIECES]
            count = (pieces != PADDING).sum(-1, keepdim=True).clamp(min=1).float()
            vectors = torch.cat([vectors, self.table(pieces).sum(-2) / count.sqrt()], -1)
        dropped: Tensor = self.dropout(vectors)
        return dropped


class NgramModel(nn.Module):
    """A linear model over words, pieces and hashed pairs. It errs in other places than a network does."""

    def __init__(self, features: int, outputs: int) -> None:
        super().__init__()
        self.table = _sparse_table(torch.zeros(features, outputs))
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, rows: Tensor, layout: Tensor) -> tuple[Tensor, Tensor]:
        """Return the outputs [D, outputs] and each word's share in them [S, T, outputs]."""
        shares = self.table(rows[..., : NGRAMS.stop]).sum(2)
        lengths = by_passage((rows[..., WORD] != PADDING).sum(1, keepdim=True).float(), layout).sum(1)
        return by_passage(shares.sum(1), layout).sum(1) / (lengths + 2).sqrt() + self.bias, shares


class BiLSTM(nn.Module):
    """Reads padded sentences both ways. Flipping each by its own length is much faster than packing."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.backwards = nn.LSTM(input_size, hidden_size, batch_first=True)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        positions = torch.ones_like(mask, dtype=torch.long).cumsum(1) - 1
        flipped = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
        starts = (torch.ones_like(positions[:, :1]).cumsum(0) - 1) * mask.shape[1]
        order = (flipped + starts).flatten()

        def flip(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, order).reshape(values.shape)

        return torch.cat([self.forwards(inputs)[0], flip(self.backwards(flip(inputs))[0])], -1)


class Attention(nn.Module):
    """One tanh layer, scored against a learned context vector, and shifted by a query where there is one."""

    def __init__(self, size: int, query_size: int = 0, inner_size: int = 64) -> None:
        super().__init__()
        self.project = nn.Linear(size, inner_size)
        self.query = nn.Linear(query_size, inner_size, bias=False) if query_size else None
        self.context = nn.Linear(inner_size, 1, bias=False)

    def score(self, states: Tensor, query: Tensor | None = None) -> Tensor:
        keys = self.project(states)
        if self.query is not None:
            keys = keys + self.query(query).unsqueeze(1)
        scores: Tensor = self.context(keys.tanh()).squeeze(-1)
        return scores

    def forward(self, states: Tensor, mask: Tensor, query: Tensor | None = None) -> Tensor:
        return weighted_sum(masked_softmax(self.score(states, query), mask), states)
