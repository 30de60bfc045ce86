"""The polarity of a text toward one phrase in it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import regex

from emotrans.classifiers.card import read_card
from emotrans.classifiers.passages import IN_TARGET, Passage, Span
from emotrans.classifiers.polarities import polarity_of
from emotrans.classifiers.runtime import Runtime
from emotrans.classifiers.tagger import Tagger, folder_for, load_tagger
from emotrans.classifiers.verdict import judge
from emotrans.errors import InputError
from emotrans.results import LABELS, Emotion
from emotrans.text.script import to_simplified

_MOST_MENTIONS = 8
_CLAUSE = regex.compile(r"(?:(?!\bbut\b|但)[^,.;!?，。；！？\n])+", regex.IGNORECASE)


def find_phrase(text: str, phrase: str) -> list[Span]:
    """Return where the phrase stands, in any case or script. Latin words match whole or as plurals."""
    words = r"\s+".join(regex.escape(word) for word in to_simplified(phrase).split())
    if not words:
        raise InputError("the aspect is empty; name a phrase, such as service")
    pattern = rf"(?!(?<=\p{{Cased}})\p{{Cased}}){words}(?:e?s)?(?!(?<=\p{{Cased}})\p{{Cased}})"
    return [match.span() for match in regex.finditer(pattern, to_simplified(text), regex.IGNORECASE)]


class AspectTagger:
    """AT-BiLSTM gives the polarity; the general tagger names the emotion and finds the key words."""

    def __init__(self, folder: Path, general: Tagger | None) -> None:
        self._runtime, self._general = Runtime(folder), general
        self.language: str = self._runtime.card.language
        self.name: str = self._runtime.card.name

    def tag(self, texts: Sequence[str], aspect: str) -> list[Emotion]:
        """Return each text's emotion toward the phrase. A text that never mentions it is neutral."""
        mentions = [find_phrase(text, aspect)[:_MOST_MENTIONS] for text in texts]
        toward = self.tag_spans(texts, mentions)
        if self._general is None:
            return toward
        clauses = self._general.tag([_only_clauses(*pair) for pair in zip(texts, mentions, strict=True)])
        return [_combine(*pair) for pair in zip(toward, clauses, strict=True)]

    def tag_spans(self, texts: Sequence[str], mentions: Sequence[Sequence[Span]]) -> list[Emotion]:
        """Return AT-BiLSTM's own verdict on the given mentions, without key words."""
        passages = [self._around(*pair) for pair in zip(texts, mentions, strict=True)]
        return [judge(self._runtime.card, readings) for readings in self._runtime.read(passages)]

    def _around(self, text: str, mentions: Sequence[Span]) -> list[Passage]:
        parts = (part for mention in mentions for part in self._runtime.encode(text, mention))
        return [part for part in parts if part.rows[:, IN_TARGET].any()]


def _only_clauses(text: str, mentions: Sequence[Span]) -> str:
    """Blank all but the clauses that hold a mention, so that offsets stay."""
    kept = ""
    for clause in _CLAUSE.finditer(text):
        if any(start < clause.end() and clause.start() < end for start, end in mentions):
            kept = kept.ljust(clause.start()) + clause.group()
    return kept


def _combine(toward: Emotion, clause: Emotion) -> Emotion:
    """Share each polarity's probability among its emotions, in the clause's proportions."""
    scores = dict.fromkeys(LABELS, 0.0)
    for polarity, probability in toward.polarity_scores.items():
        shares = {label: clause.scores[label] + 1e-4 for label in LABELS if polarity_of(label) == polarity}
        scores |= {
            label: round(probability * share / sum(shares.values()), 4) for label, share in shares.items()
        }
    label = max((label for label in LABELS if polarity_of(label) == toward.polarity), key=scores.__getitem__)
    if toward.polarity == "neutral":
        return replace(toward, label=label, scores=scores, intensity=min(toward.intensity, clause.intensity))
    return replace(toward, label=label, scores=scores, intensity=clause.intensity, keywords=clause.keywords)


@lru_cache(maxsize=16)
def load_aspect_tagger(language: str, folder: Path | None = None) -> AspectTagger | None:
    """Return the aspect tagger for a base language code, or None. A user's model keeps its own labels."""
    found = folder_for(language, folder, "-aspect")
    if found is None:
        return None
    if not read_card(found).reads_targets:
        raise InputError(
            f"the classifier in {found} was not trained on aspects; train it with --aspect-column"
        )
    return AspectTagger(found, None if folder else load_tagger(language))
