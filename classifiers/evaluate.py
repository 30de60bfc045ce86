"""Measure the shipped taggers: python -m classifiers.evaluate DATA [--split dev]"""

import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import correlation, fmean

import typer

from classifiers import chinese, english
from classifiers.data import Data, Row
from classifiers.measures import calibration_error, keyword_f1
from classifiers.schemes import brighter
from emotrans.classifiers.tagger import SHIPPED, Tagger
from emotrans.eval.classification import score_labels
from emotrans.results import Emotion

Figure = tuple[str, float]
_SMP = {"happiness": "happy", "like": "happy", "anger": "angry", "disgust": "angry", "sadness": "sad"}
_EKMAN = {"happiness": "joy", "like": "joy"}
_POLARITIES = {
    "happy": "positive",
    "angry": "negative",
    "sad": "negative",
    "fear": "negative",
    "neutral": "neutral",
}


def _tag(tagger: Tagger, rows: Sequence[Row]) -> list[Emotion]:
    return tagger.tag([row["text"] for row in rows], keywords=False)


def _classes(
    name: str, emotions: list[Emotion], gold: list[str], merged: Mapping[str, str]
) -> Iterator[Figure]:
    predicted = [merged.get(emotion.label, emotion.label) for emotion in emotions]
    confidences = [
        sum(score for label, score in emotion.scores.items() if merged.get(label, label) == guess)
        for emotion, guess in zip(emotions, predicted, strict=True)
    ]
    yield f"{name}, macro-F1", score_labels(gold, predicted).macro_f1
    yield f"{name}, accuracy", score_labels(gold, predicted).accuracy
    yield f"{name}, calibration error", calibration_error(confidences, list(map(str.__eq__, gold, predicted)))


def _polarity(tagger: Tagger, rows: Sequence[Row], gold: Sequence[str]) -> float:
    return score_labels(gold, [emotion.polarity for emotion in _tag(tagger, rows)]).accuracy


def _intensity(tagger: Tagger, rows: list[Row]) -> float:
    examples = list(brighter(rows))
    found = tagger.tag([example.text for example in examples], keywords=False)
    return correlation(
        [example.intensity or 0 for example in examples], [emotion.intensity for emotion in found]
    )


def _speed(tagger: Tagger, rows: Sequence[Row]) -> float:
    start = time.perf_counter()
    tagger.tag([row["text"] for row in rows])
    return len(rows) / (time.perf_counter() - start)


def chinese_figures(tagger: Tagger, data: Data, split: str) -> Iterator[Figure]:
    posts, reviews = data.emotion("smp2020_usual", split), data.emotion("chnsenticorp", split)
    yield from _classes("SMP2020 general", _tag(tagger, posts), [row["label"] for row in posts], _SMP)
    polar = [row for row in posts if row["label"] != "surprise"]
    yield (
        "SMP2020 general, polarity accuracy",
        _polarity(tagger, polar, [_POLARITIES[r["label"]] for r in polar]),
    )
    yield "ChnSentiCorp, polarity accuracy", _polarity(tagger, reviews, [row["label"] for row in reviews])
    sentences = data.emotion("nlpcc2014_expression", "test")
    marked = (
        [e for e in chinese.expressions(sentences) if e.spans] if split == "test" else chinese.dev_spans(data)
    )
    yield "NLPCC 2014 key words, character F1", keyword_f1(tagger, marked)
    yield "BRIGHTER Chinese intensity, Pearson", _intensity(tagger, data.emotion("brighter_chn", split))
    yield "NLPCC 2014 sentences a second", _speed(tagger, sentences)


def english_figures(tagger: Tagger, data: Data, split: str) -> Iterator[Figure]:
    comments = [row for row in data.emotion("goemotions", split) if len(row["ekman"]) == 1]
    yield from _classes("GoEmotions", _tag(tagger, comments), [row["ekman"][0] for row in comments], _EKMAN)
    tweets = data.emotion("tweeteval_sentiment", split)
    yield (
        "TweetEval sentiment, polarity accuracy",
        _polarity(tagger, tweets, [row["label"] for row in tweets]),
    )
    yield "Tweet key words (dev), character F1", keyword_f1(tagger, english.dev_spans(data))
    yield "BRIGHTER English intensity, Pearson", _intensity(tagger, data.emotion("brighter_eng", split))
    yield "GoEmotions comments a second", _speed(tagger, comments)


def agreement(taggers: Mapping[str, Tagger], data: Data, split: str) -> Iterator[Figure]:
    """How often a line and its human translation get the same polarity."""
    for name in ("hadqaet", "bmeld"):
        pairs = data.parallel(name, split, "en")
        sources = taggers["zh"].tag([pair["src"] for pair in pairs], keywords=False)
        same = [a.polarity == b.polarity for a, b in zip(sources, _tag(taggers["en"], pairs), strict=True)]
        yield f"{name}, same polarity in both languages", fmean(same)


def main(data: Path, split: str = "test", models: Path = SHIPPED) -> None:
    sets, taggers = Data(data), {language: Tagger(models / language) for language in ("zh", "en")}
    for figures in (
        chinese_figures(taggers["zh"], sets, split),
        english_figures(taggers["en"], sets, split),
        agreement(taggers, sets, split),
    ):
        for name, value in figures:
            print(f"| {name} | {value:.3f} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
