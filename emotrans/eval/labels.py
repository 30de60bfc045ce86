"""Other people's names for emotions and polarities, in our terms."""

import re
from collections.abc import Iterable

from emotrans.classifiers.polarities import polarity_of
from emotrans.results import LABELS

_SYNONYMS = {
    "happiness": "joy happy 高兴 开心 快乐 喜悦",
    "like": "love 喜欢 喜好",
    "anger": "angry 愤怒 生气",
    "sadness": "sad 悲伤 伤心 难过",
    "fear": "恐惧 害怕",
    "disgust": "厌恶",
    "surprise": "surprised 惊讶 惊奇",
    "neutral": "neu none 中性 中立 中评 无情绪",
    "positive": "pos 正面 正向 积极 好评",
    "negative": "neg 负面 负向 消极 差评",
}
_CANONICAL = {synonym: label for label, synonyms in _SYNONYMS.items() for synonym in synonyms.split()}
# Review models grade in stars, or from "very negative" to "very positive".
_GRADES = {
    "negative": "[12] stars?|very.negative",
    "neutral": "3 stars",
    "positive": "[45] stars|very.positive",
}


def canonical_label(name: str) -> str:
    """Return our name for a label, such as happiness for Joy, or the label in lower case."""
    name = name.strip().casefold()
    graded = (polarity for polarity, pattern in _GRADES.items() if re.fullmatch(pattern, name))
    return _CANONICAL.get(name) or next(graded, name)


def is_known(label: str) -> bool:
    """Tell whether a canonical label names a feeling or a polarity."""
    return label == "surprise" or polarity_of(label) is not None


def in_order(labels: Iterable[str]) -> list[str]:
    """Return the distinct labels, ours first and in their usual order."""
    present = set(labels)
    return [label for label in LABELS if label in present] + sorted(present.difference(LABELS))
