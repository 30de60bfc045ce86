"""`emotrans models`: the store of translation models."""

import re
from typing import Annotated

import typer

app = typer.Typer(help="List, download and remove translation models.", no_args_is_help=True)

Models = Annotated[
    list[str],
    typer.Argument(help="A pair such as de-en, a hub name such as google-t5/t5-small, or a folder."),
]


@app.command("list")
def list_models() -> None:
    """Show the models that work without a network."""
    from emotrans.translators.store import home, stored_models

    rows = [
        (model.name, " ".join(map("-".join, model.pairs)) or "-", _megabytes(model.size))
        for model in stored_models()
    ]
    name_width, pairs_width = (max((len(row[column]) for row in rows), default=0) for column in (0, 1))
    for name, pairs, size in rows:
        typer.echo(f"{name:{name_width}}  {pairs:{pairs_width}}  {size:>9}")
    _notify(f"The store is {home()}." if rows else f"The store {home()} has no models yet.")


@app.command()
def download(models: Models) -> None:
    """Download and convert models now, for use without a network later."""
    from emotrans.translators.loading import download_model

    for model in models:
        _notify(f"{download_model(_expand_pair(model), notify=_notify, progress=True)} is ready.")


@app.command()
def remove(models: Models) -> None:
    """Delete models from the store. Your own folders and the bundled model lose only their conversions."""
    from emotrans.translators.loading import remove_model

    for model in map(_expand_pair, models):
        _notify(f"Removed {_megabytes(remove_model(model))} of {model} from the store.")


def _expand_pair(model: str) -> str:
    from emotrans.text.language import base_language
    from emotrans.translators.locating import default_model

    pair = re.fullmatch(r"([a-z]{2,3})-([a-z]{2,3})", model.lower())
    return default_model(*map(base_language, pair.groups())) if pair else model


def _megabytes(size: int) -> str:
    return f"{size / 1e6:.1f} MB"


def _notify(message: str) -> None:
    typer.echo(message, err=True)
