"""Analysing a file."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import tee

from emotrans.analyzer import Analyzer
from emotrans.detection import AUTO
from emotrans.files.opened import open_document
from emotrans.files.output import Output, refuse_overwriting
from emotrans.files.running import Summary, Watch, run
from emotrans.formats import FileOptions, Unit
from emotrans.formats.cells import added_cells, as_inert_text, as_text
from emotrans.formats.jsonl import json_line
from emotrans.formats.reading import PathLike
from emotrans.results import Translation
from emotrans.text.language import detect_language


def analyze_file(
    path: PathLike,
    output: Output | None,
    analyzer: Analyzer | None = None,
    *,
    options: FileOptions | None = None,
    aspect: str | None = None,
    as_json: bool = False,
    watch: Watch | None = None,
) -> Summary:
    """Tag the texts of a file. A table comes back with columns added; other formats give a line a text.

    With no `output`, the results go only to `watch`.
    """
    analyzer = analyzer or Analyzer()
    refuse_overwriting([output], [path])
    named = None if analyzer.language == AUTO else analyzer.language
    with open_document(path, options or FileOptions(), "analyze", named) as opened:
        summary = Summary(source=named or opened.document.source)

        def process(units: Iterator[Unit]) -> Iterator[Translation]:
            if summary.source is None:
                sample, units = opened.sampled(units)
                summary.source = detect_language(sample)
            ahead, behind = tee(unit.plain for unit in units)
            emotions = analyzer.analyze_many(ahead, language=summary.source, aspect=aspect)
            return (
                Translation(text, text, None, emotion) for text, emotion in zip(behind, emotions, strict=True)
            )

        line = _record if as_json else None if opened.format.kind == "table" else _listing
        return run(opened, process, output, line, watch, summary)


def _record(result: Translation) -> str:
    return json_line({"source": result.source, "emotion": asdict(result.emotion) if result.emotion else None})


def _listing(result: Translation) -> str:
    cells = [*added_cells("analyze", result), result.source]
    return "\t".join(as_inert_text(" ".join(as_text(cell).split())) for cell in cells)
