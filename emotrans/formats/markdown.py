"""Markdown: paragraphs, headings, table cells and image descriptions. Code and addresses are kept."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from markdown_it.token import Token

from emotrans.formats import html, limits
from emotrans.formats.document import Document
from emotrans.formats.inline import Inline
from emotrans.formats.input import InputFile, line_end_of
from emotrans.formats.markdown_inline import Content
from emotrans.formats.markdown_parser import parser
from emotrans.formats.markdown_writer import Writer
from emotrans.formats.page import Passage, line_counter, page
from emotrans.formats.wrapping import width

_KINDS = {"paragraph_open": "paragraph", "heading_open": "heading"}
# Task boxes, alerts, admonition fences and heading anchors, which extensions read.
_LEAD = re.compile(r"(?:\[[ xX]\] +|\[![A-Za-z]+\][+-]?\s*|(?::::+|!!!|\?\?\?) *[\w-]*\s*|\[TOC\])?")
_TAIL = re.compile(r"\n *:::+$| ?\{:? ?[#.][^{}]*\}$")
_NARROWEST = 60


def read(file: InputFile) -> Document:
    text = file.text()
    return page(text, list(_Reader(file, text).passages()))


class _Reader:
    def __init__(self, file: InputFile, text: str) -> None:
        self._file, self._text, self._where = file, text, line_counter(text)
        self._starts = [0, *(match.end() for match in re.finditer(r"\r\n|\n|\r", text)), len(text)]
        self._line_end = line_end_of(text)
        self._environment: dict[str, Any] = {"references": {}}
        self._cursor = 0

    def passages(self) -> Iterator[Passage]:
        if max(map(len, re.split(r"\n\s*?\n", self._text))) > limits.LINE_LENGTH:
            raise self._file.error(
                f"a block is over the limit of {limits.LINE_LENGTH:,} characters; split it"
            )
        tokens = parser(blocks_only=True).parse(self._text, self._environment)
        for before, token in zip([None, *tokens], tokens, strict=False):
            if token.level > limits.NESTING:
                raise self._file.error(
                    f"lists or quotes are nested more than {limits.NESTING} deep; simplify it"
                )
            if token.type == "html_block" and token.map:
                yield from html.passages(self._text, self._html_span(token, *token.map), self._where)
            elif token.type == "inline" and token.map and before and token.content:
                yield from self._block(token.content, _KINDS.get(before.type, "cell"), token.map[0])

    def _html_span(self, token: Token, first: int, last: int) -> tuple[int, int]:
        """Inside a quote, the `>` of each further line would be taken for text."""
        start = self._text.find(token.content.strip().partition("\n")[0], self._starts[first])
        quoted = ">" in self._text[self._starts[first] : start]
        return max(start, self._starts[first]), self._starts[first + 1 if quoted else last]

    def _block(self, content: str, kind: str, line: int) -> Iterator[Passage]:
        content = content.replace("|", "\\|") if kind == "cell" else content
        in_file = self._locate(content, line, from_left=kind == "cell")
        lead, tail = _LEAD.match(content), _TAIL.search(content)
        start, end = lead.end() if lead else 0, tail.start() if tail else len(content)
        if start >= end:
            return
        lines = self._text[self._starts[line] : in_file(end)].splitlines()
        prefix = re.sub(r"[^>\s]", " ", self._text[self._starts[line] : in_file(0)]) if kind != "cell" else ""
        wrapped = kind == "paragraph" and re.search(r"(?<!  )(?<!\\)\n", content[start:end])
        limit = max(_NARROWEST, *map(width, lines)) - len(prefix) if wrapped else None
        writer = Writer(Inline(), kind, self._environment["references"], self._line_end + prefix, limit)
        yield from Content(
            content[start:end], lambda index: in_file(start + index), self._text, self._where, writer
        ).passages()

    def _locate(self, content: str, line: int, *, from_left: bool) -> Callable[[int], int]:
        """Map places in a block's content, which lacks list and quote marks, to places in the file."""
        rows = content.split("\n")
        offsets, shifts = [0, *accumulate(len(row) + 1 for row in rows)], []
        for number, (row, offset) in enumerate(zip(rows, offsets, strict=False), line):
            start, end, words = (
                max(self._starts[number], self._cursor),
                self._starts[number + 1],
                row.lstrip(" \t"),
            )
            found = self._text.find(words, start, end) if from_left else self._text.rfind(words, start, end)
            if found < 0:
                raise self._file.error(f"line {number + 1} could not be traced; write it in plainer Markdown")
            self._cursor = found + len(words)
            shifts.append(found - offset - (len(row) - len(words)))
        return lambda index: index + shifts[bisect_right(offsets, index) - 1]
