"""Writing a translation as Markdown that means what it should, with as few escapes as will do."""

import re
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from emotrans.formats.inline import Code, Inline
from emotrans.formats.markdown_parser import parser
from emotrans.formats.page import Original, Span
from emotrans.formats.wrapping import words_of, wrap

_SPECIAL = re.compile(
    r"[\\`*\[\]<~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!$|^[-+#>=:]|(?<=\d)[.)](?= |$)|#$"
)
_SPACE_INSIDE = re.compile(r"((?:<g\d+>)+)( +)|(?<! )( ++)((?:</g\d+>)+)")
_STARTS_BLOCK = re.compile(r"(?:<g\d+>)*(?:[-+*#>=|:~`$<]|\d+[.)]|\[X)")


@dataclass(frozen=True, slots=True)
class Markup:
    """A piece of Markdown by its place, what must follow it, and the HTML tag that could replace it."""

    span: Span
    suffix: str = ""
    html: str = ""


@dataclass(frozen=True, slots=True)
class Writer:
    """`kind` is paragraph, heading, cell or description. `new_line` ends a line and starts the next."""

    inline: Inline[Markup]
    kind: str
    references: dict[str, Any]
    new_line: str = "\n"
    limit: int | None = None

    def render(self, translation: str, original: Original) -> str:
        """Return the plainest spelling that a parser reads just as it reads the safest."""
        text = _SPACE_INSIDE.sub(r"\2\1\4\3", " ".join(self.inline.mended(translation).split("\n"))).strip(
            " \t"
        )
        parts = list(self.inline.decode("\n".join(self._lines(text))))
        safest = self._spelled(parts, original, escaped=True, emphasis="html")
        if safest == self._spelled(parts, original, escaped=False, emphasis="own"):
            return safest  # there is only one spelling
        meaning = self._meaning(safest, as_block=False)
        attempts = (
            self._spelled(parts, original, escaped=escaped, emphasis=emphasis)
            for emphasis in ("own", "stars", "html")
            for escaped in ([True] if self.kind == "description" else [False, True])
        )
        return next(
            (text for text in attempts if self._meaning(text, as_block=self.kind == "paragraph") == meaning),
            safest,
        )

    def _lines(self, text: str) -> list[str]:
        """Wrap at spaces only, since a break shows as one, and never before what could start a block."""
        if self.limit is None:
            return [text]
        words: list[str] = []
        for word in words_of(text):
            if words and (
                not words[-1].endswith(" ")
                or words[-1].endswith("/> ")
                or _STARTS_BLOCK.match(re.sub(r"</?g\d+>", "", word))
            ):
                words[-1] += word
            else:
                words.append(word)
        return wrap(words, self.limit)

    def _spelled(
        self, parts: list[str | Code[Markup]], original: Original, *, escaped: bool, emphasis: str
    ) -> str:
        def pieces() -> Iterator[str]:
            for part in parts:
                if isinstance(part, str):
                    lines = part.split("\n")
                    text = self.new_line.join(
                        _SPECIAL.sub(r"\\\g<0>", line) if escaped else line for line in lines
                    )
                    yield text.replace("|", "\\|") if self.kind == "cell" else text
                elif part.value.html and emphasis != "own":
                    yield (
                        part.value.html if emphasis == "html" else original(part.value.span).replace("_", "*")
                    )
                else:
                    yield original(part.value.span) + part.value.suffix

        return "".join(pieces())

    def _meaning(self, text: str, *, as_block: bool) -> str:
        # A definition that an attempt makes by accident must not reach the document's own.
        text, environment = text.replace(self.new_line, "\n"), {"references": ChainMap({}, self.references)}
        if as_block:
            return str(parser().render(text, environment)).strip()
        return (
            f"<p>{parser().renderInline(text, environment)}</p>"
            if self.kind == "paragraph"
            else str(parser().renderInline(text, environment))
        )
