"""Checks on a finished translation that need no classifier, and so hold for any pair."""

from collections import Counter

from emotrans.emphasis.knowledge import Knowledge
from emotrans.results import Translation
from emotrans.text.protection import Kind, find_protected, without_protected
from emotrans.text.script import to_simplified
from emotrans.text.segments import STAND_IN
from emotrans.translators.guards import find_faults


def structural_flags(result: Translation, knowledge: Knowledge) -> tuple[str, ...]:
    """Return the guards' flags for a whole translation, and those for lost placeholders, emoji and marks."""
    source, text = (
        " ".join(STAND_IN.sub("", without_protected(side)).split()) for side in (result.source, result.text)
    )
    if not any(character.isalpha() for character in source):
        return ()
    wanted, given = _protected(result.source), _protected(result.text)
    terms = knowledge.glossary.terms.find(to_simplified(source))
    untranslated = knowledge.glossary.untranslated.find(source)
    checks = {
        "protected-lost": any(kind is not Kind.DECORATION for kind, _ in wanted - given),
        "emoji-lost": any(kind is Kind.DECORATION for kind, _ in wanted - given),
        "exclamation-lost": _exclaims(source) and not _exclaims(text),
        "glossary-term-lost": any(not cue.entry.is_carried_by(result.text) for cue in terms)
        or any(cue.text not in result.text for cue in untranslated),
    }
    # People add glosses in brackets on purpose.
    faults = [flag for flag in find_faults(source, text, knowledge.target) if flag != "invented-aside"]
    return (*faults, *(flag for flag, failed in checks.items() if failed))


def _protected(text: str) -> Counter[tuple[Kind, str]]:
    """Count what must reappear unchanged. People may render topics, names and codes, or regroup digits."""
    found = (
        (span.kind, text[span.start : span.end])
        for span in find_protected(text)
        if span.kind is not Kind.BREAK
    )
    return Counter(
        (kind, "".join(part.split()).rstrip("\ufe0f"))
        for kind, part in found
        if not part[0].isdigit() and not any("一" <= character <= "鿿" for character in part)
    )


def _exclaims(text: str) -> bool:
    return "!" in text or "！" in text
