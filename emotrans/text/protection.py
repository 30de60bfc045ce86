"""Spans that must come through translation unchanged."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache

import regex


class Kind(Enum):
    """The part that a protected span plays in its sentence."""

    WORD = "word"  # a placeholder or number: grammar decides where it goes
    REFERENCE = "reference"  # a link, mention or topic: a word inside a sentence, an aside at its edge
    DECORATION = "decoration"  # an emoji or face: outside the grammar
    MARKUP = "markup"  # a tag: invisible, and tied to the words that it wraps
    BREAK = "break"  # a line end or block tag: no sentence runs across it


@dataclass(frozen=True, slots=True)
class Span:
    """A protected part of a text."""

    start: int
    end: int
    kind: Kind


_ATTRIBUTES = r"""(?:"[^"<>]*"|'[^'<>]*'|[^<>\n]){0,2000}+"""
_BLOCKS = "br|p|div|li|ul|ol|tr|td|th|table|h[1-6]|hr|blockquote"
_BREAK = rf"[\n\r\t\v\f\x85\u2028\u2029]+ | (?i:</?(?:{_BLOCKS})(?:\s{_ATTRIBUTES})?/?>) | \\[Nn](?![a-z]*\\)"
_MARKUP = rf"""
    (?!<unk>|<pad>|<extra_id_) </?[A-Za-z][A-Za-z0-9_:.-]*+(?:\s{_ATTRIBUTES})?/?>
  | </?\d{{1,3}}/?> | <[\d:.]{{5,14}}> | <!--.{{0,2000}}?--> | \{{\\[^{{}}]{{1,500}}\}}
"""
_URL_CHARACTER = r"[A-Za-z0-9\-._~:/?\#@!$&*+,;=%|\p{Latin}]"
_REFERENCE = rf"""
    (?i:https?://|ftp://|(?<![A-Za-z0-9])www\.) (?:{_URL_CHARACTER}|\({_URL_CHARACTER}*+\))+ (?<![.,;:!?~])
  | (?<![A-Za-z0-9._+-]) [A-Za-z0-9._+-]{{1,64}}+ @[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+
  | (?<![A-Za-z0-9.-]) (?:[A-Za-z0-9-]{{1,63}}+\.){{1,5}}(?:com|org|net|cn|io)(?![A-Za-z])
    (?:/{_URL_CHARACTER}*(?<![.,;:!?~]))?
  # A Chinese name has no end mark: a long run that no space or colon closes is a name plus a sentence.
  | (?<![A-Za-z0-9]) @(?: [\w·-]{{1,20}}+(?=[\s:：@)）]) | [\w·-]{{1,10}}+(?![\w·-])
                       | [A-Za-z0-9_-]+ | \w{{2}} )
  | (?<![A-Za-z0-9&])\#(?=[^\#\n]{{0,40}}\p{{Han}})[^\#\s，。！？][^\#\n。]{{0,39}}(?<!\s)\#
  | \#[A-Za-z0-9_]{{1,40}}\#(?![A-Za-z])
  | (?<![\w&])\#(?=\d*\p{{Latin}})[\p{{Latin}}\d_]+
  | (?<!\S)\#\p{{Han}}{{1,12}}(?!\S)
"""
_WORD = r"""
    \[X\d+X\] | <unk> | <pad> | <extra_id_\d+> | >>[A-Za-z_]{2,12}<<
  | &(?:[A-Za-z]{2,8}|\#\d+|\#x[0-9A-Fa-f]+);
  | (?<!\d)%(?:\d+\$|\(\w+\))?[-+0\#]?(?:\d+|\*)?(?:\.\d+)?(?:hh?|ll?|z)?[sdifuxXeEgGcpr@]
  | (?<!\d)%\d+ | %% | %[A-Z_]{2,40}%
  | [$%\#]?\{\{[^{}\n]{0,200}\}\} | \{%[^{}\n]{0,200}%\} | [$%\#]\{[^{}\n]{0,200}\}
  | \{[\w.\[\]]{0,60}(?:[!:,][^{}\n]{0,60})?\} | \$[A-Za-z_][A-Za-z0-9_]+ | `[^`\n\p{Han}()]{1,200}`
  | (?:\G|(?<![A-Za-z]))[Xx]\d{1,3}(?!\d)[A-Za-z0-9]*  # would be taken for a stand-in
  | (?![$€£])[\p{Sc}−±≥≤]\d++(?:[.,]\d+)*+(?![百千万亿A-Za-z])  # models drop these signs
  | (?<![A-Za-z0-9.,]) (?:
        [A-Za-z]{0,8}-?\d{5,}+[A-Za-z0-9]*+(?:[.-]\d+)*+(?![万亿])
      | \+?\d{1,4}(?:[-/]\d{1,8}){2,}+ | \d{3,4}-\d{7,8} | \d{1,3}(?:\.\d{1,3}){3}(?<!\.\d00)
    ) (?![A-Za-z0-9])
"""
_FACE_PART = r"[\p{S}\p{M}_´`°・･•·ωдДзεツﾟ゜﹏︿︶﹃皿益艸ㅂㅅಥ;；*＊@＠¯￣―‿]"
_ARM = r"[╮╭╯╰ヽヾノﾉ٩۶งوっつσψΣ∑凸ღ┑┍┐┌ㄟㄏ︵┻━¯\\/_<>＼／]|(?<![A-Za-z])[oOmdb](?![A-Za-z])"
_DECORATION = rf"""
    [\#*0-9]\uFE0F?\u20E3
  | (?:{_ARM}){{0,3}}
    [(（] (?=[^()（）\n]{{0,16}}{_FACE_PART})
    (?![^()（）\n]{{0,16}}(?:[\p{{Latin}}\p{{Cyrillic}}]{{3}}|[1-9]\d|[$€£¥]))
    (?:[^()（）\n\p{{Han}}]|[皿益艸口灬]){{1,17}} [)）] (?:{_ARM}){{0,6}}
  | \[(?=[A-Za-z]{{0,5}}\p{{Han}})[\p{{Han}}A-Za-z]{{1,7}}\]
  | \[(?i:doge|good|ok|no|haha|orz|mua|emoji)\] | \[[A-Z][a-z]{{1,11}}\](?<=\p{{Han}}.{{0,60}})
  | (?<![A-Za-z0-9]) (?:
        [\^>=\-TQoO0;@*+→←ಥ⊙╥≧•][_﹏▽ω]{{1,3}}[\^<=\-TQoO0;@*+→←ಥ⊙╥≦•]\|* | \^[oO.]?\^ | T[\^.]T | =[.。\ ]=
      | >\.?< | Q[AWwV]Q | TAT | [Oo]rz | OTZ | XD+ | [:;]['-]?(?:[)(]+|[DPp]) | </?3
    ) (?![A-Za-z0-9])
  | (?![°℃℉©®™№]) [\p{{Extended_Pictographic}}\p{{So}}\p{{Co}}\p{{Emoji_Modifier}}→←↑↓]
    [\uFE0E\uFE0F\u200D\U000E0020-\U000E007F]*
"""


