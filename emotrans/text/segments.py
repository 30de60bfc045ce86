"""A text as the model sees it: segments with stand-ins, and without markup."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from emotrans.text.clauses import Range
from emotrans.text.language import is_unspaced
from emotrans.text.markup import Tag, partners
from emotrans.text.protection import Kind, Span
from emotrans.text.script import to_simplified
from emotrans.text.segmentation import split

STAND_IN = regex.compile(r"(?<![A-Za-z])X(\d{1,3})(?!\d)")
_LAST_STAND_IN = regex.compile(r"X\d+$")
_GARBLED_STAND_IN = regex.compile(r"(?<![A-Za-z])[Xx] ?-?(\d{1,3})(?!\d)")
ENDING = regex.compile(r"(?r)[。！？!?.…~～，,；;：:、—‼⁉\s]*+")
_INVISIBLE = regex.compile(r"[\p{Cc}\u200b\ufeff\u00ad\u2060]")
_CORNER_QUOTES = str.maketrans("「」『』", "“”‘’")
_STUTTERED_COMMA = regex.compile(r"([,，、])[,，、]+")
_LONG_REPEAT = regex.compile(r"(\p{Han})\1{3,}")


@dataclass(frozen=True, slots=True)
class Segment:
    """One sentence or clause. `start` and `end` point into the original text."""

    start: int
    end: int
    text: str  # the model's input
    ending: str  # the closing marks as the writer typed them
    kept: tuple[str, ...] = ()  # what X1, X2 and so on stand for
    tags: tuple[Tag, ...] = ()  # markup taken out of `text`
    shouted: bool = False


def segment_text(text: str, spans: Sequence[Span], language: str, limit: float) -> list[Segment]:
    """Cut a text into segments no wider than about `limit`, keeping `spans` from the model."""
    plain = to_simplified(text) if language == "zh" else text
    starts = [span.start for span in spans]
    partner = partners(text, spans)
    segments: list[Segment] = []
    for stretch in split(plain, spans, language, limit):
        inside = spans[bisect_left(starts, stretch[0]) : bisect_left(starts, stretch[1])]
        start, end = _with_partner_tags(text, stretch, inside, partner)
        inside = spans[bisect_left(starts, start) : bisect_left(starts, end)]
        segments.append(_segment(text, plain, (start, end), inside, language))
    return segments


def restore(translation: str, kept: Sequence[str]) -> str:
    """Put the protected text back in place of its stand-ins."""
    if not kept:
        return translation
    return STAND_IN.sub(lambda m: kept[int(m[1]) - 1] if 0 < int(m[1]) <= len(kept) else m[0], translation)


def shield(source: str, parts: Sequence[tuple[int, int, str]]) -> tuple[str, list[str]]:
    """Give each (start, end, replacement) a stand-in. Return the new source and the list for `restore`."""
    kept = [f"X{number}" for number in range(1, max(stand_ins(source), default=0) + 1)]
    built, position = "", 0
    for start, end, replacement in parts:
        kept.append(replacement)
        built = _joined(built, source[position:start], f"X{len(kept)}")
        position = end
    return _joined(built, source[position:]), kept


def with_tidy_stand_ins(source: str, output: str) -> str:
    """Mend the stand-ins that a model copied as `x1` or `X 1`."""
    missing = set(stand_ins(source)) - set(stand_ins(output))
    return (
        _GARBLED_STAND_IN.sub(lambda m: f"X{m[1]}" if int(m[1]) in missing else m[0], output)
        if missing
        else output
    )


def stand_ins(text: str) -> list[int]:
    """Return the numbers of the stand-ins in a text, sorted."""
    return sorted(int(number) for number in STAND_IN.findall(text))


def split_ending(text: str) -> tuple[str, str]:
    """Return a text's words and its closing marks."""
    match = ENDING.match(text)
    cut = match.start() if match else len(text)
    return text[:cut], text[cut:].strip()


def _with_partner_tags(text: str, stretch: Range, inside: Sequence[Span], partner: dict[Span, Span]) -> Range:
    """Widen a segment over the tags at its edges whose partners are inside: `<b>Never</b> again`."""
    start, end = stretch
    for other in (partner[span] for span in inside if span in partner):
        if other.end <= start and not text[other.end : start].strip():
            start = other.start
        elif other.start >= end and not text[end : other.start].strip():
            end = other.end
    return start, end


def _segment(text: str, plain: str, stretch: Range, spans: Sequence[Span], language: str) -> Segment:
    position, end = stretch
    built = ""
    kept: list[str] = []
    tags: list[Tag] = []
    previous: Span | None = None
    for span in spans:
        between, protected = plain[position : span.start], text[span.start : span.end]
        if span.kind is Kind.MARKUP:
            built = _joined(built, _tidy(between))
            tags.append(Tag(protected, len(built)))
        elif previous is not None and previous.kind is not Kind.MARKUP and not between.strip():
            kept[-1] += between + protected
        else:
            kept.append(protected)
            built = _joined(built, _tidy(between), f"X{len(kept)}")
        position, previous = span.end, span
    words, ending = split_ending(_joined(built, _tidy(plain[position:end])))
    shouted = _is_shouted(words)
    words = with_tidy_stand_ins(words, _sentence_case(words)) if shouted else words
    return Segment(
        *stretch, words + _model_ending(ending, language), ending, tuple(kept), tuple(tags), shouted
    )


def _joined(*parts: str) -> str:
    """Concatenate, with a space where a stand-in would run into a letter or digit."""
    built = ""
    for part in filter(None, parts):
        touches = STAND_IN.match(part) or _LAST_STAND_IN.search(built[-4:])
        built += f" {part}" if touches and (built[-1:] + part[0]).encode().isalnum() and built else part
    return built


def _tidy(words: str) -> str:
    """Remove what sends models into loops: invisible characters, `,,,` and 啊啊啊啊啊啊."""
    words = _INVISIBLE.sub("", words).translate(_CORNER_QUOTES)
    return _LONG_REPEAT.sub(r"\1\1\1", _STUTTERED_COMMA.sub(r"\1", words))


def _is_shouted(words: str) -> bool:
    """Capitals throughout, in a cased script alone: 这个APP is no shout, and nor is a lone acronym."""
    if not words.isupper():
        return False
    letters = [character for character in STAND_IN.sub("", words) if character.isalpha()]
    return all(letter.isupper() for letter in letters) and len(letters) > (3 if " " in words else 4)


def _sentence_case(words: str) -> str:
    return regex.sub(r"\bi\b", "I", words.capitalize())


def _model_ending(ending: str, language: str) -> str:
    """Reduce closing marks to the one that models know; a clause goes in without its comma."""
    full_stop, question, exclamation = "。？！" if is_unspaced(language) else ".?!"
    if any(mark in ending for mark in "?？⁉"):
        return question
    if any(mark in ending for mark in "!！‼"):
        return exclamation
    return full_stop if any(mark in ending for mark in ".。…") else ""
