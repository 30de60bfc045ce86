"""`emotrans translate`."""

import sys
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emotrans.cli import options as shared
from emotrans.cli.each import for_each_file
from emotrans.cli.terminal import Screen

if TYPE_CHECKING:
    from emotrans.files.output import Output

Target = Annotated[
    str | None,
    typer.Option(
        "--to", metavar="LANGUAGE", help="The target language. By default the file's or the model's, else en."
    ),
]
Model = Annotated[
    str | None, typer.Option(metavar="NAME|DIR", help="A Marian or T5 model, by hub name or folder.")
]
Plain = Annotated[bool, typer.Option("--plain", help="Translate without the emotion layer.")]
Bilingual = Annotated[
    bool, typer.Option("--bilingual", help="Subtitles: keep the original above the translation.")
]
LineLength = Annotated[
    int | None,
    typer.Option(
        min=10, metavar="N", help="Subtitles: the longest line, 42 by default. A Chinese character counts 2."
    ),
]


def translate(
    files: shared.Files,
    output: shared.OutputPath = None,
    source: shared.Source = "auto",
    target: Target = None,
    model: Model = None,
    plain: Plain = False,
    glossary: shared.Glossary = None,
    profanity: shared.Profanity = shared.Register.keep,
    classifier: shared.Classifier = None,
    as_json: shared.AsJson = False,
    format: shared.FormatName = None,
    encoding: shared.Encoding = None,
    column: shared.Column = None,
    sheet: shared.Sheet = None,
    paragraphs: shared.Paragraphs = False,
    bilingual: Bilingual = False,
    line_length: LineLength = None,
) -> None:
    """Translate files and keep their feeling. Only the words change."""
    from emotrans.files import FileOptions, Summary, declared_target, translate_file
    from emotrans.translator import Translator

    screen = Screen()
    options = FileOptions(
        format,
        encoding,
        column,
        sheet=sheet,
        paragraphs=paragraphs,
        bilingual=bilingual,
        line_length=line_length,
    )

    @cache
    def translator_into(language: str) -> Translator:
        return Translator(
            source,
            language,
            model=model,
            plain=plain,
            glossary=glossary,
            profanity=profanity.choice,
            classifier=classifier,
            notify=screen.notify,
            show_progress=sys.stderr.isatty(),
        )

    def job(path: Path, destination: "Output") -> Summary:
        translator = translator_into(target or declared_target(path, options) or _own_target(model) or "en")
        watch = partial(screen.advance, path.name)
        return translate_file(path, destination, translator, options=options, as_json=as_json, watch=watch)

    for_each_file(
        job,
        files,
        output,
        screen,
        format=format,
        suffix=lambda _: ".jsonl" if as_json else "",
        also_read=glossary,
    )


def _own_target(model: str | None) -> str | None:
    """Return the one language that a model folder translates into, if it has only one."""
    from emotrans.translators.loading import model_pair

    return model_pair(model)[1] if model and ("/" in model or Path(model).is_dir()) else None
