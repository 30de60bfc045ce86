"""What every architecture takes and gives."""

from dataclasses import dataclass

from torch import Tensor, nn


@dataclass(frozen=True, slots=True)
class Priors:
    """What is known from counts and unsupervised training before a network sees a label."""

    vectors: Tensor  # [ids, embedding size]: Word2Vec
    topic_words: Tensor  # [topics, words]: LDA
    idf: Tensor  # [ids]
    label_names: Tensor  # [labels, embedding size]: the vectors of the classes' names
    label_words: Tensor  # [labels, words, embedding size]: the vectors of words typical of each class


class Encoder(nn.Module):
    """Called with word vectors [S, T, E], the mask [S, T], the rows and the layout.

    Returns the passages' features [D, size] and the words' states [S, T, state_size].
    Only TB-LSTM reads sentence by sentence; for the others a passage is one sequence, so S is D.
    """

    size: int
    state_size: int
