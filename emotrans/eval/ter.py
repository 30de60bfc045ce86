"""sacreBLEU's TER with a faster search for shifts. The edit counts are the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics.ter import TER

from emotrans.eval.alignment import Aligner, Alignment

# The limits of Tercom and of sacreBLEU, which are part of the measure's definition.
_LONGEST_SHIFT = 10
_FARTHEST_SHIFT = 50
_MOST_TRIED = 1000

Shift = tuple[int, int, int]  # start, length and destination


class FastTER(TER):
    """Tokenising, scoring and the signature are sacreBLEU's."""

    def _compute_segment_statistics(self, hypothesis: str, ref_kwargs: dict[str, Any]) -> list[float]:
        references = ref_kwargs["ref_words"]
        edits = min(count_edits(hypothesis.split(), reference) for reference in references)
        return [edits, sum(map(len, references)) / len(references)]


def count_edits(output_words: Sequence[str], reference_words: Sequence[str]) -> int:
    """Return the number of shifts, made greedily, plus the edit distance that remains after them."""
    if not output_words or not reference_words:
        return len(output_words) + len(reference_words)
    letters = {word: chr(index) for index, word in enumerate({*output_words, *reference_words})}
    output, reference = ("".join(map(letters.__getitem__, side)) for side in (output_words, reference_words))
    aligner, positions = Aligner(reference, len(output)), defaultdict(list)
    for index, word in enumerate(reference):
        positions[word].append(index)
    alignment, made, left = aligner.align(output), 0, _MOST_TRIED
    while True:
        shifts = list(islice(_shifts(output, reference, positions, alignment), left))
        left -= len(shifts)
        if not left or not (best := _best(output, shifts, aligner, alignment.distance)):
            return made + alignment.distance
        (output, alignment), made = best, made + 1


def _shifts(
    output: str, reference: str, positions: dict[str, list[int]], alignment: Alignment
) -> Iterator[Shift]:
    """Yield each move of a phrase to where the reference has it, if both places hold an error."""
    _, wrong, missed, places = alignment
    padded_output, padded_reference = output + "\U0010fffe", reference + "\U0010ffff"
    for start, word in enumerate(output):
        for wanted in positions.get(word, ()):
            if abs(wanted - start) > _FARTHEST_SHIFT:
                continue
            here, there, now = wrong >> start, missed >> wanted, places[wanted + 1] - start
            for length in range(1, min(now, _LONGEST_SHIFT + 1) if now > 0 else _LONGEST_SHIFT + 1):
                phrase = (1 << length) - 1
                if here & phrase and there & phrase:
                    for destination in set(places[wanted : wanted + length + 1]):
                        yield start, length, destination
                if padded_output[start + length] != padded_reference[wanted + length]:
                    break


def _best(output: str, shifts: list[Shift], aligner: Aligner, distance: int) -> tuple[str, Alignment] | None:
    """Return the result of the shift that helps most; of equals, the longest and then the earliest."""
    hopes = []
    for start, length, destination in set(shifts):
        rest = output[:start] + output[start + length :]
        at = destination - length if destination > start + length else destination
        shifted = rest[:at] + output[start : start + length] + rest[at:]
        # The distance without a beam is quick to find, is never larger, and is nearly always the same.
        if (bound := Levenshtein.distance(shifted, aligner.reference)) < distance:
            hopes.append(((bound, -length, start, destination), shifted))
    best, to_beat = None, (distance, -_LONGEST_SHIFT - 1, 0, 0)
    for hope, shifted in sorted(hopes):
        if hope >= to_beat:
            break
        alignment = aligner.align(shifted)
        if (rank := (alignment.distance, *hope[1:])) < to_beat:
            best, to_beat = (shifted, alignment), rank
    return best
