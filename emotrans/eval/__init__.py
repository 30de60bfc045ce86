"""Measures of translations and classifiers."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from emotrans.eval.emotion_words import emotion_word_f1
    from emotrans.eval.evaluation import evaluate
    from emotrans.eval.huggingface import HuggingFaceJudge
    from emotrans.eval.report.page import html_report
    from emotrans.eval.results import Evaluation
    from emotrans.eval.statistics import Resampler, mean_of

__all__ = [
    "Evaluation",
    "HuggingFaceJudge",
    "Resampler",
    "emotion_word_f1",
    "evaluate",
    "html_report",
    "mean_of",
]

# Imported on first use: training needs only the classification scores, and only one judge needs torch.
_MODULES = {
    "emotion_words": ["emotion_word_f1"],
    "evaluation": ["evaluate"],
    "huggingface": ["HuggingFaceJudge"],
    "report.page": ["html_report"],
    "results": ["Evaluation"],
    "statistics": ["Resampler", "mean_of"],
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
