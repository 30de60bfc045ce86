"""Scores that mean what they say."""

import torch
from scipy.optimize import minimize
from torch import Tensor

from emotrans.classifiers.training.losses import label_loss


def fit_view_weights(views: Tensor, labels: Tensor, multi_label: bool) -> Tensor:
    """Return the weight [views] that makes dev labels likeliest: temperature scaling, for each view.

    A weak pull toward the plain mean keeps a small, easy dev set from asking for certainty.
    """
    mean = 1 / len(views)

    def cost(values: list[float]) -> float:
        weights = torch.tensor(values)
        logits = (views[..., :-1].double() * weights[:, None, None]).sum(0)
        return float(label_loss(logits, labels, multi_label).sum() + (weights - mean).square().sum())

    return torch.tensor(minimize(cost, [mean] * len(views), bounds=[(0.05, 4)] * len(views)).x).float()
