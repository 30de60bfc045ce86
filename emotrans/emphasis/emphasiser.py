"""The emphasis loop: draft cheaply, check, and decode again only what is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import Cue
from emotrans.emphasis.rewriting import Rewrite, paraphrased, with_renderings
from emotrans.emphasis.selection import Candidate, Passage, select
from emotrans.results import Edit
from emotrans.text.segments import restore, shield
from emotrans.translators.backend import Search
from emotrans.translators.decoding import GREEDY, Decoder, Draft

WIDE = Search(beam=4, candidates=4)
_UNSURE = -0.35  # mean log-probability under which the beam tends to find something better


@dataclass(frozen=True, slots=True)
class Outcome:
    """The translation of a segment, with stand-ins still in it."""

    text: str
    flags: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()


class Emphasiser:
    """Translates passages so that their key words come through."""

    def __init__(self, decoder: Decoder, knowledge: Knowledge) -> None:
        self._decoder = decoder
        self._knowledge = knowledge

    def translate(self, passages: Sequence[Passage]) -> list[Outcome]:
        """Return the chosen translation of each passage."""
        first = self.draft(passages)
        doubtful = [index for index, passage in enumerate(passages) if _in_doubt(passage, first[index].draft)]
        again = [passages[index] for index in doubtful]
        pools = self.widen(again, [first[index] for index in doubtful])
        chosen = list(first)
        for index, candidate in zip(doubtful, select(again, pools, self._knowledge), strict=True):
            chosen[index] = candidate
        mended = self._decoder.mend([c.rewrite.text for c in chosen], [c.draft for c in chosen])
        return [
            Outcome(final.text, final.flags, best.rewrite.edits + _reselection(passage, draft.draft, final))
            for passage, draft, best, final in zip(passages, first, chosen, mended, strict=True)
        ]

    def draft(self, passages: Sequence[Passage]) -> list[Candidate]:
        """Decode each passage greedily, with its slang in plain words."""
        rewrites = [paraphrased(passage.text, passage.cues) for passage in passages]
        drafts = self._decoder.candidates([rewrite.text for rewrite in rewrites], GREEDY)
        return [Candidate(options[0], rewrite) for options, rewrite in zip(drafts, rewrites, strict=True)]

    def widen(self, passages: Sequence[Passage], drafts: Sequence[Candidate]) -> list[list[Candidate]]:
        """Return a pool for each passage: its draft, and the n best from each useful form of its source."""
        forms = [self._forms(passage, draft) for passage, draft in zip(passages, drafts, strict=True)]
        decoded = iter(self._decoder.candidates([form.text for own in forms for form in own], WIDE))
        return [
            [
                draft,
                *(
                    Candidate(d, form)
                    for form, best in zip(own, islice(decoded, len(own)), strict=True)
                    for d in best
                ),
            ]
            for draft, own in zip(drafts, forms, strict=True)
        ]

    def _forms(self, passage: Passage, draft: Candidate) -> list[Rewrite]:
        forms = [draft.rewrite]
        lost = lost_cues(passage.cues, draft.draft.text)
        if lost and self._decoder.backend.profile.inline_renderings:
            forms.append(with_renderings(passage.text, passage.cues, lost, soften=self._knowledge.soften))
        return forms


def lost_cues(cues: Sequence[Cue], translation: str) -> list[Cue]:
    """Return the cues that nothing in a translation answers."""
    return [cue for cue in cues if not cue.entry.is_carried_by(translation)]


def enforce_glossary(
    passages: Sequence[Passage], outcomes: Sequence[Outcome], decoder: Decoder
) -> list[Outcome]:
    """Where a glossary term is still missing, translate again with stand-ins in place of the terms."""
    enforced = list(outcomes)
    jobs: list[tuple[int, list[Cue], str, list[str]]] = []
    for index, (passage, outcome) in enumerate(zip(passages, outcomes, strict=True)):
        terms = [cue for cue in passage.cues if cue.entry.required]
        if lost_cues(terms, outcome.text):
            parts = [(cue.start, cue.end, cue.entry.renderings[0]) for cue in terms]
            jobs.append((index, terms, *shield(passage.text, parts)))
    for (index, terms, _, kept), draft in zip(jobs, decoder.translate([job[2] for job in jobs]), strict=True):
        edits = tuple(
            Edit("glossary", c.text, c.entry.renderings[0], "the glossary gives this rendering")
            for c in terms
        )
        enforced[index] = replace(
            outcomes[index], text=restore(draft.text, kept), flags=draft.flags, edits=edits
        )
    return enforced


def _in_doubt(passage: Passage, draft: Draft) -> bool:
    if draft.flags or draft.score < _UNSURE or lost_cues(passage.cues, draft.text):
        return True
    return passage.has_keywords and not passage.cues


def _reselection(passage: Passage, draft: Draft, final: Draft) -> tuple[Edit, ...]:
    """Report a new choice only where it won a key word back; the rest is ordinary search."""
    if final.text == draft.text:
        return ()
    regained = [
        cue.text for cue in lost_cues(passage.cues, draft.text) if cue.entry.is_carried_by(final.text)
    ]
    return (
        (Edit("selection", draft.text, final.text, f"the first draft lost {', '.join(regained)}"),)
        if regained
        else ()
    )
