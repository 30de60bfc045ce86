"""Word2Vec, LDA, inverse document frequencies and the words of each class."""

from collections.abc import Sequence

import numpy as np
import torch
from gensim.models import Word2Vec
from scipy.sparse import csr_matrix
from sklearn.decomposition import LatentDirichletAllocation
from torch import Tensor

from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.networks.encoder import Priors
from emotrans.classifiers.passages import WORD
from emotrans.classifiers.training.dataset import Dataset
from emotrans.classifiers.vocabulary import RESERVED, Vocabulary
from emotrans.text.words import split_words

VECTOR_SCALE = 0.3
_STOP_WORDS, _TOPIC_WORDS, _TOPIC_DOCUMENTS = 60, 2000, 15_000
_WORDS_PER_LABEL = 16


def word2vec(texts: Sequence[str], vocabulary: Vocabulary, size: int, seed: int, workers: int = 1) -> Tensor:
    """Return vectors [ids, size]: skip-gram for words and random for the rest. One worker is reproducible."""
    vectors = torch.randn(vocabulary.size, size, generator=torch.Generator().manual_seed(seed)) * 0.1
    vectors[:RESERVED] = 0
    known = vocabulary.word_ids
    sentences = [
        [w.form for w in split_words(text, vocabulary.dictionary) if w.form in known] for text in texts
    ]
    if not any(sentences):
        return vectors
    # A small corpus needs more passes before its vectors mean anything.
    passes = int(np.clip(6e6 // sum(map(len, sentences)), 3, 10))
    model = Word2Vec(
        sentences, vector_size=size, sg=1, min_count=1, sample=2e-4, epochs=passes, seed=seed, workers=workers
    )
    learned = torch.from_numpy(model.wv.vectors - model.wv.vectors.mean(0))
    unit = torch.nn.functional.normalize(learned)
    vectors[[known[word] for word in model.wv.index_to_key]] = unit * size**0.5 * VECTOR_SCALE
    return vectors


def _word_counts(data: Dataset, ids: int) -> csr_matrix:
    """Return [passages, ids]."""
    words = np.concatenate([passage.rows[:, WORD] for passage in data.passages])
    owners = np.repeat(np.arange(len(data)), [len(passage.words) for passage in data.passages])
    return csr_matrix((np.ones(len(words), dtype=np.float32), (owners, words)), shape=(len(data), ids))


def _topic_words(counts: csr_matrix, words: int, topics: int, seed: int) -> Tensor:
    """Return LDA's topic-word matrix. The commonest words say nothing of a topic, and are left out."""
    if not topics:
        return torch.zeros(0, 0)
    first = RESERVED + min(_STOP_WORDS, words // 10)
    sample = np.random.default_rng(seed).permutation(counts.shape[0])[:_TOPIC_DOCUMENTS]
    lda = LatentDirichletAllocation(
        topics,
        learning_method="online",
        batch_size=512,
        max_iter=2,
        max_doc_update_iter=20,
        random_state=seed,
    )
    weights = lda.fit(counts[sample][:, min(first, counts.shape[1] - 1) : first + _TOPIC_WORDS]).components_
    return torch.tensor(weights / weights.sum(1, keepdims=True), dtype=torch.float)


def _typical_words(present: csr_matrix, labels: Tensor) -> Tensor:
    """Return [labels, words]: the ids whose rate in a class most exceeds their rate elsewhere."""
    inside = torch.tensor((present.T @ labels.float().numpy()).T)
    outside = torch.tensor(present.sum(0)) - inside
    sizes = labels.sum(0).unsqueeze(1)
    excess = (
        inside.log1p() * (((inside + 1) / (sizes + 1)) / ((outside + 5) / (len(labels) - sizes + 1))).log()
    )
    return excess.topk(min(_WORDS_PER_LABEL, excess.shape[1])).indices


def _name_vector(name: str, vocabulary: Vocabulary, vectors: Tensor) -> Tensor:
    forms = [word.form for word in split_words(name, vocabulary.dictionary)]
    ids = [vocabulary.word_ids[form] for form in forms if form in vocabulary.word_ids]
    return vectors[ids].sum(0) / max(len(ids), 1)


def gather_priors(
    data: Dataset,
    vocabulary: Vocabulary,
    vectors: Tensor,
    names: Sequence[str],
    config: NetworkConfig,
    seed: int,
) -> Priors:
    """`names` are the classes' names in the language of the texts."""
    counts = _word_counts(data, vocabulary.size)
    present = counts.sign()
    topics = config.topics if config.architecture == "tb-lstm" else 0
    return Priors(
        vectors=vectors,
        topic_words=_topic_words(counts, len(vocabulary.words), topics, seed),
        idf=((1 + len(data)) / (1 + torch.tensor(present.sum(0))[0])).log() + 1,
        label_names=torch.stack([_name_vector(name, vocabulary, vectors) for name in names]),
        label_words=vectors[_typical_words(present, data.labels)],
    )