@cache
def _pattern() -> regex.Pattern[str]:
    parts = {
        Kind.BREAK: _BREAK,
        Kind.MARKUP: _MARKUP,
        Kind.REFERENCE: _REFERENCE,
        Kind.WORD: _WORD,
        Kind.DECORATION: _DECORATION,
    }
    return regex.compile(
        "|".join(f"(?P<{kind.name}>{part}\n)" for kind, part in parts.items()), regex.VERBOSE
    )


# Most lines hold only these, and the full pattern is slow to try at every position.
_ORDINARY = regex.compile(
    r"(?:[\p{Han}a-wyzA-NPRSU-WYZ ,!?'\"’“”，。！？、：…]++|\.(?![a-z])|[OQTXx](?![AWVT\d.Dr]|wQ))*+"
)


def find_protected(text: str) -> list[Span]:
    """Return the protected spans of a text, in order and without overlap."""
    if _ORDINARY.fullmatch(text) and "orz" not in text:
        return []
    return [Span(*match.span(), Kind[str(match.lastgroup)]) for match in _pattern().finditer(text)]


def without_protected(text: str) -> str:
    """Return the text with spaces in place of its protected spans, so that offsets still hold."""
    return blanked(text, find_protected(text))


def blanked(text: str, spans: Sequence[Span]) -> str:
    """Return the text with spaces in place of the given spans."""
    if not spans:
        return text
    characters = list(text)
    for span in spans:
        characters[span.start : span.end] = " " * (span.end - span.start)
    return "".join(characters)
