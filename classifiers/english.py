"""The English tagger's data. VADER and SST-2 judge translations elsewhere, so neither is used."""

from collections.abc import Iterator
from itertools import product

from classifiers.data import Data, Row, find_spans, sample
from classifiers.schemes import COMPLAINT, NEGATIVE, POSITIVE, brighter, labelled, meaning
from emotrans.classifiers.training.examples import Example

BERT = "google-bert/bert-base-uncased"
HELD_OUT = [
    *product(["goemotions", "brighter_eng", "semeval2014_aste", "tweeteval_sentiment"], ["dev", "test"]),
    *product(["tweeteval_emotion", "semeval2014_laptop", "semeval2014_restaurant"], ["test"]),
]
_LIKING = {"admiration", "love", "approval", "caring", "desire"}
_DEV_SPANS = 1500


def _goemotions(rows: list[Row]) -> Iterator[Example]:
    """Ekman's joy is split in two by the finer labels, as the Chinese sets split it."""
    for row in rows:
        fine = set(row["labels"])
        joy = POSITIVE if "gratitude" in fine else ("like",) if fine & _LIKING else ("happiness",)
        yield Example(
            row["text"], tuple(x for name in row["ekman"] for x in (joy if name == "joy" else [name]))
        )


def _tweet_spans(rows: list[Row]) -> Iterator[Example]:
    """A span of many words is mostly the whole tweet, and marks nothing."""
    for row in rows:
        marked = row["label"] != "neutral" and len(row["span"].split()) <= 4
        spans = find_spans(row["text"], [row["span"]]) if marked else None
        yield Example(row["text"], meaning(row["label"]), spans=spans, scheme="extraction", weight=0.6)


def _reviews(data: Data) -> Iterator[Example]:
    for row in data.emotion("semeval2014_aste", "train"):
        kinds = {triplet["label"] for triplet in row["triplets"]}
        labels = ("like",) if kinds == {"POS"} else COMPLAINT if kinds == {"NEG"} else ()
        yield Example(
            row["text"], labels, spans=find_spans(row["text"], [t["span"] for t in row["triplets"]])
        )


def _tweets(data: Data) -> Iterator[Example]:
    for row in data.emotion("semeval2018_e_c", "train") + data.emotion("semeval2018_e_c", "dev"):
        yield Example(row["text"], meaning(*row["labels"]))
    strongest: dict[str, Row] = {}
    for row in sorted(data.emotion("semeval2018_ei_reg", "train"), key=lambda row: row["intensity"]):
        strongest[row["text"]] = row
    for text, row in strongest.items():
        if row["intensity"] > 0.45:
            yield Example(text, meaning(row["label"]), row["intensity"])
    yield from labelled(
        sample(data.emotion("tweeteval_sentiment", "train_rebuilt"), 22_000), "tweeteval", 0.6
    )


def _dictionary(data: Data) -> Iterator[Example]:
    for row in data.lexicon("afinn_en"):
        if abs(valence := int(row["valence"])) > 1:
            labels = POSITIVE if valence > 0 else NEGATIVE
            yield Example(row["word"], labels, abs(valence) / 5, ((0, len(row["word"])),), weight=0.5)


def train(data: Data) -> list[Example]:
    subtitles = data.emotion("xed_en", "all")
    return [
        *_goemotions(data.emotion("goemotions", "train")),
        *(Example(row["text"], meaning(*row["labels"]), scheme="xed", weight=0.6) for row in subtitles),
        *brighter(data.emotion("brighter_eng", "train"), "brighter"),
        *_tweet_spans(data.emotion("tweet_sentiment_extraction", "train")[_DEV_SPANS:]),
        *_tweets(data),
        *_reviews(data),
        *_dictionary(data),
    ]


def dev(data: Data) -> list[Example]:
    rows = [row for row in data.emotion("goemotions", "dev") if len(row["ekman"]) == 1]
    return [Example(row["text"], meaning(*row["ekman"])) for row in rows]


def dev_spans(data: Data) -> list[Example]:
    return [
        e for e in _tweet_spans(data.emotion("tweet_sentiment_extraction", "train")[:_DEV_SPANS]) if e.spans
    ]


def unlabelled(data: Data) -> list[str]:
    return [row["text"].replace("<br />", " ") for row in sample(data.emotion("imdb", "train"), 3000)]
