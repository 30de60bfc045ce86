"""`emotrans eval`."""

import json
import shutil
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from emotrans.cli import options as shared
from emotrans.cli.terminal import Screen, harmless, wants_colour
from emotrans.errors import InputError

if TYPE_CHECKING:
    from emotrans.eval.results import Evaluation

SourceFile = Annotated[
    str,
    typer.Option("--source", metavar="FILE", help="The originals. FILE#COLUMN names a column of a table."),
]
Hypotheses = Annotated[
    list[str],
    typer.Option("--hyp", metavar="FILE", help="A system's translations. Repeat to compare systems."),
]
References = Annotated[
    list[str] | None,
    typer.Option("--ref", metavar="FILE", help="Reference translations. Repeat for several."),
]
Labels = Annotated[
    str | None, typer.Option(metavar="FILE", help="The gold emotion or polarity of each source, one a line.")
]
Target = Annotated[str, typer.Option("--to", metavar="LANGUAGE", help="The language of the translations.")]
Judge = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|DIR", help="Reads the translations: your classifier, or a Hugging Face model."
    ),
]
JudgeLabels = Annotated[
    str | None,
    typer.Option(metavar="A,B,...", help="The judge's labels in order, if they are LABEL_0 and so on."),
]
Classifier = Annotated[str | None, typer.Option(metavar="NAME|DIR", help="Like --judge, for the sources.")]
Html = Annotated[str | None, typer.Option(metavar="FILE", help="Also write a report for the browser.")]
Output = Annotated[
    str | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON, not tables.")]
Segments = Annotated[bool, typer.Option("--segments", help="Write JSON with each segment's score too.")]
Seed = Annotated[int, typer.Option(min=0, metavar="N", help="The seed of the intervals and tests.")]
_FILE_WIDTH = 200


def evaluate(
    source_file: SourceFile,
    hypotheses: Hypotheses,
    references: References = None,
    labels: Labels = None,
    source: shared.Source = "auto",
    target: Target = "auto",
    judge: Judge = None,
    judge_labels: JudgeLabels = None,
    classifier: Classifier = None,
    html: Html = None,
    output: Output = None,
    as_json: AsJson = False,
    segments: Segments = False,
    seed: Seed = 12345,
    format: shared.FormatName = None,
    encoding: shared.Encoding = None,
    column: shared.Column = None,
) -> None:
    """Score any systems' translations for emotion and accuracy, and test their differences."""
    from emotrans.detection import AUTO, code_or_auto
    from emotrans.eval import evaluation, files
    from emotrans.formats import FileOptions

    output = None if output == "-" else output
    arguments = [source_file, *hypotheses, *(references or ()), *([labels] if labels else ())]
    _refuse_clashes([files.split_column(argument)[0] for argument in arguments], output, html)
    options = FileOptions(format, encoding, column)
    original, translated = (None if code == AUTO else code for code in map(code_or_auto, (source, target)))
    sources = files.read_side(source_file, options, original)
    outputs = [files.read_side(argument, options, translated) for argument in hypotheses]
    silent = not sys.stderr.isatty()
    with typer.progressbar(length=len(sources), label="Scoring", file=sys.stderr, hidden=silent) as bar:
        result = evaluation.evaluate(
            sources,
            dict(zip(files.system_names(hypotheses), outputs, strict=True)),
            [files.read_side(argument, options, translated) for argument in references or ()],
            source=source,
            target=target,
            labels=files.read_side(labels, FileOptions(encoding=encoding)) if labels else None,
            judge=judge,
            judge_labels=judge_labels.split(",") if judge_labels else (),
            classifier=classifier,
            seed=seed,
            parallel=True,
            progress=lambda done: bar.update(done - bar.pos),
        )
    record = result.to_dict(segments=segments) if as_json or segments else None
    _write(result, json.dumps(record, ensure_ascii=False, indent=2) + "\n" if record else None, output, html)


def _refuse_clashes(inputs: list[str], output: str | None, html: str | None) -> None:
    from emotrans.files.output import output_file, refuse_overwriting

    if inputs.count("-") > 1:
        raise InputError("only one file can come from standard input; name the others")
    if html == "-" or (output_file(html) and output_file(html) == output_file(output)):
        raise InputError("--html needs a file of its own; name another path")
    refuse_overwriting([output or sys.stdout.buffer, html], inputs)


def _write(result: "Evaluation", as_json: str | None, output: str | None, html: str | None) -> None:
    """The scores go first, so that a page that cannot be written does not lose them."""
    from emotrans.eval.report.page import html_report
    from emotrans.eval.report.terminal import text_report
    from emotrans.files.output import open_output

    screen, on_terminal = Screen(), sys.stdout.isatty() and not output
    width = shutil.get_terminal_size().columns if on_terminal else _FILE_WIDTH
    coloured = on_terminal and wants_colour(sys.stdout)
    report = as_json or text_report(result, harmless, width=width, coloured=coloured)
    if output:
        with open_output(output) as stream:
            stream.write(report.encode())
    else:
        screen.show(harmless(report) if as_json else report)
    if html:
        with open_output(html) as stream:
            stream.write(html_report(result).encode())
        screen.notify(f"wrote {html}")
