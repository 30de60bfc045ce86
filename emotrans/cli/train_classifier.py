"""`emotrans train classifier`."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emotrans.cli.options import Encoding
from emotrans.cli.terminal import harmless
from emotrans.errors import InputError, LanguageError
from emotrans.results import Polarity

if TYPE_CHECKING:
    from emotrans.classifiers.networks.config import NetworkConfig
    from emotrans.classifiers.training.examples import Example
    from emotrans.classifiers.training.job import Task
    from emotrans.classifiers.training.trainer import Schedule

_STATE = "training-state.safetensors"
_MODELS = "tb-lstm, on-lstm-ls, at-bilstm, lstm, cnn, lstm-cnn, bi-lstm or att-bi-lstm."
_Labels = Annotated[
    list[str] | None, typer.Option(metavar="LABEL", help="A label of this polarity. Common names are known.")
]


def train_classifier(
    data: Annotated[Path, typer.Argument(metavar="FILE", help="Labelled texts: CSV, TSV or JSON Lines.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The classifier's folder.")],
    dev: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Decides when to stop. By default 15%.")
    ] = None,
    test: Annotated[Path | None, typer.Option(metavar="FILE", help="Scored once, at the end.")] = None,
    text_column: Annotated[str, typer.Option(metavar="NAME", help="The column or field of texts.")] = "text",
    label_column: Annotated[
        str, typer.Option(metavar="NAME", help="The column or field of labels.")
    ] = "label",
    aspect_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The phrase a label is about.")
    ] = None,
    multi_label: Annotated[bool, typer.Option("--multi-label", help="Any number of labels a text.")] = False,
    language: Annotated[
        str | None, typer.Option("--language", "--from", metavar="LANGUAGE", help="By default detected.")
    ] = None,
    positive: _Labels = None,
    negative: _Labels = None,
    neutral: _Labels = None,
    architecture: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{_MODELS} By default the first.")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="A size or switch, such as topics=10."),
    ] = None,
    epochs: Annotated[int, typer.Option(min=1, help="The most passes over the data.")] = 20,
    patience: Annotated[int, typer.Option(min=1, help="Stop after this many passes without gain.")] = 3,
    balance: Annotated[float, typer.Option(min=0, max=1, help="Class weights: 0 none, 1 full.")] = 0.3,
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="The same seed gives the same model.")] = 1,
    encoding: Encoding = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a classifier in DIR.")] = False,
) -> None:
    """Train an emotion classifier on your own labels. The same command continues an interrupted run."""
    _check_setup(output, overwrite)
    from emotrans.classifiers.networks.config import parse_config
    from emotrans.classifiers.training.records import Columns, label_name, read_examples

    config = parse_config(architecture or ("at-bilstm" if aspect_column else "tb-lstm"), settings or [])
    if aspect_column and config.architecture != "at-bilstm":
        raise InputError(f"{config.architecture} cannot read aspects; use --architecture at-bilstm")
    columns = Columns(text_column, label_column, aspect_column, multi_label)
    examples, dev_set, test_set = (
        read_examples(p, columns, encoding) if p else [] for p in (data, dev, test)
    )
    from emotrans.classifiers.training.tasks import hold_out, make_task
    from emotrans.classifiers.training.trainer import Schedule

    named: dict[Polarity, list[str] | None] = {"positive": positive, "negative": negative, "neutral": neutral}
    polarities = {label_name(label): polarity for polarity, labels in named.items() for label in labels or []}
    dev_set = dev_set or hold_out(examples, seed)
    task = make_task(_language(language, examples), examples, dev_set, test_set, polarities, multi_label)
    _train(task, config, Schedule(epochs, patience, balance=balance, seed=seed), output)
    _report(output, task, test_set)


def _notify(message: str) -> None:
    typer.echo(harmless(message), err=True)


def _check_setup(output: Path, overwrite: bool) -> None:
    from emotrans.classifiers.card import CARD, MODEL, VOCABULARY

    if not all(map(find_spec, ("gensim", "jieba", "onnx", "sklearn"))):
        raise InputError("training needs more packages; run pip install 'emotrans[train]'")
    if output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file; name a folder for the classifier")
    taken = any((output / name).exists() for name in (CARD, MODEL, VOCABULARY))
    if taken and not overwrite and not (output / _STATE).exists():
        raise InputError(f"{output} already holds a model; choose another folder, or pass --overwrite")


def _language(named: str | None, examples: "list[Example]") -> str:
    from emotrans.text.language import base_language, detect_language

    language = named or detect_language("\n".join(example.text for example in examples[:500]))
    if language is None:
        raise LanguageError("the texts hold no words; check --text-column")
    return base_language(language)


def _train(task: "Task", config: "NetworkConfig", schedule: "Schedule", output: Path) -> None:
    from emotrans.classifiers.training.job import Job, learn_vectors

    _notify(f"Training {config.architecture} on {len(task.train)} texts in {task.language}.")
    if unknown := [label for label, polarity in task.labels.items() if not polarity and label != "surprise"]:
        _notify(
            f"These labels count as neutral unless --positive or --negative names them: {', '.join(unknown)}"
        )
    texts = [example.text for example in task.train]
    job = Job(task, config, schedule, *learn_vectors(texts, config.embedding_size, schedule.seed))
    for progress in job.train(output / _STATE):
        _notify(f"Epoch {progress.epoch}: dev macro-F1 {progress.score:.3f}, best {progress.best_score:.3f}")
    job.export(output, output.resolve().name)
    (output / _STATE).unlink()


def _report(output: Path, task: "Task", test: "list[Example]") -> None:
    from emotrans.classifiers.training.scoring import predict, report

    scored = test or task.dev
    table = report([example.labels for example in scored], predict(output, scored), task.multi_label)
    kind = "test texts" if test else "dev texts, which also chose the epoch"
    typer.echo(harmless(f"Scores on {len(scored)} {kind}\n\n{table}"))
    _notify(f"Saved. Use it with --classifier {output}")
