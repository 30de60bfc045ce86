"""`emotrans analyze`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emotrans.cli import options as shared
from emotrans.cli.each import for_each_file
from emotrans.cli.terminal import Screen, highlighted, styled, wants_colour
from emotrans.results import Translation

if TYPE_CHECKING:
    from emotrans.files.output import Output

Aspect = Annotated[str | None, typer.Option(metavar="PHRASE", help="Give the polarity toward this phrase.")]
_COLOURS = {"negative": "red", "neutral": "cyan", "positive": "green"}


def analyze(
    files: shared.Files,
    output: shared.OutputPath = None,
    source: shared.Source = "auto",
    aspect: Aspect = None,
    classifier: shared.Classifier = None,
    as_json: shared.AsJson = False,
    format: shared.FormatName = None,
    encoding: shared.Encoding = None,
    column: shared.Column = None,
    sheet: shared.Sheet = None,
    paragraphs: shared.Paragraphs = False,
) -> None:
    """Show the polarity, emotion, intensity and key words of each text."""
    from emotrans.analyzer import Analyzer
    from emotrans.files import FileOptions, Step, Summary, analyze_file
    from emotrans.formats import format_of

    screen, analyzer = Screen(), Analyzer(source, classifier=classifier)
    options = FileOptions(format, encoding, column, sheet=sheet, paragraphs=paragraphs)
    on_screen = output is None and not as_json and sys.stdout.isatty()

    def job(path: Path, destination: "Output") -> Summary:
        def watch(step: Step) -> None:
            screen.advance(path.name, step)
            if on_screen and step.result.source.strip():
                screen.show(_line(step.result, coloured=wants_colour(sys.stdout)))

        written = None if on_screen else destination
        return analyze_file(
            path, written, analyzer, options=options, aspect=aspect, as_json=as_json, watch=watch
        )

    def suffix(path: Path) -> str:
        keeps_format = format_of(path.name, format).kind == "table" and not on_screen
        return ".jsonl" if as_json else "" if keeps_format else ".tsv"

    for_each_file(job, files, output, screen, format=format, suffix=suffix)


def _line(result: Translation, *, coloured: bool) -> str:
    emotion = result.emotion
    assert emotion
    colour = _COLOURS[emotion.polarity]
    text = highlighted(
        result.source, ((word.start, word.end) for word in emotion.keywords), colour, coloured=coloured
    )
    if emotion.keywords and not coloured:
        text += styled(f"  [{' / '.join(word.text for word in emotion.keywords)}]", None, coloured=False)
    polarity = styled(f"{emotion.polarity:8}", colour, coloured=coloured)
    return f"{polarity}  {emotion.label:9}  {emotion.intensity:.2f}  {text}\n"
