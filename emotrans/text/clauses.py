"""Cutting a long sentence where it does least harm."""

from collections.abc import Iterator
from itertools import pairwise

import regex

Range = tuple[int, int]

_WIDE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
_LETTERS_PER_HAN = 4
_SHORTEST = 4  # a model invents things when given less
_PUNCTUATED = regex.compile(r"(?:[，；：]|[,;:](?!\d)|——|\s[-–—]\s)[,，\s]*+")
_BETWEEN_CHINESE_CLAUSES = regex.compile(
    r"(?<=[啊吧呢啦呀嘛哦吗哈])(?![啊吧呢啦呀嘛哦吗哈])|(?<=(?<![为除不])了)(?=[我你他她这那真好还就也])"
    r"|(?<![的就还也都只正])(?=但是|可是|不过|所以|然后|结果|因为|如果|而且|其实|虽然|于是|没想到|为什么|今天|现在|希望)"
)
_BEFORE_SUBJECT = regex.compile(r"(?<![的给让把被和跟对与叫比在为是替帮向找爱想等])(?=[我你他她])|(?<=、)")
_BEFORE_CONJUNCTION = regex.compile(r"(?<=\s)(?=(?:and|but|because|so|which|when|while|then|although)\s)")
_BETWEEN_WORDS = regex.compile(r"(?<=\s)(?=\S)|(?<=[的了])")
# A cut right after these would leave the negated words in the next segment.
_OPEN_NEGATION = regex.compile(
    r"(?r)(?:(?:不|没有?|别|并非|未必)(?:觉得|认为|是说?|代表|意味着|相信|等于|见得)[，,]?"
    r"|[不没别未][^，,；;：:了啊吧呢啦呀嘛哦吗]{0,3}"
    r"|(?:\b(?:not|never|no)|n['’]t)(?:\s+\w+){0,3}\s*)$"
)


def width(text: str) -> float:
    """Return how much a text says, in Han characters or their worth in letters."""
    wide = 0 if text.isascii() else len(_WIDE.findall(text))
    return wide + (len(text) - wide) / _LETTERS_PER_HAN


def split_clauses(text: str, limit: float) -> Iterator[Range]:
    """Cover a sentence with ranges of about `limit` at most. Worse cuts wait for longer stretches."""
    levels = [
        (_PUNCTUATED, limit),
        (_BETWEEN_CHINESE_CLAUSES, limit * 1.2),
        (_BEFORE_CONJUNCTION, limit * 1.5),
        (_BEFORE_SUBJECT, limit * 1.5),
        (_BETWEEN_WORDS, limit * 2),
    ]
    return _split(text, (0, len(text)), limit, levels)


def _split(
    text: str, stretch: Range, limit: float, levels: list[tuple[regex.Pattern[str], float]]
) -> Iterator[Range]:
    if not levels:
        yield from _chop(text, stretch, limit * 2)
        return
    (boundary, tolerated), *worse = levels
    if width(text[slice(*stretch)]) <= tolerated:
        yield stretch
        return
    cuts = [match.end() for match in boundary.finditer(text, *stretch)]
    safe = [cut for cut in cuts if not _OPEN_NEGATION.search(text[max(0, cut - 40) : cut])]
    for part in _pack(text, sorted({*stretch, *safe}), limit):
        yield from _split(text, part, limit, worse)


def _pack(text: str, cuts: list[int], limit: float) -> list[Range]:
    """Join neighbouring clauses up to the limit, and scraps whatever the limit."""
    packed: list[Range] = []
    filled = 0.0
    for start, end in pairwise(cuts):
        size = width(text[start:end])
        is_last_scrap = size < _SHORTEST and end == cuts[-1]
        if packed and (filled + size <= limit or filled < _SHORTEST or is_last_scrap):
            packed[-1] = (packed[-1][0], end)
            filled += size
        else:
            packed.append((start, end))
            filled = size
    return packed


def _chop(text: str, stretch: Range, limit: float) -> Iterator[Range]:
    """Cut text that offers no boundary at all into equal parts."""
    start, end = stretch
    parts = int(width(text[start:end]) // limit) + 1
    return pairwise(start + (end - start) * part // parts for part in range(parts + 1))
