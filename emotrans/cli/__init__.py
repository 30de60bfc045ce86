"""The `emotrans` command: a thin shell over the public API, and the one place that prints errors."""

import os
import sys
from typing import Annotated

import typer

from emotrans.cli import (
    analyze,
    check,
    evaluate,
    models,
    serve,
    train_classifier,
    train_translator,
    translate,
)
from emotrans.errors import EmotransError

app = typer.Typer(
    help="Translate text and keep its feeling.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(translate.translate)
app.command()(analyze.analyze)
app.command()(check.check)
app.command("eval")(evaluate.evaluate)
app.command()(serve.serve)
train = typer.Typer(help="Train a classifier or a translator on your own data.", no_args_is_help=True)
train.command("classifier")(train_classifier.train_classifier)
train.command("translator")(train_translator.train_translator)
app.add_typer(train, name="train")
app.add_typer(models.app, name="models")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"emotrans {version('emotrans')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Declare the options that come before any command."""


def main() -> None:
    """Run the command. A fault that the user can put right ends it with one line and status 1."""
    try:
        app(prog_name="emotrans")
    except BrokenPipeError:
        # The reader left, as `head` does; keep the interpreter's last flush from complaining.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except EmotransError as error:
        sys.exit(f"emotrans: {error}")
    except OSError as error:
        sys.exit(f"emotrans: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
