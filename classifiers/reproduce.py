"""The papers' tables, on small networks: python -m classifiers.reproduce TABLE DATA"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import typer

from classifiers.aspect_sets import SETS, aspect_examples
from classifiers.data import Data, sample
from classifiers.experiments import SMALL, Budget, Experiment
from emotrans.classifiers.training.examples import Example
from emotrans.eval.classification import Scores

Rows = Iterator[tuple[str, Scores]]
# Language, set, splits, the paper's training and test sizes, and its precision, recall and F1.
_TB_LSTM_SETS = (
    ("en", "imdb", ("train", "test"), 20_000, 4000, "0.73 / 0.65 / 0.69"),
    ("zh", "bdci2019_news", ("all",), 4000, 1000, "0.63 / 0.72 / 0.70"),
    ("en", "crowdflower", ("all",), 3000, 1000, "0.64 / 0.60 / 0.63"),
    ("zh", "clue_emotion", ("train_rebuilt", "test"), 5000, 3000, "0.58 / 0.65 / 0.61"),
)
_OPENING_CHARACTERS = {
    "imdb": 400,
    "bdci2019_news": 200,
}  # whole reviews and articles would take an hour more
_CLUE_NAMES = {
    "like": "喜欢", "happiness": "高兴", "sadness": "悲伤", "anger": "愤怒",
    "disgust": "厌恶", "fear": "害怕", "surprise": "惊讶",
}  # fmt: skip


def _examples(data: Data, name: str, split: str) -> list[Example]:
    kept = _OPENING_CHARACTERS.get(name)
    return [Example(row["text"][:kept], (row["label"],)) for row in data.emotion(name, split)]


def _paper_sized(data: Data, budget: Budget, index: int) -> Experiment:
    language, name, splits, train_size, test_size, _ = _TB_LSTM_SETS[index]
    drawn = sample(_examples(data, name, splits[0]), train_size + test_size)
    test = sample(_examples(data, name, splits[1]), test_size) if len(splits) > 1 else drawn[train_size:]
    return Experiment(language, drawn[:train_size], test, budget)


def _clue(data: Data, budget: Budget) -> Experiment:
    train, test = (_examples(data, "clue_emotion", split) for split in ("train_rebuilt", "test"))
    return Experiment("zh", train, test, budget, _CLUE_NAMES)


def tb_lstm(data: Data, budget: Budget) -> Rows:
    for index, (_, name, *_, paper) in enumerate(_TB_LSTM_SETS):
        experiment = _paper_sized(data, budget, index)
        yield f"{name} (paper: {paper})", experiment.run(SMALL)
        yield f"{name}, no topics", experiment.run(replace(SMALL, topics=0))


def topics(data: Data, budget: Budget) -> Rows:
    experiment = _paper_sized(data, budget, -1)
    for count in (0, 5, 10, 20, 40):
        yield f"{count} topics", experiment.run(replace(SMALL, topics=count))


def on_lstm_ls(data: Data, budget: Budget) -> Rows:
    experiment, whole = _clue(data, budget), replace(SMALL, architecture="on-lstm-ls")
    yield "ON-LSTM", experiment.run(replace(whole, attention=False, label_semantics=False))
    yield "Att-ON-LSTM", experiment.run(replace(whole, label_semantics=False))
    yield "+ label semantics", experiment.run(replace(whole, label_expansion=False))
    yield "+ label expansion", experiment.run(whole)
    yield "+ weighted loss", experiment.run(whole, balance=0.5)


def baselines(data: Data, budget: Budget) -> Rows:
    experiment = _clue(data, budget)
    for architecture in ("lstm", "cnn", "lstm-cnn", "bi-lstm", "att-bi-lstm"):
        yield architecture, experiment.run(replace(SMALL, architecture=architecture))


def at_bilstm(data: Data, budget: Budget) -> Rows:
    config = replace(SMALL, architecture="at-bilstm")
    yield "clue_emotion", _clue(data, budget).run(config)
    for language, names in SETS.items():
        for name in names:
            train, test = (list(aspect_examples(data, name, split)) for split in ("train", "test"))
            experiment = Experiment(language, train, test, budget)
            yield name, experiment.run(config)
            yield f"{name}, no TF-IDF", experiment.run(replace(config, tf_idf=False))


TABLES: dict[str, Callable[[Data, Budget], Rows]] = {
    table.__name__.replace("_", "-"): table for table in (tb_lstm, topics, on_lstm_ls, baselines, at_bilstm)
}


def main(table: str, data: Path, epochs: int = 6, rows: int = 1_000_000, seed: int = 1) -> None:
    """TABLE is tb-lstm, topics, on-lstm-ls, baselines or at-bilstm. --rows caps each set, for a quick run."""
    if table not in TABLES:
        raise typer.BadParameter(f"use one of {', '.join(TABLES)}")
    print("| Model | Accuracy | Macro-P | Macro-R | Macro-F1 | Harmonic macro-F |\n" + "|---" * 6 + "|")
    for name, s in TABLES[table](Data(data), Budget(epochs, rows, seed)):
        figures = (s.accuracy, s.macro_precision, s.macro_recall, s.macro_f1, s.harmonic_macro_f)
        print(f"| {name} | {' | '.join(f'{figure:.3f}' for figure in figures)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
