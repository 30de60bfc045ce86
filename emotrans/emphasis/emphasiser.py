"""The emphasis loop: draft cheaply, check, and decode again only what is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from emotrans.emphasis.glossing import Glosser
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import Cue, lost_cues
from emotrans.emphasis.rewriting import Rewrite, forced, inlined, original, paraphrased
from emotrans.emphasis.selection import Candidate, Passage, select
from emotrans.results import Edit
from emotrans.text.segments import restore
from emotrans.translators.backend import Search
from emotrans.translators.decoding import Decoder, Draft

_NARROW = Search(beam=2, candidates=2)
_WIDE = Search(beam=4, candidates=4)
_WIDEST = Search(beam=6, candidates=6)  # more candidates pay only where the word table can tell them apart
# Mean log-probabilities under which it pays to look again: at emotional segments, and at any.
_UNSURE = -0.35
_VERY_UNSURE = -0.8
# The selector is fitted on a model that knows no slang. One that was taught the lexicon judges better itself.
_TAUGHT_TRUST = 10.0


@dataclass(frozen=True, slots=True)
class Outcome:
    """The translation of a segment, with stand-ins still in it."""

    text: str
    flags: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()


class Emphasiser:
    """Translates passages so that their key words come through."""

    def __init__(self, decoder: Decoder, knowledge: Knowledge) -> None:
        self.decoder = decoder
        self.knowledge = knowledge
        self._trust = _TAUGHT_TRUST if decoder.backend.profile.inline_renderings else 1.0
        self._glosser = Glosser(decoder)

    def translate(self, passages: Sequence[Passage]) -> list[Outcome]:
        """Return the chosen translation of each passage."""
        if not self.knowledge.lexicon.entries:
            passages = self._glosser.with_cues(passages)
        drafts = self.draft(passages)
        chosen = [pool[0] for pool in drafts]
        doubtful = [index for index, passage in enumerate(passages) if in_doubt(passage, chosen[index].draft)]
        again = [passages[index] for index in doubtful]
        pools = self.widen(again, [drafts[index] for index in doubtful])
        for index, candidate in zip(doubtful, select(again, pools, self.knowledge, self._trust), strict=True):
            chosen[index] = candidate
        mended = self.decoder.mend([c.rewrite.text for c in chosen], [c.draft for c in chosen])
        return [
            Outcome(final.text, final.flags, best.rewrite.edits or _reselection(passage, first.draft, final))
            for passage, (first, *_), best, final in zip(passages, drafts, chosen, mended, strict=True)
        ]

    def draft(self, passages: Sequence[Passage]) -> list[list[Candidate]]:
        """Decode each passage as it is, with a narrow beam."""
        rewrites = [original(passage.text) for passage in passages]
        drafts = self.decoder.candidates([rewrite.text for rewrite in rewrites], _NARROW)
        return [_candidates(rewrite, options) for rewrite, options in zip(rewrites, drafts, strict=True)]

    def widen(self, passages: Sequence[Passage], drafts: Sequence[list[Candidate]]) -> list[list[Candidate]]:
        """Return a pool for each passage: its drafts, and the n best from each useful form of its source."""
        forms = [self.forms(passage, pool[0]) for passage, pool in zip(passages, drafts, strict=True)]
        search = _WIDEST if self.knowledge.has_dictionary else _WIDE
        decoded = iter(self.decoder.candidates([form.text for own in forms for form in own], search))
        pools = [list(pool) for pool in drafts]
        for pool, own in zip(pools, forms, strict=True):
            for form, options in zip(own, islice(decoded, len(own)), strict=True):
                pool += _candidates(form, options)
        return pools

    def forms(self, passage: Passage, best: Candidate) -> list[Rewrite]:
        """Return the forms of a source worth a wider search. A lost key word calls for insistent ones."""
        draft, soften = best.draft, self.knowledge.soften
        missing = lost_cues(passage.cues, draft.text)
        # One guessed rendering is often just another wording; several missing mean that the model strayed.
        lost = [cue for cue in missing if cue.entry.can_be_forced or (cue.entry.guessed and len(missing) > 1)]
        is_emotional = self.knowledge.has_dictionary and bool(passage.cues or passage.keywords)
        misread = [cue for cue in passage.cues if cue in missing or cue.entry.mistranslation_in(draft.text)]
        plainer = paraphrased(passage.text, misread)
        if not (
            lost or plainer.edits or draft.flags or draft.score < (_UNSURE if is_emotional else _VERY_UNSURE)
        ):
            return []
        forms = [best.rewrite, *([plainer] if plainer.edits else [])]
        if lost:
            forms.append(forced(passage.text, lost, soften=soften))
        if lost and self.decoder.backend.profile.inline_renderings:
            forms.append(inlined(passage.text, misread, lost, soften=soften))
        return forms


def in_doubt(passage: Passage, draft: Draft) -> bool:
    """Tell whether a draft is faulty, unsure, or not known to carry its key words."""
    if draft.flags or draft.score < _UNSURE:
        return True
    return bool(lost_cues(passage.cues, draft.text)) or (bool(passage.keywords) and not passage.cues)


def enforce_glossary(
    passages: Sequence[Passage], outcomes: Sequence[Outcome], decoder: Decoder
) -> list[Outcome]:
    """Where a glossary term is still missing, force all of the segment's terms, whatever it costs."""
    forms: dict[int, Rewrite] = {}
    for index, (passage, outcome) in enumerate(zip(passages, outcomes, strict=True)):
        terms: list[Cue] = [cue for cue in passage.cues if cue.entry.required]
        if lost_cues(terms, outcome.text):
            forms[index] = forced(passage.text, terms, soften=False)
    enforced = list(outcomes)
    for (index, form), draft in zip(
        forms.items(), decoder.translate([f.text for f in forms.values()]), strict=True
    ):
        enforced[index] = Outcome(restore(draft.text, form.kept), draft.flags, form.edits)
    return enforced


def _candidates(form: Rewrite, drafts: Sequence[Draft]) -> list[Candidate]:
    if not form.kept:
        return [Candidate(draft, form) for draft in drafts]
    sound = [draft for draft in drafts if not draft.flags]
    return [Candidate(replace(draft, text=form.filled(draft.text)), form) for draft in sound]


def _reselection(passage: Passage, draft: Draft, final: Draft) -> tuple[Edit, ...]:
    """Report a new choice only where it won a key word back; the rest is ordinary search."""
    if final.text == draft.text:
        return ()
    regained = ", ".join(
        cue.text for cue in lost_cues(passage.cues, draft.text) if cue.entry.is_carried_by(final.text)
    )
    return (
        (Edit("selection", draft.text, final.text, f"the first draft lost {regained}"),) if regained else ()
    )
