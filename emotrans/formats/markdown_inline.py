"""The inline content of one Markdown block as a passage."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from markdown_it.token import Token

from emotrans.errors import InputError
from emotrans.formats import html, html_tags, limits
from emotrans.formats.inline import LINK, Inline
from emotrans.formats.markdown_parser import traced
from emotrans.formats.markdown_writer import Markup, Writer
from emotrans.formats.page import Passage
from emotrans.formats.wrapping import unwrapped


@dataclass(frozen=True, slots=True)
class Content:
    """A block's text without its list or quote marks. `in_file` maps a place in it to the file's `text`."""

    words: str
    in_file: Callable[[int], int]
    text: str
    where: Callable[[int], str]
    writer: Writer

    def passages(self) -> Iterator[Passage]:
        """Yield the block's own passage, and then those of its image descriptions and attributes."""
        start, end = self.in_file(0), self.in_file(len(self.words))
        steps = (1 if bracket == "[" else -1 for bracket in re.findall(r"(?<!\\)[][]", self.words))
        if max(accumulate(steps), default=0) > limits.NESTING:
            raise InputError(f"brackets are nested more than {limits.NESTING} deep on {self.where(start)}")
        inner = list(self._read())
        if self.writer.inline.has_words:
            yield Passage(start, end, self.writer.inline.unit(self.where(start)), self.writer.render)
        yield from inner

    def _read(self) -> Iterator[Passage]:
        """Add the tokens to the writer's inline text, and yield the passages inside them."""
        kept_until = label_start = 0
        tokens = list(traced(self.words, self.writer.references))
        ends = [*(end for _, _, end in tokens[:-1]), len(self.words)]
        for token, start, end in tokens:
            if start < kept_until:
                continue
            if token.type == "html_inline":
                tag = next(html_tags.tokens(self.words, start, len(self.words)))
                # Broken HTML can end in the middle of what Markdown takes for text.
                kept_until = ends[bisect_left(ends, tag.end)]
                yield from self._add_html(
                    replace(tag, start=self.in_file(start), end=self.in_file(kept_until))
                )
            elif token.type == "link_close" and self.words[start:end] in ("]", "][]"):
                # `[words]` finds its address by its words, so once they change it must name them.
                label = " ".join(self.words[label_start:start].split())
                self.writer.inline.add("close", Markup(self._span(start, start + 1), f"[{label}]"), LINK)
            else:
                label_start = end if token.type == "link_open" else label_start
                self._add(token, start, end)
                yield from self._description(token, start, end)

    def _span(self, start: int, end: int) -> tuple[int, int]:
        return self.in_file(start), self.in_file(end)

    def _add_html(self, tag: html_tags.Token) -> Iterator[Passage]:
        role, key = html.inline_role(tag)
        self.writer.inline.add(role, Markup((tag.start, tag.end)), key)
        return html.worded_attributes(self.text, tag, self.where)

    def _add(self, token: Token, start: int, end: int) -> None:
        inline, markup = self.writer.inline, Markup(self._span(start, end))
        if token.type in ("text", "text_special"):
            inline.add_text(token.content)
        elif token.type == "softbreak":
            before, after = (
                self.words[max(0, start - 4) : start].rstrip("*_~"),
                self.words[end : end + 4].lstrip("*_~["),
            )
            inline.add_text("" if unwrapped(f"{before}\n{after}") == before + after else " ")
        elif token.type in ("hardbreak", "footnote_ref"):
            inline.add("break" if token.type == "hardbreak" else "lone", markup)
        elif not token.nesting or token.markup == "autolink":
            inline.add("word", markup, shown=token.content or self.words[start:end])
        elif token.tag == "a":
            inline.add("open" if token.nesting > 0 else "close", markup, LINK)
        else:
            tag = f"<{token.tag}>" if token.nesting > 0 else f"</{token.tag}>"
            inline.add("open" if token.nesting > 0 else "close", replace(markup, html=tag), token.tag)

    def _description(self, token: Token, start: int, end: int) -> Iterator[Passage]:
        """An image that finds its address by its description keeps it."""
        if token.type != "image" or self.words[start + 2 + len(token.content) : end] in ("]", "][]"):
            return
        if self.writer.kind in ("paragraph", "heading"):
            writer = replace(self.writer, inline=Inline(), kind="description", limit=None)
            yield from Content(
                token.content, lambda index: self.in_file(start + 2 + index), self.text, self.where, writer
            ).passages()
