"""From a weight for each word to the key words of a text."""

from collections.abc import Sequence

import numpy as np

from emotrans.classifiers.runtime import Floats, Reading, Runtime
from emotrans.results import Keyword
from emotrans.text.words import Word

# An emotional text has key words even when no word reaches the threshold: those near its best.
_NEAR_BEST, _FAINTEST = 0.6, 0.04
_PROBE_THRESHOLD = 0.5
_LONGEST_PHRASE = 5
_MARKS = frozenset(".,!?。、'\"“”‘…—-#~/\n")


def _is_mark(word: Word) -> bool:
    return word.form[0] in _MARKS or word.form in {":", ";", "(", ")", "[", "]", "【", "】", "《", "》"}


def select(text: str, words: Sequence[Word], weights: Floats, threshold: float) -> tuple[Keyword, ...]:
    """Return the heavy words, with neighbours joined into phrases. Punctuation is never a key word."""
    weights = np.where([_is_mark(word) for word in words], 0, weights)
    cut = max(_FAINTEST, min(threshold, _NEAR_BEST * float(weights.max())))
    phrases: list[list[int]] = []
    for index in np.flatnonzero(weights >= cut).tolist():
        if (
            phrases
            and len(phrases[-1]) < _LONGEST_PHRASE
            and _adjoins(text, words[phrases[-1][-1]], words[index])
        ):
            phrases[-1].append(index)
        else:
            phrases.append([index])
    spans = [
        (words[phrase[0]].start, words[phrase[-1]].end, float(weights[phrase].max())) for phrase in phrases
    ]
    return tuple(Keyword(text[start:end], start, end, round(weight, 4)) for start, end, weight in spans)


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
