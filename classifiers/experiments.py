"""Small, equal training runs for comparing architectures."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from classifiers.data import sample
from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.training.examples import Example
from emotrans.classifiers.training.job import Job, learn_vectors
from emotrans.classifiers.training.scoring import predict
from emotrans.classifiers.training.tasks import hold_out, make_task
from emotrans.classifiers.training.trainer import Schedule
from emotrans.eval.classification import Scores, score_label_sets

# As in the papers: word vectors alone, with neither pieces nor n-grams.
SMALL = NetworkConfig(embedding_size=64, hidden_size=64, pieces=False, ngrams=False)


@dataclass(frozen=True, slots=True)
class Budget:
    """`rows` caps each training and test set."""

    epochs: int = 6
    rows: int = 1_000_000
    seed: int = 1


class Experiment:
    """One data set, whose split and Word2Vec vectors all its runs share."""

    def __init__(
        self,
        language: str,
        train: Sequence[Example],
        test: Sequence[Example],
        budget: Budget,
        label_names: Mapping[str, str] | None = None,
    ) -> None:
        train, self._budget = sample(train, budget.rows), budget
        known = {example.labels for example in train}
        self._test = sample([example for example in test if example.labels in known], budget.rows)
        task = make_task(
            language, train, hold_out(train, budget.seed, 0.1), self._test, {}, multi_label=False
        )
        self._task = replace(task, label_names=label_names or {})
        self._vectors = learn_vectors(
            [example.text for example in task.train], SMALL.embedding_size, budget.seed
        )

    def run(self, config: NetworkConfig, balance: float = 0.0) -> Scores:
        """Train, stop on the held-out tenth, and score the exported model on the test set."""
        schedule = Schedule(self._budget.epochs, patience=2, balance=balance, seed=self._budget.seed)
        job = Job(self._task, config, schedule, *self._vectors)
        list(job.train())
        with tempfile.TemporaryDirectory() as folder:
            job.export(Path(folder), config.architecture)
            predicted = predict(Path(folder), self._test)
        return score_label_sets([example.labels for example in self._test], predicted)
