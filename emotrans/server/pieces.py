"""One `q` of a request: the texts in it, and how their translations make one result."""

import io
from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import itemgetter

from emotrans.formats import FileOptions, InputFile, format_of
from emotrans.results import Translation


@dataclass(frozen=True, slots=True)
class Piece:
    """`rebuild` takes one result for each text."""

    texts: list[str]
    rebuild: Callable[[list[Translation]], Translation]


def text_piece(text: str) -> Piece:
    """Return a text as it is."""
    return Piece([text], itemgetter(0))


def html_piece(markup: str, target: str) -> Piece:
    """Return the passages of some HTML. The result has the emotion and risk of the one most at risk."""
    file = InputFile(io.BytesIO(markup.encode()), "q", FileOptions(encoding="utf-8"), target=target)
    document = format_of("q", "html").read(file)

    def rebuild(results: list[Translation]) -> Translation:
        output = io.BytesIO()
        document.rewrite(lambda units: iter(results), output)
        worst = max(results, key=lambda result: result.risk or 0.0, default=Translation("", "", None))
        return Translation(
            markup,
            output.getvalue().decode(),
            worst.model,
            # Key words and faults are left out, because their offsets point into a passage and not into `q`.
            replace(worst.emotion, keywords=()) if worst.emotion else None,
            worst.risk,
            flags=tuple(dict.fromkeys(flag for result in results for flag in result.flags)),
            edits=tuple(edit for result in results for edit in result.edits),
        )

    return Piece([unit.text for unit in document.units()], rebuild)
