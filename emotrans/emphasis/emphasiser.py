"""The emphasis loop: draft cheaply, check, and decode again only what is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from emotrans.emphasis.glossing import Glosser
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import lost_cues
from emotrans.emphasis.polarity import lost_polarities, most_alike, no_less_faithful
from emotrans.emphasis.rewriting import Rewrite, forced, inlined, original, paraphrased
from emotrans.emphasis.selection import Candidate, Passage, Ranking, rank
from emotrans.results import Edit
from emotrans.translators.backend import Search
from emotrans.translators.decoding import GREEDY, Decoder, Draft

_WIDE = Search(beam=4, candidates=4)
_WIDEST = Search(beam=8, candidates=8)
# Mean log-probabilities under which it pays to look again: where the word table or a missing key word can
# tell candidates apart, and where only the model can.
_UNSURE = -0.45
_VERY_UNSURE = -0.8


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
        self._glosser = Glosser(decoder)

    def translate(self, passages: Sequence[Passage]) -> list[Outcome]:
        """Return the chosen translation of each passage."""
        if not self.knowledge.lexicon.entries:
            passages = self._glosser.with_cues(passages)
        pools = self.pools(passages)
        chosen = [rank(*item, self.knowledge)[0][0] for item in zip(passages, pools, strict=True)]
        for index, candidate in self._with_polarity(passages, pools, chosen).items():
            chosen[index] = candidate
        mended = self.decoder.mend([c.rewrite.text for c in chosen], [c.draft for c in chosen])
        return [
            Outcome(final.text, final.flags, best.rewrite.edits or _reselection(passage, first.draft, final))
            for passage, (first, *_), best, final in zip(passages, pools, chosen, mended, strict=True)
        ]

    def pools(self, passages: Sequence[Passage]) -> list[list[Candidate]]:
        """Return each passage's candidates: a greedy draft, then the n best from each form of its source."""
        drafts = [own[0] for own in self.decoder.candidates([passage.text for passage in passages], GREEDY)]
        forms = [self.forms(passage, draft) for passage, draft in zip(passages, drafts, strict=True)]
        decoded = iter(self.decoder.candidates([form.text for own in forms for form in own], _WIDE))
        return [
            [
                Candidate(draft, original(passage.text)),
                *(candidate for form in own for candidate in _candidates(form, next(decoded))),
            ]
            for passage, draft, own in zip(passages, drafts, forms, strict=True)
        ]

    def forms(self, passage: Passage, draft: Draft) -> list[Rewrite]:
        """Return the forms of a source worth a wider search: none if the draft will do."""
        soften = self.knowledge.soften
        missing = lost_cues(passage.cues, draft.text)
        # One guessed rendering is often just another wording; several missing mean that the model strayed.
        lost = [cue for cue in missing if cue.entry.can_be_forced or (cue.entry.guessed and len(missing) > 1)]
        can_judge = self.knowledge.has_dictionary or bool(missing)
        misread = [cue for cue in passage.cues if cue in missing or cue.entry.mistranslation_in(draft.text)]
        plainer = paraphrased(passage.text, misread)
        if not (lost or plainer.edits or draft.score < (_UNSURE if can_judge else _VERY_UNSURE)):
            return []
        forms = [original(passage.text), *([plainer] if plainer.edits else [])]
        if lost and self.decoder.backend.profile.inline_renderings:
            forms.append(inlined(passage.text, misread, lost, soften=soften))
        elif lost:
            forms.append(forced(passage.text, lost, soften=soften))
        return forms

    def _with_polarity(
        self, passages: Sequence[Passage], pools: Sequence[list[Candidate]], chosen: Sequence[Candidate]
    ) -> dict[int, Candidate]:
        """Search widest for the passages whose best candidate lost their polarity, and choose again."""
        lost = lost_polarities(passages, chosen, self.knowledge)
        decoded = self.decoder.candidates([passages[index].text for index in lost], _WIDEST)
        rankings: list[Ranking] = []
        for index, drafts in zip(lost, decoded, strict=True):
            passage = passages[index]
            ranking = rank(
                passage, pools[index] + _candidates(original(passage.text), drafts), self.knowledge
            )
            rankings.append(no_less_faithful(passage, ranking, self.knowledge))
        return dict(zip(lost, most_alike(list(lost.values()), rankings, self.knowledge), strict=True))


def enforce_glossary(
    passages: Sequence[Passage], outcomes: Sequence[Outcome], decoder: Decoder
) -> list[Outcome]:
    """Where a glossary term is still missing, force all of the segment's terms, whatever it costs."""
    forms: dict[int, Rewrite] = {}
    for index, (passage, outcome) in enumerate(zip(passages, outcomes, strict=True)):
        if lost_cues(passage.terms, outcome.text):
            forms[index] = forced(passage.text, passage.terms, soften=False)
    enforced = list(outcomes)
    for (index, form), draft in zip(
        forms.items(), decoder.translate([f.text for f in forms.values()]), strict=True
    ):
        enforced[index] = Outcome(form.filled(draft.text), draft.flags, form.edits)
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
