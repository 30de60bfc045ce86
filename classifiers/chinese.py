"""The Chinese tagger's data."""

from collections.abc import Iterator
from itertools import product

from classifiers.data import Data, Row, find_spans, sample
from classifiers.model_labels import ModelLabels
from classifiers.schemes import COMPLAINT, NEGATIVE, POSITIVE, brighter, labelled, meaning
from emotrans.classifiers.training.examples import Example

BERT = "google-bert/bert-base-chinese"
HELD_OUT = [
    *product(["smp2020_usual", "brighter_chn", "chnsenticorp", "clue_emotion"], ["dev", "test"]),
    *product(["smp2020_virus", "nlpcc2014_expression", "zh_absa4", "dimabsa2024"], ["test"]),
]
_DUTIR_GROUPS = {"good": POSITIVE, "disgust": COMPLAINT}
_DEV_SPANS = 400


def expressions(rows: list[Row]) -> list[Example]:
    """Return the sentences whose key words are marked, or that have no emotion to mark."""
    marked = [(row, tuple((span[0], span[1]) for span in row["offsets"] if span)) for row in rows]
    return [
        Example(row["text"], meaning(row["label"]), spans=spans, scheme="nlpcc", weight=0.3)
        for row, spans in marked
        if spans or row["label"] == "none"
    ]


def _reviews(data: Data) -> Iterator[Example]:
    short = [row for row in data.emotion("chnsenticorp", "train") if len(row["text"]) < 80]
    for row in short + data.emotion("waimai_10k", "all") + data.emotion("zh_absa4", "train"):
        yield Example(row["text"], POSITIVE if row["label"] == "positive" else COMPLAINT, weight=0.5)
    for row in data.emotion("dimabsa2024", "train"):
        valences = [quad["valence"] for quad in row["quads"]]
        labels = ("like",) if min(valences) > 5.6 else COMPLAINT if max(valences) < 4.6 else ()
        spans = find_spans(row["text"], [quad["span"] for quad in row["quads"]])
        strength = min(1.0, 0.15 + max(abs(valence - 5) for valence in valences) / 4)
        yield Example(row["text"], labels, strength, spans, weight=0.5)


def _dictionary(data: Data) -> Iterator[Example]:
    for row in data.lexicon("dutir"):
        if row["polarity"] in ("1", "2") and len(row["word"]) <= 4:
            labels = _DUTIR_GROUPS.get(row["group"]) or meaning(row["group"])
            yield Example(row["word"], labels, scheme="dutir", weight=0.2)


def _valence(data: Data) -> Iterator[Example]:
    for row in data.emotion("emobank_zh_cvas", "all"):
        offset = row["valence"] - 5
        labels = POSITIVE if offset > 1 else NEGATIVE if offset < -1 else ()
        yield Example(row["text"], labels, min(1.0, (abs(offset) + row["arousal"] / 2) / 8), weight=0.5)


def _posts(data: Data) -> Iterator[Example]:
    model = ModelLabels()
    yield from model.reviewed(labelled(data.emotion("smp2020_usual", "train"), None, 1.5))
    yield from model.reviewed(labelled(data.emotion("smp2020_virus", "train"), "virus", 0.7))
    # CLUE's labels start from the writers' hashtags, so the text often says something else.
    yield from model.relabelled(labelled(data.emotion("clue_emotion", "train_rebuilt"), "clue", 0.5))
    rows = data.emotion("weibo2018", "train") + data.emotion("nlpcc2014_post", "train")
    yield from model.relabelled(Example(row["text"], ()) for row in rows)


def train(data: Data) -> list[Example]:
    sentences = data.emotion("nlpcc2013_sentence", "train") + data.emotion("nlpcc2013_sentence", "test")
    emotional = [row for row in sentences if row["label"] != "none"]
    spans = expressions(data.emotion("nlpcc2014_expression", "train")[_DEV_SPANS:])
    return [
        *_posts(data),
        *labelled(
            emotional + sample([row for row in sentences if row["label"] == "none"], 8000), "nlpcc", 0.7
        ),
        *brighter(data.emotion("brighter_chn", "train") * 2),
        *spans,
        *[example for example in spans if example.spans] * 2,
        *_reviews(data),
        *_dictionary(data),
        *_valence(data),
    ]


def dev(data: Data) -> list[Example]:
    return labelled(data.emotion("smp2020_usual", "dev"), None)


def dev_spans(data: Data) -> list[Example]:
    return [e for e in expressions(data.emotion("nlpcc2014_expression", "train")[:_DEV_SPANS]) if e.spans]


def unlabelled(data: Data) -> list[str]:
    sets = [
        ("weibo2018", "train"),
        ("nlpcc2014_post", "test"),
        ("chnsenticorp", "train"),
        ("bdci2019_news", "all"),
    ]
    return [row["text"] for name, split in sets for row in data.emotion(name, split)]
