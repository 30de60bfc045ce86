"""What training minimises."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as binary_cross_entropy

from emotrans.classifiers.networks.network import Outputs
from emotrans.classifiers.passages import WORD
from emotrans.classifiers.training.dataset import Batch
from emotrans.classifiers.vocabulary import PADDING

_INTENSITY_WEIGHT, _KEYWORD_WEIGHT = 3.0, 0.3


def label_loss(logits: Tensor, labels: Tensor, multi_label: bool) -> Tensor:
    """Cross-entropy for each row. With one label a row, the allowed labels' probabilities add up."""
    if multi_label:
        return binary_cross_entropy(logits, labels.float().expand_as(logits), reduction="none").sum(-1)
    return (logits.logsumexp(-1) - logits.masked_fill(~labels, -1e4).logsumexp(-1)) * labels.any(-1)


def class_weights(labels: Tensor, power: float) -> Tensor:
    """Return a weight for each row: its classes' inverse frequency to the power, with a mean of 1."""
    shares = labels / labels.sum(1, keepdim=True).clamp(min=1)
    weights = shares @ shares.sum(0).clamp(min=1) ** -power
    return torch.where(labels.any(1), weights / weights[labels.any(1)].mean(), 1.0)


def _where_known(logits: Tensor, targets: Tensor) -> Tensor:
    losses = binary_cross_entropy(logits, targets.nan_to_num().expand_as(logits), reduction="none")
    return losses * ~targets.isnan()


@dataclass(frozen=True, slots=True)
class Loss:
    """The sum over a batch. Each view is fitted alone, so that together they act as an ensemble."""

    multi_label: bool

    def __call__(self, outputs: Outputs, batch: Batch) -> Tensor:
        labels = label_loss(outputs.views[..., :-1], batch.labels, self.multi_label)
        intensities = _where_known(outputs.views[..., -1], batch.intensities)
        keywords = _where_known(outputs.keywords[batch.rows[..., WORD] != PADDING], batch.keywords)
        by_passage = (labels + _INTENSITY_WEIGHT * intensities) * batch.weights
        return by_passage.sum() + _KEYWORD_WEIGHT * keywords.sum()
