"""Emphasis through the source: key spans rewritten into words that the model knows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from emotrans.emphasis.lexicon import Cue
from emotrans.results import Edit


@dataclass(frozen=True, slots=True)
class Rewrite:
    """One form of a source segment. `kind` is original, paraphrase or rendering."""

    kind: str
    text: str
    edits: tuple[Edit, ...] = ()


def paraphrased(text: str, cues: Sequence[Cue]) -> Rewrite:
    """Return the source with its slang in plain words."""
    return _rewrite(text, _paraphrases(cues), "paraphrase")


def with_renderings(text: str, cues: Sequence[Cue], chosen: Sequence[Cue], *, soften: bool) -> Rewrite:
    """Return the source with the chosen cues already translated, for a model that copies such words."""
    changes = _paraphrases(cues)
    for cue in chosen:
        reason = (
            "the glossary gives this rendering" if cue.entry.required else "the first draft lost this word"
        )
        changes[cue] = Edit("rendering", cue.text, cue.entry.rendering(soften=soften), reason)
    return _rewrite(text, changes, "rendering")


def _paraphrases(cues: Sequence[Cue]) -> dict[Cue, Edit]:
    reason = "the model was given this in plain words"
    return {
        cue: Edit("paraphrase", cue.text, cue.entry.paraphrase, reason)
        for cue in cues
        if cue.entry.paraphrase not in ("", cue.text)
    }


def _rewrite(text: str, changes: Mapping[Cue, Edit], kind: str) -> Rewrite:
    if not changes:
        return Rewrite("original", text)
    ordered = sorted(changes, key=lambda cue: cue.start)
    for cue in reversed(ordered):
        edit = changes[cue]
        gap = " " if edit.kind == "rendering" else ""
        text = f"{text[: cue.start].rstrip(gap)}{gap}{edit.after}{gap}{text[cue.end :].lstrip(gap)}"
    return Rewrite(kind, text.strip(), tuple(changes[cue] for cue in ordered))
