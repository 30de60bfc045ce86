"""The stages in order: segment and protect, analyse, translate with emphasis, repair, rebuild, assess."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import islice

from emotrans.emphasis.emphasiser import Emphasiser, Outcome, enforce_glossary
from emotrans.emphasis.finishing import finish
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import lost_cues
from emotrans.emphasis.risk import assess
from emotrans.emphasis.selection import Passage
from emotrans.results import Emotion, Translation
from emotrans.text.document import Document
from emotrans.text.language import is_written_in_target
from emotrans.text.markup import wrapped_phrases
from emotrans.text.protection import find_protected
from emotrans.text.segments import segment_text
from emotrans.translators.backend import Search
from emotrans.translators.decoding import Decoder, Draft

_PASSED_THROUGH = Outcome("", ("already-in-target",))


class Pipeline:
    """Translates batches of texts for one language pair. `target` has its script, as in zh-Hant."""

    def __init__(self, decoder: Decoder, knowledge: Knowledge, target: str, *, plain: bool = False) -> None:
        self.decoder = decoder
        self.knowledge = knowledge
        self.target = target
        self.plain = plain
        self.emphasiser = Emphasiser(decoder, knowledge)

    def run(self, texts: Sequence[str]) -> list[Translation]:
        """Return one result for each text."""
        documents = [self.take_apart(text) for text in texts]
        emotions = self.knowledge.source_emotions(texts)
        passages = [
            self.passages(document, emotion) for document, emotion in zip(documents, emotions, strict=True)
        ]
        outcomes = iter(self._translate([passage for own in passages for passage in own]))
        phrases = self._translate_marked_phrases(documents)
        results = [
            self._result(document, emotion, own, list(islice(outcomes, len(own))), phrases)
            for document, emotion, own in zip(documents, emotions, passages, strict=True)
        ]
        return assess(results, self.knowledge)

    def alternatives(self, text: str, count: int) -> list[str]:
        """Return other translations: the n-th takes each segment's n-th sound candidate, or its last."""
        document, best = self.take_apart(text), self.run([text])[0].text
        passages = self.passages(document, None)
        search = Search(beam=max(4, count + 1), candidates=max(4, count + 1))
        decoded = self.decoder.candidates([passage.text for passage in passages], search)
        sound = [self._sound(*item) for item in zip(passages, decoded, strict=True)]
        if not all(sound):
            return []
        phrases = self._translate_marked_phrases([document])
        ranks = ([own[min(rank, len(own) - 1)] for own in sound] for rank in range(search.candidates))
        found = dict.fromkeys(self._result(document, None, passages, own, phrases).text for own in ranks)
        return [other for other in found if other != best][:count]

    def take_apart(self, text: str) -> Document:
        """Find a text's protected spans and segments."""
        spans = self.knowledge.glossary.protect(text, find_protected(text))
        limit = self.decoder.backend.profile.clause_length
        return Document(
            text, self.knowledge.source, spans, segment_text(text, spans, self.knowledge.source, limit)
        )

    def passages(self, document: Document, emotion: Emotion | None) -> list[Passage]:
        """Give each segment its cues and its share of the analysis."""
        words = emotion.keywords if emotion else ()
        starts = [word.start for word in words]
        return [
            Passage(
                segment.text,
                tuple(self.knowledge.cues(segment.text)),
                tuple(
                    word.text
                    for word in words[bisect_left(starts, segment.start) : bisect_left(starts, segment.end)]
                ),
            )
            for segment in document.segments
        ]

    def _translate(self, passages: Sequence[Passage]) -> list[Outcome]:
        skipped = [self._is_in_target(passage) for passage in passages]
        foreign = [passage for passage, skip in zip(passages, skipped, strict=True) if not skip]
        if self.plain:
            outcomes = [Outcome(d.text, d.flags) for d in self.decoder.translate([p.text for p in foreign])]
        else:
            outcomes = self.emphasiser.translate(foreign)
        translated = iter(enforce_glossary(foreign, outcomes, self.decoder))
        return [_PASSED_THROUGH if skip else next(translated) for skip in skipped]

    def _is_in_target(self, passage: Passage) -> bool:
        return is_written_in_target(passage.text, self.knowledge.source, self.knowledge.target)

    def _sound(self, passage: Passage, drafts: Sequence[Draft]) -> list[Outcome]:
        """Keep the drafts that pass the guards and obey the glossary."""
        if self._is_in_target(passage):
            return [_PASSED_THROUGH]
        return [Outcome(d.text) for d in drafts if not (d.flags or lost_cues(passage.terms, d.text))]

    def _translate_marked_phrases(self, documents: Sequence[Document]) -> dict[str, list[str]]:
        phrases = [
            p for d in documents for s in d.segments if s.tags for p in wrapped_phrases(s.text, s.tags)
        ]
        drafts = self.decoder.candidates(phrases, Search(beam=4, candidates=4))
        return {
            phrase: [draft.text for draft in options] for phrase, options in zip(phrases, drafts, strict=True)
        }

    def _result(
        self,
        document: Document,
        emotion: Emotion | None,
        passages: Sequence[Passage],
        outcomes: Sequence[Outcome],
        phrases: Mapping[str, Sequence[str]],
    ) -> Translation:
        if not self.plain:
            outcomes = [
                finish(*item, self.knowledge)
                for item in zip(document.segments, passages, outcomes, strict=True)
            ]
        return Translation(
            document.text,
            document.rebuilt([outcome.text for outcome in outcomes], self.target, phrases),
            self.decoder.backend.name,
            emotion,
            flags=tuple(dict.fromkeys(flag for outcome in outcomes for flag in outcome.flags)),
            edits=tuple(edit for outcome in outcomes for edit in outcome.edits),
        )
