"""AT-BiLSTM: TF-IDF-weighted vectors, a two-layer Bi-LSTM, and attention guided by a target phrase."""

import torch
from torch import Tensor, nn

from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.networks.encoder import Encoder, Priors
from emotrans.classifiers.networks.parts import Attention, BiLSTM, SequenceDropout, weighted_sum
from emotrans.classifiers.passages import COUNT, IN_TARGET, WORD

_ASPECT_SIZE, _FARTHEST = 32, 12


def tf_idf_weights(rows: Tensor, mask: Tensor, idf: Tensor) -> Tensor:
    """Return [S, T], normalised so that a text's weights have a root mean square of 1."""
    weights = (1 + rows[..., COUNT].clamp(min=1).float().log()) * idf[rows[..., WORD]] * mask
    return weights / ((weights * weights).sum(1, keepdim=True) / mask.sum(1, keepdim=True)).sqrt()


def _distances(target: Tensor) -> Tensor:
    """Return [S, T]: how many words away the target is."""
    before = ((target.long().cumsum(1) == 0).long().flip(1).cumsum(1)).flip(1)
    after = (target.long().flip(1).cumsum(1) == 0).flip(1).long().cumsum(1)
    return torch.where(target.any(1, keepdim=True), before + after, 0).clamp(max=_FARTHEST)


class ATBiLSTM(Encoder):
    """Without a target the whole text is the target, and the network classifies the text."""

    idf: Tensor

    def __init__(self, config: NetworkConfig, input_size: int, priors: Priors) -> None:
        super().__init__()
        self.size = self.state_size = 2 * config.hidden_size
        self.weighted = config.tf_idf
        self.register_buffer("idf", priors.idf.clone())
        # The distance tells apart two targets whose words are alike or unknown.
        self.distances = nn.Embedding(_FARTHEST + 1, 16)
        self.lower = BiLSTM(input_size + self.distances.embedding_dim, config.hidden_size)
        self.upper = BiLSTM(self.size, config.hidden_size)
        self.dropout = SequenceDropout(config.dropout)
        self.target_attention = Attention(self.size)
        self.aspect = nn.Linear(input_size, _ASPECT_SIZE)
        self.sentence_attention = Attention(self.size, query_size=self.size + _ASPECT_SIZE)

    def forward(self, vectors: Tensor, mask: Tensor, rows: Tensor, layout: Tensor) -> tuple[Tensor, Tensor]:
        marked = rows[..., IN_TARGET] > 0
        target = marked | (mask & ~marked.any(1, keepdim=True))
        aspect = self.aspect(weighted_sum(target / target.sum(1, keepdim=True), vectors))
        if self.weighted:
            vectors = vectors * tf_idf_weights(rows, mask, self.idf).unsqueeze(-1)
        lower = self.lower(torch.cat([vectors, self.distances(_distances(marked))], -1), mask)
        states = lower + self.upper(self.dropout(lower), mask)
        query = torch.cat([self.target_attention(states, target), aspect.tanh()], -1)
        return self.sentence_attention(states, mask, query), states
