"""The polarity of common label names."""

from emotrans.results import Polarity

_NAMES: dict[Polarity, str] = {
    "positive": "positive pos good happiness happy joy like love admiration amusement approval "
    "caring enthusiasm excitement fun gratitude optimism pride relief trust "
    "正面 正向 积极 好评 高兴 开心 快乐 喜悦 喜欢 喜好",
    "negative": "negative neg bad anger angry annoyance boredom disappointment disapproval "
    "disgust embarrassment fear grief hate nervousness pessimism remorse sad sadness worry "
    "负面 负向 消极 差评 愤怒 生气 悲伤 伤心 难过 恐惧 害怕 厌恶",
    "neutral": "neutral neu none 中性 中立 中评 无情绪",
}


def polarity_of(label: str) -> Polarity | None:
    """Return None for a label that has no polarity of its own, such as surprise, or that is unknown."""
    return next((polarity for polarity, names in _NAMES.items() if label.casefold() in names.split()), None)
