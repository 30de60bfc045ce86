"""The word alignment of TER, with a whole row of the edit-distance table in one integer (Myers, 1999).

Texts here are strings with one character for each word. Bit j of an integer stands for word j.
"""

import math
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

_BEAM = 25


class Alignment(NamedTuple):
    """The unmatched words are the bits of `wrong` in the output, and of `missed` in the reference.

    `places[j]` is how many words of the output are used up once j words of the reference are.
    """

    distance: int
    wrong: int
    missed: int
    places: list[int]


class Aligner:
    """Aligns outputs of one length with one reference, inside sacreBLEU's beam and with its tie-breaks."""

    def __init__(self, reference: str, length: int) -> None:
        self.reference = reference
        self._occurrences: defaultdict[str, int] = defaultdict(int)
        for index, word in enumerate(reference):
            self._occurrences[word] |= 1 << index
        # For each row of the table: the cells that a diagonal step, and a step down, may enter.
        self._allowed = [
            (beam >> 1 & above, above >> 1) for above, beam in pairwise(_beams(length, len(reference)))
        ]

    def align(self, output: str) -> Alignment:
        """Return the cheapest alignment, preferring a pair of words, then a spare word in the output."""
        rows, distance = self._rows(output)
        reference, wrong, missed = self.reference, (1 << len(output)) - 1, (1 << len(self.reference)) - 1
        places = [0] * (len(reference) + 1)
        i, j = len(output) - 1, len(reference) - 1
        while i >= 0 and j >= 0:
            diagonal, down = rows[i]
            if diagonal >> j & 1:
                if output[i] == reference[j]:
                    wrong, missed = wrong ^ 1 << i, missed ^ 1 << j
                places[j + 1], i, j = i + 1, i - 1, j - 1
            elif down >> j & 1:
                i -= 1
            else:
                places[j + 1], j = i + 1, j - 1
        return Alignment(distance, wrong, missed, places)

    def _rows(self, output: str) -> tuple[list[tuple[int, int]], int]:
        """Return where in each row a diagonal step and a step down are optimal, and the distance.

        Inside the beam, to forbid matches outside it gives the same distances as never to leave it.
        """
        everything = (1 << len(self.reference)) - 1
        rises, falls, rows = everything, 0, []
        for word, (may_pair, may_descend) in zip(output, self._allowed, strict=True):
            matches = self._occurrences[word] & may_pair
            level = (((matches & rises) + rises) ^ rises) | matches | falls
            grows = falls | ~(level | rises)
            rows.append((matches | ~level & may_pair, grows & may_descend))
            grows = grows << 1 | 1
            rises, falls = ((level & rises) << 1 | ~(level | grows)) & everything, level & grows & everything
        return rows, len(output) + rises.bit_count() - falls.bit_count()


def _beams(rows: int, columns: int) -> list[int]:
    """Return the columns, from 0, that are searched in each row: those near the diagonal."""
    slope = columns / rows if rows else 1
    reach = math.ceil(slope / 2 + _BEAM) if slope / 2 > _BEAM else _BEAM
    centres = (math.floor(row * slope) for row in range(1, rows + 1))
    return [-1, *((1 << centre + reach) - (1 << max(0, centre - reach)) for centre in centres)]
