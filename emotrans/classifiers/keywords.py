"""From a weight for each word to the key words of a text."""

from collections.abc import Sequence

import numpy as np

from emotrans.classifiers.runtime import Floats, Reading, Runtime
from emotrans.results import Keyword
from emotrans.text.words import Word

# An emotional text has key words even when no word reaches the threshold: those near its best.
_NEAR_BEST, _FAINTEST = 0.6, 0.04
# A lighter Chinese word joins a heavy neighbour, so that slang which fell into characters stays whole.
_NEIGHBOUR = 0.35
_PROBE_THRESHOLD = 0.5
_LONGEST_PHRASE = 5
# These may be part of a key phrase, but are none by themselves.
_FILLERS = frozenset([
    *"了的地得啊呀呢吧吗啦嘛哦着过是也都就还又很太真不我你他她这那个0", "真是", "真的", "非常", "这么",
    "a", "an", "the", "i", "i'm", "you", "it", "is", "am", "are", "was", "to", "of", "and", "so", "very",
])  # fmt: skip
_MARKS = frozenset(".,!?。、'\"“”‘…—-#~/\n")


def _is_mark(word: Word) -> bool:
    return word.form[0] in _MARKS or word.form in {":", ";", "(", ")", "[", "]", "【", "】", "《", "》"}


def select(text: str, words: Sequence[Word], weights: Floats, threshold: float) -> tuple[Keyword, ...]:
    """Return the heavy words, with neighbours joined into phrases. Punctuation is never a key word."""
    weights = np.where([_is_mark(word) for word in words], 0, weights)
    meaningful = np.array([word.form not in _FILLERS for word in words])
    cut = max(_FAINTEST, min(threshold, _NEAR_BEST * float((weights * meaningful).max())))
    floors = [cut if word.form.isascii() else cut * _NEIGHBOUR for word in words]
    spans = [
        (words[phrase[0]].start, words[phrase[-1]].end, round(float(weights[phrase].max()), 4))
        for phrase in _phrases(text, words, np.flatnonzero(weights >= floors).tolist())
        if (weights[phrase] * meaningful[phrase]).max() >= cut
    ]
    return tuple(Keyword(text[start:end], start, end, weight) for start, end, weight in spans)


def _phrases(text: str, words: Sequence[Word], chosen: Sequence[int]) -> list[list[int]]:
    phrases: list[list[int]] = []
    for index in chosen:
        last = phrases[-1] if phrases else []
        if 0 < len(last) < _LONGEST_PHRASE and _adjoins(text, words[last[-1]], words[index]):
            last.append(index)
        else:
            phrases.append([index])
    return phrases


def _adjoins(text: str, first: Word, second: Word) -> bool:
    """An emoji or an emoticon stands alone."""
    return text[first.end : second.start] in ("", " ") and (first.form[-1] + second.form[0]).isalnum()


def _probe(runtime: Runtime, words: Sequence[Word], label: str) -> Floats:
    """Weigh each word by how far it moves an otherwise empty text toward the label."""
    forms = list(dict.fromkeys(word.form for word in words))
    column = list(runtime.card.labels).index(label)
    baseline, *alone = runtime.read([runtime.encode(form) for form in ["\n", *forms]])
    before = float(baseline[0].scores[column])
    gains = {
        form: (readings[0].scores[column] - before) / max(1 - before, 0.05) if readings else 0.0
        for form, readings in zip(forms, alone, strict=True)
    }
    return np.array([gains[word.form] for word in words], dtype=np.float32)


def find_keywords(
    runtime: Runtime, text: str, readings: Sequence[Reading], label: str
) -> tuple[Keyword, ...]:
    """Use the key-word head where it was trained; attention weights alone make poor key words."""
    words = [word for reading in readings for word in reading.passage.words]
    if (threshold := runtime.card.keyword_threshold) is None:
        return select(text, words, _probe(runtime, words, label), _PROBE_THRESHOLD)
    return select(text, words, np.concatenate([reading.keywords for reading in readings]), threshold)
