"""HTML pages and fragments."""

import re
from collections.abc import Callable, Iterator
from html import unescape
from itertools import groupby
from typing import BinaryIO

from emotrans.formats.document import Document, Loaded, Unit
from emotrans.formats.html_tags import Token, attributes, tokens, value_of
from emotrans.formats.inline import LINK, Inline, Role
from emotrans.formats.input import InputFile
from emotrans.formats.page import Original, Passage, Span, line_counter, patched, patches_for
from emotrans.formats.wrapping import unwrapped
from emotrans.formats.xml import as_utf8
from emotrans.results import Translation

_CHARSET = re.compile(rb"""(?i)<(?:meta|\?xml)[^>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)""")
_OTHER_CHARSET = re.compile(r"""(?i)(<meta[^<>]*?charset\s*=\s*["']?+)(?!utf-8)[\w-]+""")
_INLINE = frozenset(
    "a abbr acronym b bdi bdo big br cite code data del dfn em font i img ins kbd mark math nobr q rp rt "
    "ruby s samp small span strike strong sub sup svg time tt u var wbr".split()
)
_WORDED_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label")
_WORDED_META = {"description", "og:title", "og:description", "twitter:title", "twitter:description"}
_REFERENCE = re.compile(r"&#?\w+;")
_SPACE = " \t\r\n\f"


def read(file: InputFile) -> Document:
    text = _OTHER_CHARSET.sub(r"\1utf-8", as_utf8(file.text(_CHARSET)), count=1)
    found = list(passages(text, (0, len(text)), line_counter(text)))

    def write(results: list[Translation], output: BinaryIO) -> None:
        patches = patches_for(text, found, results)
        root = next((token for token in tokens(text, 0, len(text)) if token.name), None)
        if patches and file.target and root and root.name == "html":
            names = attributes(text, root)
            patches += [
                (*names[name].span(2), f'"{file.target}"') for name in ("lang", "xml:lang") if name in names
            ]
        output.write(patched(text, patches).encode())

    return Loaded([passage.unit for passage in found], write)


def passages(text: str, span: Span, where: Callable[[int], str]) -> Iterator[Passage]:
    """Yield the runs of text and inline tags in a stretch of HTML, and the attributes that people read."""
    for inline, group in groupby(tokens(text, *span), lambda token: not token.name or token.name in _INLINE):
        run = list(group)
        if inline:
            yield from _prose(text, run, where)
        for token in run:
            yield from worded_attributes(text, token, where)


def inline_role(token: Token) -> tuple[Role, str]:
    """Return the part that a tag plays in a sentence, and the key that pairs it."""
    if token.name == "br":
        return "break", "br"
    if token.name == "img" or (token.kind == "kept" and token.name not in ("rt", "rp", "svg")):
        return "word", token.name
    roles: dict[str, Role] = {"start": "open", "end": "close"}
    return roles.get(token.kind, "lone"), LINK if token.name == "a" else token.name


def worded_attributes(text: str, token: Token, where: Callable[[int], str]) -> Iterator[Passage]:
    """Yield a passage for each attribute of a tag that holds words for the reader."""
    found = attributes(text, token) if token.kind in ("start", "void") else {}
    names = list(_WORDED_ATTRIBUTES)
    if token.name == "meta" and value_of(found.get("name") or found.get("property")).lower() in _WORDED_META:
        names.append("content")
    if (
        token.name == "input"
        and value_of(found.get("type")).lower() in ("button", "submit", "reset")
        and "name" not in found
    ):
        names.append("value")
    for attribute in (found[name] for name in found if name in names):
        words = unescape(unwrapped(value_of(attribute)))
        if any(map(str.isalpha, words)):
            yield Passage(*attribute.span(2), Unit(words, where(attribute.start())), _quoted)


def _quoted(translation: str, original: Original) -> str:
    return '"{}"'.format(translation.replace("&", "&amp;").replace('"', "&quot;").replace("<", "&lt;"))


def _prose(text: str, run: list[Token], where: Callable[[int], str]) -> Iterator[Passage]:
    raw = text[run[0].start : run[-1].end]
    start, end = run[-1].end - len(raw.lstrip(_SPACE)), run[0].start + len(raw.rstrip(_SPACE))
    inline: Inline[Span] = Inline()
    for token in run:
        if token.kind == "text":
            words = unwrapped(text[max(token.start, start) : min(token.end, end)])
            inline.add_text(unescape(re.sub(r"[ \t\f]+", " ", words)))
        else:
            role, key = inline_role(token)
            shown = unescape(re.sub("<[^<>]*>", "", text[token.start : token.end])) if role == "word" else ""
            inline.add(role, (token.start, token.end), key, shown)

    def render(translation: str, original: Original) -> str:
        escapes = _escapes(raw)
        parts = inline.decode(translation)
        return "".join(
            part.translate(escapes) if isinstance(part, str) else original(part.value) for part in parts
        )

    if inline.has_words:
        yield Passage(start, end, inline.unit(where(start)), render)


def _escapes(raw: str) -> dict[int, str]:
    """Spell characters as the source does, so that `&nbsp;` stays `&nbsp;`."""
    spelled = {unescape(reference): reference for reference in _REFERENCE.findall(raw)}
    own = {
        ord(character): name
        for character, name in spelled.items()
        if len(character) == 1 and not character.isalnum()
    }
    return {ord("&"): "&amp;", ord("<"): "&lt;"} | {
        code: name for code, name in own.items() if code != ord(" ")
    }
