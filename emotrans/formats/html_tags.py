"""The tags and text of an HTML page, with their places. Any text is accepted, as it is by a browser."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z) | <!\[CDATA\[.*?(?:\]\]>|\Z) | <\?php.*?(?:\?>|\Z) | <[!?][^>]*+>?
      | <(?P<slash>/?)(?P<name>[A-Za-z][^\s/>]*+) (?:=\s*+(?:"[^"]*+"?|'[^']*+'?)|[^>])*+ >?
      | (?P<text>(?:[^<]++|<(?![A-Za-z!?]|/[A-Za-z]))++)""",
    re.VERBOSE | re.DOTALL,
)
ATTRIBUTE = re.compile(r"""(?<=[\s"'])([^\s=/>"']++)\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s>]++)""")
_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
_RAW_TEXT = frozenset({"script", "style", "textarea", "xmp"})
_KEPT = frozenset("code kbd math pre rp rt samp svg tt var".split())
_CLOSED_BY_NEXT = frozenset("dd dt li option p rp rt td th tr".split())


@dataclass(frozen=True, slots=True)
class Token:
    """`kind` is text, start, end, void, kept (a whole element that is not translated) or comment."""

    kind: str
    name: str
    start: int
    end: int


def tokens(text: str, position: int, stop: int) -> Iterator[Token]:
    """Yield the tokens that cover a stretch of a page."""
    while token := _token(text, position, stop):
        if token.kind in ("start", "void") and _is_kept(token, text):
            end = token.end if token.kind == "void" else _element_end(text, token, stop)
            token = Token("kept", token.name, token.start, end)
        yield token
        position = token.end


def attributes(text: str, token: Token) -> dict[str, re.Match[str]]:
    """Return a tag's attributes by name. Group 2 of each is its value, with any quotes."""
    return {match[1].lower(): match for match in ATTRIBUTE.finditer(text, token.start, token.end)}


def value_of(attribute: re.Match[str] | None) -> str:
    """Return an attribute's value as it is written, without quotes."""
    if attribute is None:
        return ""
    return attribute[2][1:-1] if attribute[2][0] in "\"'" else attribute[2]


def _token(text: str, position: int, stop: int) -> Token | None:
    if not (match := _TOKEN.match(text, position, stop)):
        return None
    if not match["name"]:
        return Token("text" if match["text"] else "comment", "", *match.span())
    name = match["name"].lower()
    kind = (
        "end"
        if match["slash"]
        else "void"
        if name in _VOID or match[0].endswith(("'/>", '"/>', " /", " />", f"{name}/>"))
        else "start"
    )
    if kind == "start" and name in _RAW_TEXT:
        closing = re.compile(rf"(?i)</{name}\b[^>]*+>?").search(text, match.end(), stop)
        return Token("kept", name, position, closing.end() if closing else stop)
    return Token(kind, name, *match.span())


def _is_kept(token: Token, text: str) -> bool:
    if token.name in ("html", "body"):  # there the mark only silences a browser's offer to translate
        return False
    found = attributes(text, token)
    refused = (
        value_of(found.get("translate")).lower() == "no"
        or "notranslate" in value_of(found.get("class")).split()
    )
    return token.name in _KEPT or refused


def _element_end(text: str, element: Token, stop: int) -> int:
    """Find an element's end: its end tag or, where that is left out, its parent's or the next of its kind."""
    inside: Counter[str] = Counter()
    position = element.end
    while token := _token(text, position, stop):
        if token.kind == "end" and not inside[token.name]:
            return token.end if token.name == element.name else token.start
        nested = any(inside[name] for name in ("ul", "ol", "dl", "table"))
        if token.kind == "start" and token.name == element.name in _CLOSED_BY_NEXT and not nested:
            return token.start
        inside[token.name] += (token.kind == "start") - (token.kind == "end")
        position = token.end
    return stop
