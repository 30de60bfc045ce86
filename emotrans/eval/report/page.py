"""The report as one HTML file that uses no network."""

import base64
import hashlib
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from emotrans.eval.measures import HEADLINE, MEASURES
from emotrans.eval.report import charts, table
from emotrans.eval.results import SIGNIFICANT, Evaluation, Output, Segment


def html_report(evaluation: Evaluation) -> str:
    """Return the page. Users' text is escaped in the markup, and the script only ever sets it as text."""
    environment = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    script = files(__package__).joinpath("templates", "report.js").read_text("utf-8")
    by_class = {name: rows for name in MEASURES if (rows := table.class_rows(evaluation, name))}
    return environment.get_template("report.html").render(
        evaluation=evaluation,
        rows=table.overall_rows(evaluation),
        by_class=by_class,
        headline=MEASURES[HEADLINE],
        significant=SIGNIFICANT,
        signatures=table.signature_lines(evaluation),
        charts=charts,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=_data(evaluation),
    )


def _data(evaluation: Evaluation) -> dict[str, Any]:
    numbered = enumerate(evaluation.segments, 1)
    return {
        "languages": [evaluation.source, evaluation.target],
        "systems": [system.name for system in evaluation.systems],
        "segments": [_segment(number, segment) for number, segment in numbered if segment.source.strip()],
    }


def _segment(number: int, segment: Segment) -> dict[str, Any]:
    keywords = segment.emotion.keywords if segment.emotion else ()
    return {
        "number": number,
        "text": segment.source,
        "label": segment.emotion and segment.emotion.label,
        "marks": [(word.start, word.end) for word in keywords],
        "lost": [(cue.start, cue.end) for output in segment.outputs for cue in output.lost],
        "references": [text for text in segment.references if text.strip()],
        "outputs": [_output(output) for output in segment.outputs],
    }


def _output(output: Output) -> dict[str, Any]:
    lost = dict.fromkeys(f"{cue.text}: {cue.entry.renderings[0]}" for cue in output.lost)
    return {
        "text": output.text,
        "label": output.emotion and output.emotion.label,
        "marks": [(word.start, word.end) for word in output.emotion_words],
        "score": output.preservation and round(output.preservation.score, 3),
        "reasons": output.preservation.reasons if output.preservation else [],
        "terms": list(lost),
    }
