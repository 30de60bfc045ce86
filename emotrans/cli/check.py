"""`emotrans check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from emotrans.cli import options as shared
from emotrans.cli.each import refuse_binary_output
from emotrans.cli.findings import Findings
from emotrans.cli.terminal import Screen, wants_colour

SourceFile = Annotated[
    str,
    typer.Argument(metavar="SOURCE", help="The original, or a PO, XLIFF, TMX or table file with both sides."),
]
TranslationFile = Annotated[
    str | None, typer.Argument(metavar="[TRANSLATION]", help="Its translation, text for text.")
]
Target = Annotated[str, typer.Option("--to", metavar="LANGUAGE", help="The language of the translation.")]
Fix = Annotated[bool, typer.Option("--fix", help="Write the translation again with the safe repairs made.")]
FailAbove = Annotated[
    float | None,
    typer.Option(min=0, max=1, metavar="RISK", help="Exit with status 1 if any risk is higher than this."),
]
Top = Annotated[int, typer.Option(min=1, metavar="N", help="How many of the worst translations to show.")]
TranslationColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="Tables: the column with the translations.")
]


def check(
    source_file: SourceFile,
    translation_file: TranslationFile = None,
    output: shared.OutputPath = None,
    source: shared.Source = "auto",
    target: Target = "auto",
    fix: Fix = False,
    fail_above: FailAbove = None,
    top: Top = 50,
    glossary: shared.Glossary = None,
    profanity: shared.Profanity = shared.Register.keep,
    classifier: shared.Classifier = None,
    as_json: shared.AsJson = False,
    format: shared.FormatName = None,
    encoding: shared.Encoding = None,
    column: shared.Column = None,
    translation_column: TranslationColumn = None,
    sheet: shared.Sheet = None,
    paragraphs: shared.Paragraphs = False,
) -> None:
    """Find where a translation, by any engine or person, loses the feeling of its source."""
    from emotrans.checker import Checker
    from emotrans.files import FileOptions, Step, check_file
    from emotrans.files.output import open_output, refuse_overwriting
    from emotrans.formats import format_of

    screen, findings, checked = Screen(), Findings(top, fail_above), Path(translation_file or source_file)
    output = None if output == "-" else output
    refuse_overwriting([output or sys.stdout.buffer], filter(None, (source_file, translation_file, glossary)))
    is_table = format_of(checked.name, format).kind == "table"
    writes_file = as_json or fix or (is_table and output is not None)
    if fix and not as_json and output is None:
        refuse_binary_output([checked], format)
    checker = Checker(
        source,
        target,
        fix=fix,
        glossary=glossary,
        profanity=profanity.choice,
        classifier=classifier,
        notify=screen.notify,
    )
    options = FileOptions(format, encoding, column, translation_column, sheet, paragraphs)

    def watch(step: Step) -> None:
        screen.advance(checked.name, step)
        findings.add(step)

    with screen.standard_output() as stream:
        written = (output or stream) if writes_file else None
        check_file(
            source_file, translation_file, written, checker, options=options, as_json=as_json, watch=watch
        )
    if output and not writes_file:
        with open_output(output) as report:
            report.write(findings.report(coloured=False).encode())
    elif not as_json and (output or not fix):
        screen.show(findings.report(coloured=wants_colour(sys.stdout)))
    if failure := findings.failure():
        screen.notify(failure)
        raise typer.Exit(1)
