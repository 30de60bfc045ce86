"""ON-LSTM-LS: ordered neurons (Shen et al., 2019), attention pooling and label semantics."""

import torch
from torch import Tensor, nn

from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.networks.encoder import Encoder, Priors
from emotrans.classifiers.networks.parts import (
    Attention,
    SequenceDropout,
    last_state,
    masked_softmax,
    scripted,
)

_LEVELS = 8


def master_gates(forget_scores: Tensor, input_scores: Tensor) -> tuple[Tensor, Tensor]:
    """Along the levels the forget gate rises to 1 and the input gate falls to 0: high levels last longer."""
    return forget_scores.softmax(-1).cumsum(-1), 1 - input_scores.softmax(-1).cumsum(-1)


def _recur(projected: Tensor, recurrent: Tensor, levels: int) -> Tensor:
    """[S, T, 2 * levels + 4 * H] to states [S, T, H]."""
    size = recurrent.shape[0]
    state = torch.zeros_like(projected[:, 0, :size])
    cell = state.reshape(-1, levels, size // levels)
    states = []
    for step in projected.unbind(1):
        scores = step + state @ recurrent
        keep, write = master_gates(scores[:, :levels], scores[:, levels : 2 * levels])
        keep, write = keep.unsqueeze(-1), write.unsqueeze(-1)
        forget, admit, emit, candidate = (
            scores[:, 2 * levels :].reshape(-1, 4, levels, size // levels).unbind(1)
        )
        overlap = keep * write
        cell = (keep - overlap * (1 - forget.sigmoid())) * cell
        cell = cell + (write - overlap * (1 - admit.sigmoid())) * candidate.tanh()
        state = (emit.sigmoid() * cell.tanh()).reshape(-1, size)
        states.append(state)
    return torch.stack(states, 1)


class OrderedLSTM(nn.Module):
    """One layer, whose units fall into levels that share their master gates."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.project = nn.Linear(input_size, 2 * _LEVELS + 4 * hidden_size)
        self.recurrent = nn.Parameter(
            torch.randn(hidden_size, self.project.out_features) / (3 * hidden_size) ** 0.5
        )

    def forward(self, inputs: Tensor) -> tuple[Tensor, None]:
        """Return the states first, as `nn.LSTM` does."""
        return scripted(_recur)(self.project(inputs).float(), self.recurrent, _LEVELS), None


class LabelSemantics(nn.Module):
    """Each class's word vector attends over the text; the feature is how well what it finds matches it."""

    meanings: Tensor

    def __init__(self, priors: Priors, expanded: bool, state_size: int) -> None:
        super().__init__()
        meanings = priors.label_names + priors.label_words.mean(1) if expanded else priors.label_names
        self.register_buffer("meanings", nn.functional.normalize(meanings))
        self.project = nn.Linear(meanings.shape[1], state_size)

    def forward(self, states: Tensor, vectors: Tensor, mask: Tensor) -> Tensor:
        """Return [S, labels]. Both a word's state and its own vector are compared with each class."""
        own = vectors[..., : self.meanings.shape[1]] @ self.meanings.T
        match = (states @ self.project(self.meanings).T + own).transpose(1, 2)  # [S, labels, T]
        return torch.sum(masked_softmax(match, mask.unsqueeze(1)) * match, -1)


class ONLSTMLS(Encoder):
    """Ordered neurons, attention, label semantics and their expansion can each be switched off."""

    def __init__(self, config: NetworkConfig, input_size: int, priors: Priors) -> None:
        super().__init__()
        size = self.state_size = config.hidden_size
        self.layers = nn.ModuleList(
            OrderedLSTM(width, size) if config.ordered else nn.LSTM(width, size, batch_first=True)
            for width in [input_size] + [size] * (config.layers - 1)
        )
        self.dropout = SequenceDropout(config.dropout / 2)
        self.attention = Attention(size) if config.attention else None
        self.labels = LabelSemantics(priors, config.label_expansion, size) if config.label_semantics else None
        self.size = size + len(priors.label_names) * config.label_semantics

    def forward(self, vectors: Tensor, mask: Tensor, rows: Tensor, layout: Tensor) -> tuple[Tensor, Tensor]:
        states = self.layers[0](vectors)[0]
        for layer in self.layers[1:]:
            # Without the skip connection three layers learn little in a few epochs.
            states = states + layer(self.dropout(states))[0]
        features = self.attention(states, mask) if self.attention else last_state(states, mask)
        if self.labels:
            features = torch.cat([features, self.labels(states, vectors, mask)], -1)
        return features, states
