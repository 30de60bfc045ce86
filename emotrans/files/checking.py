"""Checking a translated file against its source, or a bilingual file alone."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain, repeat

from emotrans.checker import Checker
from emotrans.detection import AUTO
from emotrans.errors import InputError
from emotrans.files.opened import Opened, Survey, open_document
from emotrans.files.output import Output, refuse_overwriting
from emotrans.files.running import Summary, Watch, result_record, run
from emotrans.formats import FileOptions, Unit, format_of
from emotrans.formats.input import Task
from emotrans.formats.reading import STANDARD_INPUT, PathLike, display_name
from emotrans.results import Translation
from emotrans.text.language import detect_language

_NOUNS = {"text": "lines", "srt": "cues", "vtt": "cues", "ass": "cues"}


def check_file(
    source: PathLike,
    translation: PathLike | None = None,
    output: Output | None = None,
    checker: Checker | None = None,
    *,
    options: FileOptions | None = None,
    as_json: bool = False,
    watch: Watch | None = None,
) -> Summary:
    """Check each translation, and pass its result to `watch`.

    `output` takes the JSON records, or else the translated file again: with its repairs if the checker
    fixes, and with columns added if it is a table.
    """
    checker, options = checker or Checker(), options or FileOptions()
    refuse_overwriting([output], filter(None, (source, translation)))
    _refuse_wrong_files(source, translation, options)
    from_, to = (None if code == AUTO else code for code in (checker.source, checker.target))
    task: Task = "fix" if checker.fix else "check"
    with ExitStack() as stack:
        if translation is None:
            checked = stack.enter_context(open_document(source, options, task, from_, to))
            samples, pairs = (_survey(checked).texts, _survey(checked).translations), _pairs_with(None)
        else:
            original = stack.enter_context(open_document(source, options, "read", from_))
            checked = stack.enter_context(
                open_document(translation, options, task, None, to, original.document)
            )
            _refuse_unequal(original, checked)
            samples, pairs = (_survey(original).texts, _survey(checked).texts), _pairs_with(original)
        from_ = from_ or checked.document.source or detect_language(samples[0])
        to = to or checked.document.target or detect_language(samples[1])

        def process(units: Iterator[Unit]) -> Iterator[Translation]:
            return checker.check_many(pairs(units), source=from_, target=None if to == from_ else to)

        return run(checked, process, output, result_record if as_json else None, watch, Summary(source=from_))


def _refuse_wrong_files(source: PathLike, translation: PathLike | None, options: FileOptions) -> None:
    paths = [str(path) for path in (source, translation) if path is not None]
    kinds = [format_of(path, options.format).kind for path in paths]
    if paths.count(STANDARD_INPUT) > 1:
        raise InputError("only one of the source and the translation can come from standard input")
    if translation is None and kinds[0] not in ("bilingual", "table"):
        raise InputError(
            f"{display_name(source)} holds one language; name its translation as the second file"
        )
    if translation is not None and "bilingual" in kinds:
        raise InputError(
            f"{display_name(paths[kinds.index('bilingual')])} holds both languages; check it alone"
        )


def _refuse_unequal(original: Opened, checked: Opened) -> None:
    """Blank lines at the end of a file do not count against it."""
    first, second = _survey(original), _survey(checked)
    if max(first.filled, second.filled) > min(first.count, second.count):
        noun = "rows" if original.format.kind == "table" else _NOUNS.get(original.format.name, "paragraphs")
        raise InputError(
            f"{original.file.name} has {first.count} {noun} but {checked.file.name} has {second.count}; "
            "they must match one for one"
        )


def _survey(opened: Opened) -> Survey:
    assert opened.survey, "a pipe is stored before it is checked"
    return opened.survey


def _pairs_with(original: Opened | None) -> Callable[[Iterator[Unit]], Iterator[tuple[str, str]]]:
    if original is None:
        return lambda units: ((unit.text, unit.translation or "") for unit in units)
    sources = chain((unit.text for unit in original.document.units()), repeat(""))
    return lambda units: ((source, unit.text) for unit, source in zip(units, sources, strict=False))
