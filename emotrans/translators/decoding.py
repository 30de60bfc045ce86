"""Guarded decoding: translate, check, try again where the check fails, and flag what is left."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import regex

from emotrans.text.assembly import as_clause, as_continuation, in_target_punctuation
from emotrans.text.clauses import split_clauses, width
from emotrans.text.language import is_unspaced
from emotrans.text.segments import STAND_IN, restore, shield, split_ending, stand_ins, with_tidy_stand_ins
from emotrans.translators.backend import Backend, Search
from emotrans.translators.guards import ASIDE, NUMBER, SEVERITY, find_faults, severity, without_loops

_BEAM = Search(beam=4)
GREEDY = Search(beam=1)
_RETRY = Search(beam=5, candidates=5, forbid_repeats=True)
_LATIN_EDGE = regex.compile(r"(?<=\p{Han})(?=[A-Za-z][a-z]{3})|(?<=[A-Za-z][a-z]{3})(?=\p{Han})")
_AROUND_STAND_INS = regex.compile(r"(\W*(?<![A-Za-z])X\d+\W*)")


@dataclass(frozen=True, slots=True)
class Draft:
    """A candidate translation of a segment, with stand-ins still in it."""

    text: str
    score: float = 0.0
    flags: tuple[str, ...] = ()


class Decoder:
    """A backend behind the guards."""

    def __init__(self, backend: Backend, target: str) -> None:
        self.backend = backend
        self._target = target
        self._unspaced = is_unspaced(target)

    def candidates(self, sources: Sequence[str], search: Search) -> list[list[Draft]]:
        """Return each source's checked candidates, best first. A repeated source is decoded once."""
        distinct = list(dict.fromkeys(sources))
        taught = self.backend.profile.inline_renderings  # such a model copies a word that has spaces round it
        inputs = [_LATIN_EDGE.sub(" ", source) for source in distinct] if taught else distinct
        found: dict[str, list[Draft]] = {}
        for source, hypotheses in zip(
            distinct, self.backend.translate(inputs, search) if distinct else [], strict=True
        ):
            found[source] = [self._checked(source, h.text, h.score, finished=h.finished) for h in hypotheses]
        return [found[source] for source in sources]

    def translate(self, sources: Sequence[str]) -> list[Draft]:
        """Return one draft for each source, with every stand-in in it exactly once."""
        return self.mend(sources, [options[0] for options in self.candidates(sources, _BEAM)])

    def mend(self, sources: Sequence[str], drafts: Sequence[Draft]) -> list[Draft]:
        """Try the faulty drafts again, in the ways that suit their faults."""
        mended = list(drafts)
        first = [(self._search_wider, set(SEVERITY)), (self._shield_numbers, {"number-changed"})]
        remedies = [
            # A model that was taught stand-ins copies one more surely than it finds a number by searching.
            *(reversed(first) if self.backend.profile.stand_ins else first),
            (self._by_clause, {"cut-off", "loop", "copied-source", "empty"}),
            (self._around_stand_ins, {"stand-in-lost"}),
        ]
        for remedy, cures in remedies:
            faulty = [i for i, draft in enumerate(mended) if cures.intersection(draft.flags)]
            for index, draft in zip(faulty, remedy([sources[index] for index in faulty]), strict=True):
                mended[index] = _least_faulty([mended[index], draft])
        return [_last_resort(source, draft) for source, draft in zip(sources, mended, strict=True)]

    def _checked(self, source: str, output: str, score: float, *, finished: bool = True) -> Draft:
        output = in_target_punctuation(" ".join(output.split()), unspaced=self._unspaced)
        # Models trained on subtitles open with a speaker's dash; the source's own never reaches them.
        output = with_tidy_stand_ins(source, output.removeprefix("- "))
        return Draft(output, score, find_faults(source, output, self._target, finished=finished))

    def _search_wider(self, sources: Sequence[str]) -> list[Draft]:
        return [_least_faulty(options) for options in self.candidates(sources, _RETRY)]

    def _shield_numbers(self, sources: Sequence[str]) -> list[Draft]:
        shielded = [shield(text, [(*m.span(), m[0]) for m in NUMBER.finditer(text)]) for text in sources]
        drafts = self._search_wider([text for text, _ in shielded])
        return [
            draft
            if "stand-in-lost" in draft.flags
            else self._checked(source, restore(draft.text, kept), draft.score)
            for source, (_, kept), draft in zip(sources, shielded, drafts, strict=True)
        ]

    def _by_clause(self, sources: Sequence[str]) -> list[Draft]:
        """Translate each source in two or three parts, so that none of them can be left out."""
        clauses = [
            [text[start:end] for start, end in split_clauses(text, max(5, width(text) / 2.5))]
            for text in sources
        ]
        drafts = iter(self._search_wider([clause.strip(" ，,") for parts in clauses for clause in parts]))
        joined: list[Draft] = []
        for source, parts in zip(sources, clauses, strict=True):
            own = list(islice(drafts, len(parts)))
            texts = [as_clause(draft.text, "", unspaced=self._unspaced) for draft in own[:-1]] + [
                own[-1].text
            ]
            text = ("" if self._unspaced else " ").join([texts[0], *map(as_continuation, texts[1:])])
            whole = self._checked(source, text, min(draft.score for draft in own))
            joined.append(replace(whole, flags=_union([whole, *own])))
        return joined

    def _around_stand_ins(self, sources: Sequence[str]) -> list[Draft]:
        """Translate the words between the stand-ins, so that no model can lose or move one."""
        pieces = [_AROUND_STAND_INS.split(source) for source in sources]
        wordy = list(dict.fromkeys(words for parts in pieces for words in parts[::2] if words))
        drafts = dict(zip(wordy, map(_last_resort, wordy, self._search_wider(wordy)), strict=True))
        return [self._join_pieces(parts, drafts) for parts in pieces]

    def _join_pieces(self, parts: list[str], drafts: dict[str, Draft]) -> Draft:
        texts: list[str] = []
        for index, part in enumerate(parts):
            if index % 2 or not part:
                texts.append(in_target_punctuation(part.strip(), unspaced=self._unspaced))
            else:
                text = drafts[part].text if index == len(parts) - 1 else split_ending(drafts[part].text)[0]
                texts.append(as_continuation(text) if index else text)
        text = (
            "".join(texts) if self._unspaced else regex.sub(r" (?=[,.;:!?)])|(?<=\() ", "", " ".join(texts))
        )
        own = [drafts[part] for part in parts[::2] if part]
        score = min((draft.score for draft in own), default=0.0)
        return Draft(text.strip(), score, (*_union(own), "split-at-protected"))


def _least_faulty(drafts: Iterable[Draft]) -> Draft:
    return min(drafts, key=lambda draft: severity(draft.flags))


def _union(drafts: Iterable[Draft]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(flag for draft in drafts for flag in draft.flags))


def _last_resort(source: str, draft: Draft) -> Draft:
    """Make a draft that stayed faulty safe to print. Its flags stay, so that a person looks at it."""
    if not draft.flags:
        return draft
    text = without_loops(draft.text) if "loop" in draft.flags else draft.text
    if "invented-aside" in draft.flags:
        text = ASIDE.sub("", text).strip()
    if not stand_ins(source):
        text = STAND_IN.sub("", text).strip()
    if "empty" in draft.flags or not text or stand_ins(text) != stand_ins(source):
        return Draft(source, draft.score, ("untranslated",))
    return Draft(text, draft.score, tuple(flag for flag in draft.flags if flag != "stand-in-lost"))
