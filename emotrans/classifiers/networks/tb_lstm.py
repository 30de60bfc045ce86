"""TB-LSTM: a Bi-LSTM whose words attend over LDA topics, pooled by word and then by sentence."""

import torch
from torch import Tensor, nn

from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.networks.encoder import Encoder, Priors
from emotrans.classifiers.networks.parts import Attention, BiLSTM, by_passage, weighted_sum


class TopicAttention(nn.Module):
    """Sets beside each state the mixture of topic embeddings that it attends to."""

    topic_words: Tensor

    def __init__(self, topic_words: Tensor, size: int) -> None:
        super().__init__()
        # The root of a distribution has unit length, which keeps the dense layer's input in range.
        self.register_buffer("topic_words", topic_words.sqrt())
        dense = nn.Linear(topic_words.shape[1], size)
        nn.init.normal_(dense.weight, std=0.2)
        self.embed: nn.Module = dense

    def freeze(self) -> None:
        """Keep the dense layer's result in place of the layer, which is a hundred times larger."""
        self.topic_words, self.embed = self.embed(self.topic_words).detach(), nn.Identity()

    def forward(self, states: Tensor) -> Tensor:
        topics = self.embed(self.topic_words).tanh()  # [K, H]
        return torch.cat([states, (states @ topics.T).softmax(-1) @ topics], -1)


class TBLSTM(Encoder):
    """The feature is the attended document vector, beside the states summed by their contributions."""

    def __init__(self, config: NetworkConfig, input_size: int, priors: Priors) -> None:
        super().__init__()
        self.lstm = BiLSTM(input_size, config.hidden_size)
        lstm_size = 2 * config.hidden_size
        self.topics = TopicAttention(priors.topic_words, lstm_size) if config.topics else nn.Identity()
        self.state_size = lstm_size * (2 if config.topics else 1)
        self.word_attention = Attention(self.state_size)
        self.sentence_attention = Attention(self.state_size)
        self.contribution = Attention(lstm_size)
        self.size = self.state_size + lstm_size

    def forward(self, vectors: Tensor, mask: Tensor, rows: Tensor, layout: Tensor) -> tuple[Tensor, Tensor]:
        states = self.lstm(vectors, mask)
        with_topics = self.topics(states)
        sentences = by_passage(self.word_attention(with_topics, mask), layout)  # [D, N, state_size]
        document = self.sentence_attention(sentences, layout >= 0)
        contributions = self.contribution.score(states).float().sigmoid() * mask  # [S, T], each from 0 to 1
        total = by_passage(contributions.sum(1, keepdim=True), layout).sum(1)
        summed = by_passage(weighted_sum(contributions, states), layout).sum(1) / (total + 1)
        return torch.cat([document.float(), summed], -1), with_topics
