"""Joining translated segments and the text kept between them, in the target's punctuation."""

from collections.abc import Sequence

import regex

from emotrans.text.language import is_unspaced
from emotrans.text.protection import Span
from emotrans.text.segments import Segment, split_ending

_TO_NARROW = str.maketrans(
    {
        **dict(
            zip("。，、！？；：（）【】～“”「」『』‘’《》\u3000", '.,,!?;:()[]~""""\'\'\'\'"" ', strict=True)
        ),
        "…": "...",
    }
)
_TO_WIDE = str.maketrans(".,!?;:", "。，！？；：")
_WIDE_MARK = regex.compile(
    r"([。，、！？；：）】」』》]+)(?=[\p{L}\p{N}])|[。，、！？；：（）【】～「」『』《》\u3000]"
)
_NARROW_AFTER_HAN = regex.compile(r"(?<=\p{Han})(?:[,!?;:]+|\.(?![.\w])) ?")
_OPENERS = "“「『‘（(【[《"
_ENDS_OPEN = regex.compile(
    r"(?:^|[\s“「『‘（(【\[《]|\\[Nn]|(?:^|[\s：:，,])\")(?:<[^/<>][^<>]*>|\{\\[^{}]*\})*$"
)
_STARTS_CLOSED = regex.compile(
    r"(?:</[^<>]*>)*(?:$|[\s。，、！？；：）】」』》”’…～.,!?;:)\]~]|\\[Nn]|<br|\"(?!\w))"
)
_LEADING_TAGS = regex.compile(r"(?:</[^<>]*>)*")
_FIRST_WORD = regex.compile(r"\p{Lu}\p{Ll}*(?:'\p{Ll}+)?\b")
_LOWER_WORD = regex.compile(r"\p{Ll}+(?![\p{L}\d])")
# Names keep their capital, and only a dictionary could tell them from other words.
_COMMON_OPENERS = frozenset(
    "a about actually after all also although always an and another any anyway are as at be because "
    "before but by can come could did do does don't especially even every everyone everything finally for "
    "from get give go good have he her here his how if in is it its just keep let like look make maybe "
    "more my never no not nothing now of oh on once one only or otherwise our people please really she "
    "should since so some someone sometimes still such suddenly take thank that the their then there "
    "these they this those though to today too unless until very was we well what when where whether "
    "which while who why will with would yet you your aber das dass denn der die ein eine er es ich oder "
    "und weil wenn wir".split()
)


def in_target_punctuation(translation: str, *, unspaced: bool) -> str:
    """Replace the marks that a model copied from the other writing system."""
    if unspaced:
        return _NARROW_AFTER_HAN.sub(lambda m: m[0].strip().translate(_TO_WIDE), translation)
    return _WIDE_MARK.sub(lambda m: m[0].translate(_TO_NARROW) + (" " if m[1] else ""), translation)


def convert_marks(marks: str, *, unspaced: bool) -> str:
    """Write a run of punctuation marks as the target does."""
    narrow = regex.sub(r"\.{3,}", "...", marks.translate(_TO_NARROW))
    return narrow.replace("...", "……").translate(_TO_WIDE) if unspaced else narrow


def as_clause(translation: str, ending: str, *, unspaced: bool) -> str:
    """Replace the full stop that a model puts after a clause with the source's comma or colon."""
    words, marks = split_ending(translation)
    if marks.strip(".。,，;；:：") and not ending.strip("，,、"):
        return translation  # the model heard a question or a cry
    return words + convert_marks(ending[:1] or ",", unspaced=unspaced)


def as_continuation(translation: str) -> str:
    """Lower the capital that a model gives to a clause in the middle of a sentence."""
    word = _FIRST_WORD.match(translation)
    if word and {word[0].lower(), word[0].lower().partition("'")[0]} & _COMMON_OPENERS:
        return translation[0].lower() + translation[1:]
    return translation


def as_opening(translation: str) -> str:
    """Give a sentence the capital that weak models forget."""
    return translation[0].upper() + translation[1:] if _LOWER_WORD.match(translation) else translation


def assemble(
    text: str,
    spans: Sequence[Span],
    segments: Sequence[Segment],
    translations: Sequence[str],
    source: str,
    target: str,
) -> str:
    """Write each translation over its segment, and space what lies between as the target does."""
    if not segments:
        return text
    protected = {index for span in spans for index in range(span.start, span.end)}
    edges = [0, *(edge for segment in segments for edge in (segment.start, segment.end)), len(text)]
    parts: list[str] = []
    for start, end, translation in zip(edges[::2], edges[1::2], [*translations, ""], strict=True):
        gap = text[start:end]
        if is_unspaced(source) and not is_unspaced(target):
            narrow = "".join(
                text[i] if i in protected else text[i].translate(_TO_NARROW) for i in range(start, end)
            )
            gap = _spaced(gap, narrow, first=not parts, last=not translation)
        elif is_unspaced(target) and gap == " " and parts and parts[-1].endswith(tuple("。，！？；：…")):
            gap = ""
        parts += [gap, translation]
    return "".join(parts)


def _spaced(gap: str, narrow: str, *, first: bool, last: bool) -> str:
    """Add the spaces that the target needs around what stood between two segments."""
    if _LEADING_TAGS.fullmatch(gap):
        return narrow if first or last else narrow + " "
    before = "" if first or _STARTS_CLOSED.match(gap) else " "
    narrow = regex.sub(r"(?<=[^\s(\[])(?=[(\[\"]$)", " ", narrow) if gap[-1] in _OPENERS else narrow
    return before + narrow + ("" if last or _ENDS_OPEN.search(gap) else " ")
