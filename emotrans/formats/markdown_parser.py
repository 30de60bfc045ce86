"""A Markdown parser whose inline tokens can be traced back to the text."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline, image, link
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from emotrans.formats import limits

_Rule = Callable[[StateInline, bool], bool]
_BREAK = re.compile(r" *\\?\n[ \t]*")


@cache
def parser(*, blocks_only: bool = False) -> MarkdownIt:
    """Return the parser: CommonMark with tables, strikethrough, footnotes, maths and front matter."""
    markdown = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 2}).enable(["table", "strikethrough"])
    markdown.disable("text_join")  # escapes and entities keep their own tokens
    markdown.add_render_rule("text_special", RendererHTML.text)
    markdown.use(front_matter_plugin).use(
        dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True
    )
    markdown.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    markdown.inline.ruler.at("link", _noting_end(link))
    markdown.inline.ruler.at("image", _noting_end(image))
    return markdown.disable("inline") if blocks_only else markdown


def traced(content: str, references: dict[str, Any]) -> Iterator[tuple[Token, int, int]]:
    """Yield each inline token with its start and end in the content that it came from."""
    position, in_autolink = 0, False
    for token in parser().parseInline(content, {"references": references})[0].children or ():
        if token.markup == "autolink":  # the whole of it goes with its closing token
            in_autolink = token.nesting == 1
        if not in_autolink:
            start, position = position, _end(token, content, position)
            yield token, start, position


def _noting_end(rule: _Rule) -> _Rule:
    def noting(state: StateInline, silent: bool) -> bool:
        found = rule(state, silent)
        if found and not silent:
            state.tokens[-1].meta["end"] = state.pos
        return found

    return noting


def _end(token: Token, content: str, start: int) -> int:
    if "end" in token.meta:
        return int(token.meta["end"])
    if token.type in ("text", "html_inline"):
        return start + len(token.content)
    if token.type in ("softbreak", "hardbreak") and (match := _BREAK.match(content, start)):
        return match.end()
    if token.type == "code_inline" and (
        match := re.compile(f"(?<!`){token.markup}(?!`)").search(content, start + 1)
    ):
        return match.end()
    if token.type.startswith("math_inline"):
        return start + len(token.content) + 2 * len(token.markup)
    if token.markup == "autolink" or token.type == "footnote_ref":
        return content.index(">" if token.markup == "autolink" else "]", start) + 1
    return start + (1 if token.type == "link_open" else len(token.markup))
