"""From examples to a classifier folder."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import torch
from torch import Tensor

from emotrans.classifiers.card import Card
from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.networks.network import Network
from emotrans.classifiers.training.calibration import fit_view_weights
from emotrans.classifiers.training.checkpoint import Checkpoint, Progress
from emotrans.classifiers.training.corpus import build_vocabulary, count_words
from emotrans.classifiers.training.dataset import Dataset
from emotrans.classifiers.training.examples import Example
from emotrans.classifiers.training.export import export
from emotrans.classifiers.training.losses import Loss, class_weights
from emotrans.classifiers.training.priors import gather_priors, word2vec
from emotrans.classifiers.training.trainer import Schedule, Trainer, predict_views
from emotrans.classifiers.vocabulary import Vocabulary
from emotrans.eval.classification import Scores, score_label_sets
from emotrans.results import Polarity

_MOST_WORDS, _BUCKETS = 40_000, 1 << 16


@dataclass(frozen=True, slots=True)
class Task:
    """What to learn. `label_names` gives a label's name in the texts' language, for label semantics."""

    language: str
    labels: Mapping[str, Polarity | None]
    train: Sequence[Example]
    dev: Sequence[Example]
    multi_label: bool = False
    label_names: Mapping[str, str] = field(default_factory=dict)


def learn_vectors(texts: Sequence[str], size: int, seed: int) -> tuple[Vocabulary, Tensor]:
    """Return a vocabulary and Word2Vec vectors made from these texts alone."""
    vocabulary = build_vocabulary(count_words(texts), _MOST_WORDS, _BUCKETS)
    return vocabulary, word2vec(texts, vocabulary, size, seed)


class Job:
    """One classifier in the making."""

    def __init__(
        self, task: Task, config: NetworkConfig, schedule: Schedule, vocabulary: Vocabulary, vectors: Tensor
    ) -> None:
        self.task, self.config, self.vocabulary = task, config, vocabulary
        self._by_sentence = config.architecture == "tb-lstm"
        train, self._dev = self.dataset(task.train), self.dataset(task.dev)
        train.weights *= class_weights(train.labels, schedule.balance)
        names = [task.label_names.get(label, label) for label in task.labels]
        priors = gather_priors(train, vocabulary, vectors, names, config, schedule.seed)
        torch.manual_seed(schedule.seed)
        network = Network(config, priors, vocabulary.buckets, len(train.scheme_names) - 1)
        self.trainer = Trainer(network, train, Loss(task.multi_label), schedule)

    def dataset(self, examples: Sequence[Example]) -> Dataset:
        return Dataset(examples, self.vocabulary, list(self.task.labels), by_sentence=self._by_sentence)

    def train(self, state: Path | None = None) -> Iterator[Progress]:
        """Yield after each epoch, keeping the run's state in the file `state`, and calibrate at the end."""
        checkpoint = Checkpoint(state, self._digest()) if state else None
        yield from self.trainer.run(lambda network: self._score(network).macro_f1, checkpoint)
        best = self.trainer.best
        weights = fit_view_weights(predict_views(best, self._dev), self._dev.labels, self.task.multi_label)
        best.view_weights[:, 0, :-1] = weights.unsqueeze(1)

    def _digest(self) -> str:
        """A run may be continued for more epochs; anything else makes it another job."""
        schedule = replace(self.trainer.schedule, epochs=0, patience=0)
        return hashlib.sha256(repr((self.task, self.config, schedule)).encode(errors="replace")).hexdigest()

    def _score(self, network: Network) -> Scores:
        logits = network.combine(predict_views(network, self._dev))[:, :-1]
        gold = [example.labels for example in self._dev.examples]
        if self.task.multi_label:
            chosen = [[x for x, on in zip(self.task.labels, row, strict=True) if on > 0] for row in logits]
            return score_label_sets(gold, chosen)
        # Labels that a row allows in place of each other count as one class.
        classes = {label: "/".join(labels) for labels in gold for label in labels}
        names = [classes.get(label, label) for label in self.task.labels]
        return score_label_sets([["/".join(x)] for x in gold], [[names[i]] for i in logits.argmax(1)])

    def export(self, folder: Path, name: str, keyword_threshold: float | None = None) -> None:
        card = Card(
            name=name,
            language=self.task.language,
            labels=self.task.labels,
            multi_label=self.task.multi_label,
            by_sentence=self._by_sentence,
            reads_targets=any(example.target for example in self.task.train),
            has_intensity=any(example.intensity is not None for example in self.task.train),
            keyword_threshold=keyword_threshold,
            network=asdict(self.config),
        )
        export(self.trainer.best, self.vocabulary, card, folder)
