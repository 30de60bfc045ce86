"""How the data sets' labels map to the eight shared ones, and the sets that exist in both languages."""

from collections.abc import Iterable, Iterator

import regex

from classifiers.data import Data, Row, sample
from emotrans.classifiers.training.examples import Example
from emotrans.results import LABELS

POSITIVE, HOSTILE = ("happiness", "like"), ("anger", "disgust")
NEGATIVE = (*HOSTILE, "sadness", "fear")
COMPLAINT = (*HOSTILE, "sadness")
# Where a set's label is coarser than ours, any of several labels is right.
_MEANINGS = {label: (label,) for label in LABELS} | {
    "happy": POSITIVE, "joy": POSITIVE, "positive": POSITIVE, "angry": HOSTILE, "sad": ("sadness",),
    "negative": NEGATIVE, "none": ("neutral",), "love": ("like",), "optimism": POSITIVE,
    "pessimism": ("sadness",), "trust": ("like",), "anticipation": (),
}  # fmt: skip
_NEGATOR = regex.compile(r"\b(not|no|never|nothing|nobody|cannot|without)\b|n't")
NO_EMOTION = 0.03


def meaning(*names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(label for name in names for label in _MEANINGS[name]))


def labelled(
    rows: Iterable[Row], scheme: str | None, weight: float = 1.0, field: str = "label"
) -> list[Example]:
    return [Example(row["text"], meaning(row[field]), scheme=scheme, weight=weight) for row in rows]


def brighter(rows: Iterable[Row], scheme: str | None = None) -> Iterator[Example]:
    """The labels are the strongest emotions, and the intensity is their strength."""
    for row in rows:
        if strengths := row["intensity"]:
            top = max(strengths.values())
            names = [name for name, strength in strengths.items() if strength == top] if top else ["neutral"]
            yield Example(row["text"], meaning(*names), top / 3, scheme=scheme)


def dialogue(data: Data, language: str) -> list[Example]:
    """Both languages learn from the same labelled lines, which helps their tags to agree."""
    friends, daily, films = (
        data.parallel(name, "train", language) for name in ("bmeld", "xdailydialog", "msctd")
    )
    return [
        *labelled(friends, "meld", 0.5, "emotion"),
        *labelled(daily, "daily", 0.5, "emotion"),
        *labelled(sample(films, 20_000), "msctd", 0.3, "polarity"),
    ]


def everyday(data: Data, language: str) -> Iterator[Example]:
    """Yield plain sentences, captions and news, labelled by rule from AFINN's words on the English side."""
    valences = {row["word"]: int(row["valence"]) for row in data.lexicon("afinn_en")}
    for name, count in (("tatoeba", 14_000), ("3am", 1500), ("wmt17-21-news", 4000)):
        for row in sample(data.parallel(name, "train", language), count):
            english = row["ref"].lower()
            found = [valences[word] for word in regex.findall(r"[a-z']+", english) if word in valences]
            if _NEGATOR.search(english) and (found or name != "tatoeba"):
                continue
            if not found and "!" not in english:
                yield Example(row["text"], ("neutral",), NO_EMOTION, weight=0.35)
            elif found and name == "tatoeba" and "?" not in english and (min(found) >= 3 or max(found) <= -2):
                yield Example(row["text"], POSITIVE if found[0] > 0 else NEGATIVE, weight=0.5)


def plain_words(data: Data, language: str) -> Iterator[Example]:
    """Yield dictionary words without feeling, or a lone word would always seem to have one."""
    emotional = {row["word"] for name in ("afinn_en", "dutir") for row in data.lexicon(name)}
    for row in sample(data.parallel("cc-cedict", "train", language), 14_000):
        gloss = row["ref"].lower().split()
        if len(row["src"]) in (2, 3) and len(gloss) <= 3 and emotional.isdisjoint([row["src"], *gloss]):
            yield Example(row["text"], ("neutral",), NO_EMOTION, weight=0.25)


def parallel_held_out(data: Data, language: str) -> list[str]:
    """Return every HADQAET post, and the dev and test lines on which translations are judged."""
    sets = [("hadqaet", split) for split in ("train", "dev", "test")] + [("tatoeba", "test"), ("xed", "test")]
    sets += [(name, split) for name in ("bmeld", "msctd", "xdailydialog") for split in ("dev", "test")]
    return [row["text"] for name, split in sets for row in data.parallel(name, split, language)]
