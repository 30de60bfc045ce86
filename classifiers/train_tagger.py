"""Train a shipped TB-LSTM: python -m classifiers.train_tagger zh DATA WORK emotrans/classifiers/shipped/zh"""

from dataclasses import replace
from pathlib import Path

import typer

from classifiers import chinese, english, schemes
from classifiers.data import Data, unseen
from classifiers.measures import keyword_f1
from classifiers.phrases import Phrases
from classifiers.vectors import pretrained
from emotrans.classifiers.networks.config import NetworkConfig
from emotrans.classifiers.polarities import polarity_of
from emotrans.classifiers.tagger import Tagger
from emotrans.classifiers.training.examples import Example
from emotrans.classifiers.training.job import Job, Task
from emotrans.classifiers.training.trainer import Schedule
from emotrans.leaks import without_leaks
from emotrans.results import LABELS

RECIPES = {"zh": chinese, "en": english}
SCHEDULES = {
    "zh": Schedule(epochs=3, patience=2, words_per_batch=3000, balance=0.2, bfloat16=True),
    "en": Schedule(epochs=2, patience=2, words_per_batch=3000, balance=0.2, bfloat16=True),
}


def training_examples(data: Data, language: str) -> list[Example]:
    everyday = list(schemes.everyday(data, language))
    neutral = [
        example.text for example in everyday if example.labels == ("neutral",) and len(example.text) < 40
    ]
    made = [*Phrases(language).examples(neutral), *schemes.plain_words(data, language)]
    return [*RECIPES[language].train(data), *schemes.dialogue(data, language), *everyday, *made]


def held_out(data: Data, language: str) -> list[str]:
    recipe = RECIPES[language]
    texts = [row["text"] for name, split in recipe.HELD_OUT for row in data.emotion(name, split)]
    return (
        texts
        + [example.text for example in recipe.dev_spans(data)]
        + schemes.parallel_held_out(data, language)
    )


def prepare(data: Data, language: str, work: Path, schedule: Schedule) -> Job:
    recipe, banned = RECIPES[language], held_out(data, language)
    train = unseen(training_examples(data, language), banned)
    extra = recipe.unlabelled(data) + [row["text"] for row in data.parallel("msctd", "train", language)]
    texts = [example.text for example in train] + without_leaks(extra, banned, lambda text: [text])
    vocabulary, vectors = pretrained(list(dict.fromkeys(texts)), language, recipe.BERT, work)
    task = Task(language, {label: polarity_of(label) for label in LABELS}, train, recipe.dev(data))
    return Job(task, NetworkConfig(), schedule, vocabulary, vectors)


def export(job: Job, dev_spans: list[Example], output: Path) -> None:
    """Export with the key-word threshold that does best on dev."""

    def score(threshold: float) -> float:
        job.export(output, f"tb-lstm-{job.task.language}", threshold)
        return keyword_f1(Tagger(output), dev_spans)

    threshold = max((0.2, 0.3, 0.4, 0.5), key=score)
    print(f"dev key-word F1 {score(threshold):.3f} at {threshold}")


def main(language: str, data: Path, work: Path, output: Path, epochs: int | None = None) -> None:
    """WORK keeps the vectors and the run's state, from which the same command continues."""
    schedule = replace(SCHEDULES[language], epochs=epochs) if epochs else SCHEDULES[language]
    job = prepare(Data(data), language, work, schedule)
    for progress in job.train(work / f"{language}-state.safetensors"):
        print(f"epoch {progress.epoch}: dev macro-F1 {progress.score:.4f}", flush=True)
    export(job, RECIPES[language].dev_spans(Data(data)), output)


if __name__ == "__main__":
    typer.run(main)
