"""One text taken apart for translation, and put together again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from emotrans.text.assembly import as_clause, as_continuation, as_opening, assemble, in_target_punctuation
from emotrans.text.language import is_unspaced, is_written_in_target
from emotrans.text.markup import Tag, place
from emotrans.text.protection import Span, blanked
from emotrans.text.script import to_traditional
from emotrans.text.segments import Segment, restore, split_ending

_COMMAS = "，,；;：:、—"
_STOPS = "。.！!？?…"
_CLOSERS = ' ”」』）)】"'


@dataclass(frozen=True, slots=True)
class Document:
    """A text with its protected spans and the segments that need translating."""

    text: str
    language: str
    spans: Sequence[Span]
    segments: Sequence[Segment]

    def rebuilt(self, translations: Sequence[str], target: str, phrases: Mapping[str, Sequence[str]]) -> str:
        """Return the text with each segment replaced by its translation; an empty one keeps the segment.

        `phrases` holds translations of the phrases that tags wrap.
        """
        written = [
            _written(segment, translation, target, phrases) if translation else self._kept(segment, target)
            for segment, translation in zip(
                self.segments, self._as_sentences(translations, target), strict=True
            )
        ]
        return assemble(self.text, self.spans, self.segments, written, self.language, target)

    def _kept(self, segment: Segment, target: str) -> str:
        """Return a segment as it was typed, but end English from a Chinese text in English marks."""
        typed = self.text[segment.start : segment.end]
        if not (is_unspaced(self.language) and is_written_in_target(segment.text, self.language, target)):
            return typed
        words, _ = split_ending(typed)
        return words + in_target_punctuation(typed[len(words) :], unspaced=False)

    def _as_sentences(self, translations: Sequence[str], target: str) -> Iterator[str]:
        """Punctuate the translations of clauses so that they read as one sentence again."""
        if not self.segments:
            return
        visible = blanked(self.text, self.spans)
        starts = [segment.start for segment in self.segments[1:]]
        is_open = False
        for segment, translation, next_start in zip_longest(self.segments, translations, starts):
            if is_open and not segment.shouted:
                translation = as_continuation(translation)
            elif not segment.text[0].islower():
                translation = as_opening(translation)
            # A mark after an emoji or a closing quote is kept with them, and takes the place of the model's.
            stranded = "" if segment.ending else visible[segment.end : next_start].lstrip(_CLOSERS)[:1]
            if stranded and stranded in _COMMAS + _STOPS:
                translation = split_ending(translation)[0] if translation[-1:] in ".。" else translation
            elif translation and self._continues(segment, next_start):
                translation = as_clause(translation, segment.ending, unspaced=is_unspaced(target))
            is_open = (stranded or translation[-1:] or ".") in ",;—，；"
            yield translation

    def _continues(self, segment: Segment, next_start: int | None) -> bool:
        if segment.ending:
            return not segment.ending.strip(_COMMAS + " ")
        return next_start is not None and not self.text[segment.end : next_start].strip(' "“「(（')


def _written(segment: Segment, translation: str, target: str, phrases: Mapping[str, Sequence[str]]) -> str:
    """Give a translation its script, its tags and its protected text."""
    pieces = place(segment.text, segment.tags, translation, phrases) if segment.tags else [translation]
    in_script = to_traditional if target == "zh-Hant" else str
    return "".join(p.text if isinstance(p, Tag) else restore(in_script(p), segment.kept) for p in pieces)
