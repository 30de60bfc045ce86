"""A whole classifier: word vectors, one of the encoders, and the output layers."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn

from emotrans.classifiers.networks.at_bilstm import ATBiLSTM
from emotrans.classifiers.networks.baselines import Baseline
from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.networks.encoder import Encoder, Priors
from emotrans.classifiers.networks.on_lstm import ONLSTMLS
from emotrans.classifiers.networks.parts import NgramModel, SequenceDropout, WordVectors
from emotrans.classifiers.networks.tb_lstm import TBLSTM
from emotrans.classifiers.passages import WORD
from emotrans.classifiers.vocabulary import PADDING

ENCODERS: dict[str, Callable[[NetworkConfig, int, Priors], Encoder]] = {
    "tb-lstm": TBLSTM,
    "on-lstm-ls": ONLSTMLS,
    "at-bilstm": ATBiLSTM,
    "lstm": partial(Baseline, directions=1, pooling="last"),
    "cnn": partial(Baseline, directions=0, pooling="convolution"),
    "lstm-cnn": partial(Baseline, directions=1, pooling="convolution"),
    "bi-lstm": partial(Baseline, directions=2, pooling="last"),
    "att-bi-lstm": partial(Baseline, directions=2, pooling="attention"),
}
# A scheme's own head learns more slowly than the shared one, so it takes up only what is peculiar to it.
_SCHEME_SCALE = 0.3


class Outputs(NamedTuple):
    """Logits. A view is the encoder's or the n-gram model's opinion: the labels, then the intensity."""

    views: Tensor  # [views, D, labels + 1]
    keywords: Tensor  # [S, T]


class Network(nn.Module):
    """`schemes` counts the data sets that get a head of their own, as their labels mean something else."""

    view_weights: Tensor

    def __init__(self, config: NetworkConfig, priors: Priors, buckets: int, schemes: int = 0) -> None:
        super().__init__()
        outputs = len(priors.label_names) + 1
        self.vectors = WordVectors(config, priors.vectors)
        self.encoder = ENCODERS[config.architecture](config, self.vectors.size, priors)
        self.dropout = SequenceDropout(config.dropout)
        self.head = nn.Linear(self.encoder.size, outputs)
        self.scheme_heads = nn.Parameter(torch.zeros(self.encoder.size, (schemes + 1) * outputs))
        self.scheme_biases = nn.Parameter(torch.zeros(schemes + 1, outputs))
        self.ngrams = NgramModel(len(priors.vectors) + buckets, outputs) if config.ngrams else None
        evidence = self.encoder.state_size + self.vectors.size + outputs * config.ngrams
        self.keyword_head = nn.Sequential(nn.Linear(evidence, 48), nn.Tanh(), nn.Linear(48, 1))
        views = 1 + config.ngrams
        self.register_buffer("view_weights", torch.full((views, 1, outputs), 1 / views))

    def forward(self, rows: Tensor, layout: Tensor, schemes: Tensor | None = None) -> Outputs:
        vectors = self.vectors(rows)
        features, states = self.encoder(vectors, rows[..., WORD] != PADDING, rows, layout)
        features = self.dropout(features.unsqueeze(1)).squeeze(1)
        views, evidence = [self.head(features).float()], [states, vectors.to(states.dtype)]
        if self.ngrams is not None:
            linear, shares = self.ngrams(rows, layout)
            views.append(linear)
            evidence.append(shares.detach().to(states.dtype))
        if schemes is not None:
            views = self._adapt(views, features, schemes)
        return Outputs(torch.stack(views), self.keyword_head(torch.cat(evidence, -1)).squeeze(-1).float())

    def _adapt(self, views: list[Tensor], features: Tensor, schemes: Tensor) -> list[Tensor]:
        own = (schemes > 0).unsqueeze(-1)
        shift = (features @ self.scheme_heads).reshape(-1, *self.scheme_biases.shape)
        shift = shift[torch.arange(len(schemes)), schemes]
        bias = self.scheme_biases[schemes] * 10
        return [views[0] + own * (bias + shift * _SCHEME_SCALE), *(view + own * bias for view in views[1:])]

    def combine(self, views: Tensor) -> Tensor:
        """Return the calibrated logits [D, labels + 1]."""
        return (views * self.view_weights).sum(0)
