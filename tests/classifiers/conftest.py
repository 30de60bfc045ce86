import random

import pytest
import torch

from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.networks.encoder import Priors
from emotrans.classifiers.networks.network import Network
from emotrans.classifiers.passages import collate, encode
from emotrans.classifiers.vocabulary import Vocabulary
from emotrans.text.words import split_words

WORDS = "the food room was is good bad and but very . , we came here on monday 服务 很 好"


class Bench:
    """Tiny seeded networks over one tiny vocabulary."""

    vocabulary = Vocabulary(WORDS.split(), ["goo", "ba", "##d", "服", "务"], 64)

    def priors(self):
        torch.manual_seed(0)
        vectors = torch.randn(self.vocabulary.size, 8)
        vectors[0] = 0
        idf = torch.rand(self.vocabulary.size) + 1
        return Priors(vectors, torch.rand(4, 10).softmax(-1), idf, torch.randn(3, 8), torch.randn(3, 5, 8))

    def network(self, architecture, priors=None, **switches):
        config = NetworkConfig(architecture, embedding_size=8, hidden_size=16, **switches)
        priors = priors or self.priors()
        torch.manual_seed(1)
        return Network(config, priors, self.vocabulary.buckets).eval()

    def inputs(self, texts, by_sentence=False, target=None):
        passages = [
            passage
            for text in texts
            for passage in encode(
                text,
                split_words(text, self.vocabulary.dictionary),
                self.vocabulary,
                by_sentence=by_sentence,
                target=target,
            )
        ]
        return [torch.from_numpy(array) for array in collate(passages)]

    def logits(self, network, texts, target=None):
        by_sentence = network.vectors.config.architecture == "tb-lstm"
        with torch.no_grad():
            return network.combine(network(*self.inputs(texts, by_sentence, target)).views)


@pytest.fixture(scope="session")
def bench():
    return Bench()


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """Tiny networks only lose time to more threads."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="session")
def reviews():
    """Pairs of a text and a label that one word decides."""
    chooser = random.Random(0)
    cues = {"praise": ["superb", "lovely"], "complaint": ["broken", "awful"], "question": ["when", "where"]}
    filler = ["the", "parcel", "phone", "was", "my", "order", "today", "it", "shop", "this"]
    return [
        (" ".join(chooser.sample([*chooser.sample(filler, 4), chooser.choice(words)], 5)), label)
        for _ in range(40)
        for label, words in cues.items()
    ]
