"""Makes a task of a user's examples."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence

from emotrans.classifiers.polarities import polarity_of
from emotrans.classifiers.training.examples import Example
from emotrans.classifiers.training.job import Task
from emotrans.errors import InputError
from emotrans.leaks import without_leaks
from emotrans.results import Polarity

_FEWEST_TEXTS, _MOST_LABELS, _LARGEST_DEV = 10, 200, 3000


def hold_out(examples: Sequence[Example], seed: int, share: float = 0.15) -> list[Example]:
    """Return a share of each label's examples, always leaving one to train on."""
    groups: defaultdict[tuple[str, ...], list[Example]] = defaultdict(list)
    for example in dict.fromkeys(examples):
        groups[example.labels].append(example)
    share, chooser = min(share, _LARGEST_DEV / len(examples)), random.Random(seed)
    return [
        example
        for group in groups.values()
        for example in chooser.sample(group, min(len(group) - 1, max(1, round(len(group) * share))))
    ]


def _label_polarities(
    examples: Sequence[Example], given: Mapping[str, Polarity]
) -> dict[str, Polarity | None]:
    names = sorted({label for example in examples for label in example.labels})
    if not 2 <= len(names) <= _MOST_LABELS:
        raise InputError(f"the data has {len(names)} labels, not 2 to {_MOST_LABELS}; check --label-column")
    if unknown := sorted(given.keys() - names):
        raise InputError(f"the data has no label {unknown[0]!r}; its labels are {', '.join(names)}")
    return {name: given.get(name) or polarity_of(name) for name in names}


def make_task(
    language: str,
    examples: Sequence[Example],
    dev: Sequence[Example],
    test: Sequence[Example],
    polarities: Mapping[str, Polarity],
    multi_label: bool,
) -> Task:
    """Texts that dev or test also holds are left out of training."""
    labels = _label_polarities(examples, polarities)
    if unknown := sorted({label for example in (*dev, *test) for label in example.labels} - labels.keys()):
        raise InputError(
            f"the label {unknown[0]!r} is in the dev or test data only; add training texts for it"
        )
    train = without_leaks(
        examples, (example.text for example in (*dev, *test)), lambda example: [example.text]
    )
    if len(train) < _FEWEST_TEXTS or not dev:
        raise InputError(
            f"{len(train)} texts are left to train on and {len(dev)} to validate with; "
            f"give at least {2 * _FEWEST_TEXTS} different texts, and several for each label"
        )
    return Task(language, labels, train, dev, multi_label)
