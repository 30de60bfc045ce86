"""Repair of a misreading that the lexicon does not list, where a clause stands for slang alone."""

from collections.abc import Sequence
from dataclasses import replace

import regex

from emotrans.emphasis.alignment import Counterparts, align
from emotrans.emphasis.evidence import Evidence
from emotrans.emphasis.lexicon import Cue, feeling_stems
from emotrans.emphasis.profanity import in_case_of, is_profane
from emotrans.emphasis.wording import stems
from emotrans.results import Edit, Translation

_ADDS_NOTHING = regex.compile(r"(?:[我真是也都就啊呀啦哎唉哦噢呢吧嘛哈了的个哟额]|简直|实在|各种|\W)*")
_PLAIN_WORDS = regex.compile(r"[\p{L}'’ -]{2,50}")  # one short clause, with no number or protected span
_EXPECTED = 0.15


def restated(evidence: Evidence, *, soften: bool) -> Translation:
    """Return the result with the rendering in place of each clause that misreads a whole Chinese one."""
    result = evidence.result
    slang = [cue for cue in evidence.lost if cue.entry.literals and cue.entry.can_be_forced]
    text, edits = result.text, list[Edit]()
    for pair in reversed(align(evidence) if slang else []):
        start, end = pair.english
        cue = next((cue for cue in slang if _is_all_of(cue, pair, evidence)), None)
        if cue and _is_flat(old := text[start:end], result.edits) and not _says_more(old, pair, evidence):
            new = in_case_of(
                old.capitalize() if old.startswith("I") else old, cue.entry.rendering(soften=soften)
            )
            text = text[:start] + new + text[end:]
            edits.insert(0, Edit("literal", old, new, f"{cue.text} is not meant literally"))
    return replace(result, text=text, edits=(*result.edits, *edits))


def _is_all_of(cue: Cue, pair: Counterparts, evidence: Evidence) -> bool:
    (start, end), chinese = pair.chinese, evidence.chinese.words
    rest = chinese[start : cue.start] + chinese[cue.end : end]
    return start <= cue.start and cue.end <= end and bool(_ADDS_NOTHING.fullmatch(rest))


def _is_flat(clause: str, edits: Sequence[Edit]) -> bool:
    """A clause with a feeling of its own, or one already repaired, may be right in other words."""
    has_feeling = is_profane(clause) or not feeling_stems().isdisjoint(stems(clause))
    return bool(_PLAIN_WORDS.fullmatch(clause)) and not (has_feeling or any(e.after in clause for e in edits))


def _says_more(clause: str, pair: Counterparts, evidence: Evidence) -> bool:
    """Tell whether a clause also renders a word from elsewhere in the source, which must not be lost."""
    english = evidence.english.words
    only_here = set(stems(clause)) - set(stems(english[: pair.english[0]] + " " + english[pair.english[1] :]))
    elsewhere = (word for word in evidence.expectation.words if word.start not in range(*pair.chinese))
    return any(word.stems.get(stem, 0.0) >= _EXPECTED for word in elsewhere for stem in only_here)
