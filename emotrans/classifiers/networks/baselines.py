"""LSTM, CNN, LSTM-CNN, Bi-LSTM and Att-Bi-LSTM, as configurations of one encoder."""

from typing import Literal

import torch
from torch import Tensor, nn

from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.networks.encoder import Encoder, Priors
from emotrans.classifiers.networks.parts import Attention, BiLSTM, last_state, max_pool

_WINDOWS = (1, 3, 5)


class Baseline(Encoder):
    """An LSTM in 0, 1 or 2 directions, then its last state, max-pooled convolutions or attention."""

    def __init__(
        self,
        config: NetworkConfig,
        input_size: int,
        priors: Priors,
        *,
        directions: int,
        pooling: Literal["last", "convolution", "attention"],
    ) -> None:
        super().__init__()
        hidden = config.hidden_size
        self.lstm = nn.LSTM(input_size, hidden, batch_first=True) if directions == 1 else None
        self.bi_lstm = BiLSTM(input_size, hidden) if directions == 2 else None
        self.state_size = directions * hidden or input_size
        windows = _WINDOWS if pooling == "convolution" else ()
        self.convolutions = nn.ModuleList(
            nn.Conv1d(self.state_size, hidden, w, padding=w // 2) for w in windows
        )
        self.attention = Attention(self.state_size) if pooling == "attention" else None
        self.size = len(windows) * hidden or self.state_size

    def forward(self, vectors: Tensor, mask: Tensor, rows: Tensor, layout: Tensor) -> tuple[Tensor, Tensor]:
        states = (
            self.lstm(vectors)[0] if self.lstm else self.bi_lstm(vectors, mask) if self.bi_lstm else vectors
        )
        return self._pool(states, mask), states

    def _pool(self, states: Tensor, mask: Tensor) -> Tensor:
        if self.attention:
            attended: Tensor = self.attention(states, mask)
            return attended
        if self.convolutions:
            channels = (states * mask.unsqueeze(-1)).transpose(1, 2)
            found = torch.cat([convolution(channels).relu() for convolution in self.convolutions], 1)
            return max_pool(found.transpose(1, 2), mask)
        last = last_state(states, mask)
        if self.bi_lstm:
            half = self.state_size // 2
            return torch.cat([last[:, :half], states[:, 0, half:]], -1)
        return last
