"""Conservative repairs of a translation's words, each one listed."""

from collections.abc import Sequence

import regex

from emotrans.emphasis import profanity
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import Cue
from emotrans.emphasis.wording import with_fitting_article
from emotrans.results import Edit
from emotrans.text.protection import without_protected

_ARTICLE = regex.compile(r"(?i)\b(?:an?|the|this|that|my|your) $")
_STARTS_CLAUSE = regex.compile(r"(?r)(?:^|[^\w\s'’-])\s*$")
_ENDS_CLAUSE = regex.compile(r"\s*(?:$|[^\w\s'’-])")
_BEFORE_SUBJECT = regex.compile(
    r"(?i)(?:^|\p{P}|\b(?:and|but|so|if|when|because|that|then|now|today|do|can))\s*$"
)
_STARTS_SENTENCE = regex.compile(r"(?:^|[.!?]\s+|[\"“(\[])\W*$")


def repair(
    source: str, cues: Sequence[Cue], translation: str, knowledge: Knowledge
) -> tuple[str, list[Edit]]:
    """Replace known mistranslations of the cues in an English text, then settle its profanity."""
    edits: list[Edit] = []
    for cue in cues:
        translation, edit = _replace_literal(cue, translation, soften=knowledge.soften)
        edits += edit
    # Only Chinese profanity is known to us; another language's may well have been rendered rightly.
    sworn = knowledge.source != "zh" or profanity.swears(source, cues)
    if (knowledge.soften or not sworn) and (mild := _outside_protected(translation)) != translation:
        reason = "profanity is softened on request" if sworn else "the source has no profanity"
        return mild, [*edits, Edit("profanity", translation, mild, reason)]
    return translation, edits


def _replace_literal(cue: Cue, translation: str, *, soften: bool) -> tuple[str, list[Edit]]:
    found = cue.entry.literal_in(translation) and cue.entry.mistranslation_in(without_protected(translation))
    if not found:
        return translation, []
    match, replacement = found
    before, after = translation[: match.start()], translation[match.end() :]
    if before.endswith("[") and after.startswith("]"):
        return translation, []  # another engine's name for an emoticon
    if not replacement and not (_STARTS_CLAUSE.search(before) and _ENDS_CLAUSE.match(after)):
        return translation, []  # only a listed replacement is known to fit inside a sentence
    new = replacement or cue.entry.rendering(soften=soften)
    if new == "I" and not _BEFORE_SUBJECT.search(before):
        new = "me"
    if _ARTICLE.search(before):
        new = regex.sub(r"^(?:an?|the) ", "", new)
        before = with_fitting_article(before, new)
    if _STARTS_SENTENCE.search(before):
        new = profanity.in_case_of(match[0], new)
    return before + new + after, [Edit("literal", match[0], new, f"{cue.text} is not meant literally")]


def _outside_protected(translation: str) -> str:
    """Soften the words of a text, and leave its links and names alone."""
    if not profanity.is_profane(translation):
        return translation
    visible = without_protected(translation)
    same = "".join("1" if one == other else "0" for one, other in zip(translation, visible, strict=True))
    runs = ((run[0][0], translation[slice(*run.span())]) for run in regex.finditer("1+|0+", same))
    return "".join(profanity.soften(part) if kind == "1" else part for kind, part in runs)
