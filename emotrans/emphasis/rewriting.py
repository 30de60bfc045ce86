"""Emphasis through the source: key spans put into words that the model knows, or into their rendering."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import regex

from emotrans.emphasis.lexicon import Cue
from emotrans.emphasis.wording import with_fitting_article
from emotrans.results import Edit
from emotrans.text.segments import restore, shield

_ARTICLE = regex.compile(r"\b(?:[Tt]he|[Aa]n?) (?=(?P<stand_in>X\d+))")
_OPENS_WITH_ARTICLE = regex.compile(r"(?i)(?:the|an?) ")


@dataclass(frozen=True, slots=True)
class Rewrite:
    """One form of a source segment. `kept` holds what its stand-ins turn into, where it added some."""

    kind: str
    text: str
    edits: tuple[Edit, ...] = ()
    kept: tuple[str, ...] = ()

    def filled(self, translation: str) -> str:
        """Put the renderings in. The model chose its articles without knowing what would follow them."""
        return restore(_ARTICLE.sub(self._fitted_article, translation), self.kept)

    def _fitted_article(self, match: regex.Match[str]) -> str:
        rendering = restore(match["stand_in"], self.kept)
        if rendering == match["stand_in"]:
            return match[0]
        return "" if _OPENS_WITH_ARTICLE.match(rendering) else with_fitting_article(match[0], rendering)


def paraphrased(text: str, cues: Sequence[Cue]) -> Rewrite:
    """Return the source with its slang in plain words."""
    changes = _paraphrases(cues)
    return Rewrite("paraphrase", _replaced(text, changes), tuple(changes.values()))


def original(text: str) -> Rewrite:
    """Return the source as it is."""
    return Rewrite("original", text)


def inlined(text: str, cues: Sequence[Cue], chosen: Sequence[Cue], *, soften: bool) -> Rewrite:
    """Return the source with the chosen cues already translated, for a model taught to copy such words."""
    changes = _paraphrases(cues) | _renderings(chosen, soften=soften)
    return Rewrite("inline", _replaced(text, changes), tuple(changes.values()))


def forced(text: str, chosen: Sequence[Cue], *, soften: bool) -> Rewrite:
    """Return the source with stand-ins for the chosen cues. Any model can place those; we fill them in."""
    changes = _renderings(chosen, soften=soften)
    shielded, kept = shield(text, [(cue.start, cue.end, edit.after) for cue, edit in changes.items()])
    return Rewrite("forced", shielded, tuple(changes.values()), tuple(kept))


def _paraphrases(cues: Sequence[Cue]) -> dict[Cue, Edit]:
    reason = "the model was given this in plain words"
    slang = [cue for cue in cues if cue.entry.paraphrase not in ("", cue.text)]
    return {cue: Edit("paraphrase", cue.text, cue.entry.paraphrase, reason) for cue in slang}


def _renderings(cues: Sequence[Cue], *, soften: bool) -> dict[Cue, Edit]:
    return {
        cue: Edit(
            "rendering",
            cue.text,
            cue.entry.rendering(soften=soften),
            "the glossary requires this" if cue.entry.required else "the first draft lacked this rendering",
        )
        for cue in cues
    }


def _replaced(text: str, changes: Mapping[Cue, Edit]) -> str:
    for cue in sorted(changes, key=lambda cue: -cue.start):
        gap = " " if changes[cue].kind == "rendering" else ""
        text = f"{text[: cue.start].rstrip(gap)}{gap}{changes[cue].after}{gap}{text[cue.end :].lstrip(gap)}"
    return text.strip()
