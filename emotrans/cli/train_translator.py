"""`emotrans train translator`: fine-tune a Marian model, or train a new one."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emotrans.cli.options import Encoding
from emotrans.cli.terminal import Screen, harmless
from emotrans.errors import InputError

if TYPE_CHECKING:
    from emotrans.translators.checkpoint import Checkpoint
    from emotrans.translators.training.loop import Observer

_WEIGHT = re.compile(r"(.+)=(\d{0,3}\.?\d{1,6})(?::(\d{0,3}\.?\d{1,6}))?")


def train_translator(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Pairs: TSV, CSV, JSONL or TMX.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="A new folder for the model.")
    ],
    base: Annotated[
        str | None,
        typer.Option(metavar="NAME|DIR", help="The Marian model to fine-tune. Without it, train a new one."),
    ] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="LANGUAGE", help="By default the base's, else zh.")
    ] = None,
    target: Annotated[
        str | None, typer.Option("--to", metavar="LANGUAGE", help="By default the base's, else en.")
    ] = None,
    dev: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Pairs that choose the best step. By default 5%.")
    ] = None,
    epochs: Annotated[float | None, typer.Option(help="By default 3, or 10 from scratch.")] = None,
    minutes: Annotated[float | None, typer.Option(help="Train for so long, not for some epochs.")] = None,
    weight: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=N[:N]", help="Show a file N times an epoch; 1:3 rises from 1 to 3."),
    ] = None,
    keywords: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Key words and renderings, beside the built-in ones.")
    ] = None,
    keyword_weight: Annotated[float, typer.Option(help="What a key word counts for in the loss.")] = 1.5,
    dictionary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Words and translations with which to teach copying.")
    ] = None,
    renderings: Annotated[bool, typer.Option(help="Teach it to copy renderings put in the source.")] = True,
    stand_ins: Annotated[bool, typer.Option(help="Teach it to copy the stand-ins X1 to X9.")] = True,
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help="The base is untrained.")] = False,
    learning_rate: Annotated[
        float | None, typer.Option(help="By default 1e-4, or 2e-3 from scratch.")
    ] = None,
    batch_pieces: Annotated[int, typer.Option(help="Pieces a step. Fewer need less memory.")] = 4096,
    dropout: float = 0.1,
    checks: Annotated[int, typer.Option(help="How often to check on the dev pairs.")] = 10,
    seed: int = 0,
    encoding: Encoding = None,
) -> None:
    """Fine-tune a Marian model on your translations, or train a new one. To resume, repeat the command."""
    from emotrans.translators.training.job import Job, train
    from emotrans.translators.training.material import Files
    from emotrans.translators.training.settings import Settings

    settings = Settings(
        from_scratch=from_scratch,
        epochs=epochs,
        minutes=minutes,
        learning_rate=learning_rate,
        batch_pieces=batch_pieces,
        dropout=dropout,
        keyword_weight=keyword_weight,
        renderings=renderings,
        stand_ins=stand_ins,
        checks=checks,
        seed=seed,
    )
    inputs = Files(files, dev, keywords, dictionary, dict(map(_parse_weight, weight or [])), encoding)
    checkpoint, languages = _starting_point(base, source, target)
    with _progress() as observer:
        end = train(Job(inputs, languages, output, checkpoint, settings), observer)
    if end.best_loss is not None and end.best_loss >= end.starting_loss:
        Screen().notify("The dev loss never fell below its start: give more pairs, or lower --learning-rate.")
    Screen().notify(f"Done. Translate with --model {output}")


def _parse_weight(option: str) -> tuple[str, tuple[float, float]]:
    match = _WEIGHT.fullmatch(option)
    if not match or not float(match[2]) + float(match[3] or 0):
        raise InputError(f"--weight {option} is no weight above zero; write posts.tsv=2 or posts.tsv=1:3")
    return Path(match[1]).name, (float(match[2]), float(match[3] or match[2]))


def _starting_point(
    base: str | None, source: str | None, target: str | None
) -> tuple["Checkpoint | None", tuple[str, str]]:
    from emotrans.text.language import base_language
    from emotrans.translators.loading import explained, model_pair
    from emotrans.translators.locating import obtain

    known = (None, None) if base is None else model_pair(base)
    languages = base_language(source or known[0] or "zh"), base_language(target or known[1] or "en")
    if languages[0] == languages[1]:
        raise InputError(f"the source and the target are both {languages[0]}; set them with --from and --to")
    if base is None:
        return None, languages
    with explained(base):
        return obtain(base, languages, notify=Screen().notify, progress=sys.stderr.isatty()), languages


@contextmanager
def _progress() -> Iterator["Observer"]:
    """Give a bar on a terminal. A log gets only the line of each check."""
    from rich.console import Console
    from rich.progress import Progress

    from emotrans.translators.training.loop import Observer

    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Preparing", total=1)
        yield Observer(
            lambda notice: bar.console.out(f"emotrans: {harmless(notice)}", highlight=False),
            lambda done, loss: bar.update(task, completed=done, description=f"Loss {loss:.2f}"),
        )
