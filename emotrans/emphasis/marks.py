"""Carrying over the punctuation and capitals with which a writer raises their voice."""

import regex

from emotrans.results import Edit
from emotrans.text.assembly import convert_marks
from emotrans.text.segments import split_ending

_EMPHATIC = regex.compile(r"[!?~‼⁉]|\.{3}")
_ASKS = regex.compile("[吗呢么嘛啥咋哪谁何]|难道|多少|怎|(.)[不没]\\1")
_LAST_WORDS = regex.compile(r"(?r)[。！？!?.…~～]++(?=[\"”’')）]+$)")


def carry_marks(source: str, ending: str, translation: str, *, unspaced: bool) -> tuple[str, list[Edit]]:
    """End a translation as its source ends: `！！！`, `？！` and `……` stay, and no `!` is invented."""
    wanted = convert_marks(ending.replace("。。", "…").replace(" ", "").strip("，,、；;：:"), unspaced=False)
    words, given = split_ending(_LAST_WORDS.sub("", translation))
    had = translation[len(words) :] if translation.startswith(words) else ""
    if not _EMPHATIC.search(wanted):
        # A forced rendering at the end often takes the place of the model's full stop.
        is_cut_short = not given and translation[-1:].isalpha()
        if wanted != "." or not (is_cut_short or (given and not given.strip("!！"))):
            return translation, []
    elif "?" not in wanted and any(mark in given for mark in "?？") and _ASKS.search(source):
        wanted = "?" + wanted.strip(".")  # Chinese often asks without a question mark
    marks = convert_marks(wanted, unspaced=unspaced)
    if words + marks == translation:
        return translation, []
    return words + marks, [Edit("punctuation", had, marks, f"the source ends in {ending}")]


def carry_shouting(translation: str) -> tuple[str, list[Edit]]:
    """Write a translation in capitals, as its source was."""
    loud = translation.upper()
    return loud, [
        Edit("shouting", translation, loud, "the source is in capitals")
    ] if loud != translation else []
