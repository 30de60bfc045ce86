"""Word documents: the body, tables, text boxes, headers, footers, notes and comments."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import BinaryIO

from emotrans.formats.archive import Archive
from emotrans.formats.document import Document, Loaded
from emotrans.formats.input import InputFile
from emotrans.formats.page import Passage, Patch, patched, patches_for
from emotrans.formats.runs import Runs
from emotrans.formats.xml import Element, elements
from emotrans.results import Translation

_WORDED_PARTS = ("header", "footer", "footnotes", "endnotes", "comments")
_CODE_STYLE = re.compile("Code|Preformatted|Verbatim|MacroText")


def read(file: InputFile) -> Document:
    archive = Archive(file, "DOCX")
    body = archive.main_part("word/")
    kinds = {body: ""} | {
        name: f"{kind}, " for kind, name in archive.related(body).values() if kind in _WORDED_PARTS
    }
    texts = {name: archive.text(name) for name in kinds}
    passages = {name: list(_passages(file, texts[name], kind)) for name, kind in kinds.items()}

    def write(results: list[Translation], output: BinaryIO) -> None:
        pending = iter(results)
        patches = {
            name: patches_for(texts[name], found, list(islice(pending, len(found))))
            for name, found in passages.items()
        }
        archive.write(
            output,
            {name: partial(_write_part, texts[name], found) for name, found in patches.items() if found},
        )

    return Loaded([passage.unit for found in passages.values() for passage in found], write)


def _write_part(text: str, patches: list[Patch], output: BinaryIO) -> None:
    output.write(patched(text, patches).encode())


def _passages(file: InputFile, text: str, kind: str) -> Iterator[Passage]:
    for number, paragraph in enumerate(filter(_is_prose, elements(file, text, ("p",))), 1):
        runs, properties = Runs(paragraph), paragraph.child("pPr")
        if runs.inline.has_words:
            start = properties.span[1] if properties else paragraph.opening[1]
            yield Passage(
                start, paragraph.closing[0], runs.inline.unit(f"{kind}paragraph {number}"), runs.render
            )


def _is_prose(paragraph: Element) -> bool:
    *_, root = paragraph.lineage()
    properties = paragraph.child("pPr")
    style = properties.child("pStyle") if properties else None
    return paragraph.prefix == root.prefix and not (
        style and _CODE_STYLE.search("".join(style.attributes.values()))
    )
