"""Measures of a tagger that need no particular data set."""

from collections.abc import Sequence

import numpy as np

from emotrans.classifiers.tagger import Tagger
from emotrans.classifiers.training.examples import Example
from emotrans.eval.classification import Counts


def keyword_f1(tagger: Tagger, examples: Sequence[Example]) -> float:
    """Micro-F1 over the characters inside key words."""
    correct = predicted = support = 0
    for example, emotion in zip(examples, tagger.tag([example.text for example in examples]), strict=True):
        marked = {at for start, end in example.spans or () for at in range(start, end)}
        found = {at for keyword in emotion.keywords for at in range(keyword.start, keyword.end)}
        correct, predicted, support = (
            correct + len(marked & found),
            predicted + len(found),
            support + len(marked),
        )
    return Counts(correct, predicted, support).f1


def calibration_error(confidences: Sequence[float], right: Sequence[bool]) -> float:
    """Expected calibration error, over ten bins of equal width."""
    bins = np.minimum((np.array(confidences) * 10).astype(int), 9)
    return float(np.abs(np.bincount(bins, np.subtract(confidences, right))).sum() / len(bins))
