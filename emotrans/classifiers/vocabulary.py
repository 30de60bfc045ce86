"""The numbers that stand for a word."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

from emotrans.text.words import Dictionary

PADDING, UNKNOWN, SHOUTED = 0, 1, 2
RESERVED = 3
PIECES_PER_WORD = 4
_LONGEST_PIECE = 18


class Vocabulary:
    """One range of ids: the reserved ones, words by frequency, pieces of words, and n-gram buckets.

    A piece is a Chinese character, the start of a word, or a later part of one marked with `##`.
    """

    def __init__(self, words: Sequence[str], pieces: Sequence[str], buckets: int) -> None:
        self.words, self.pieces, self.buckets = words, pieces, buckets
        self.size = RESERVED + len(words) + len(pieces)
        self.dictionary = Dictionary(words)
        self.word_ids = {word: index for index, word in enumerate(words, RESERVED)}
        self._piece_ids = {piece: index for index, piece in enumerate(pieces, RESERVED + len(words))}
        self.describe = lru_cache(maxsize=1 << 16)(self._describe)

    def _describe(self, form: str, shouted: bool) -> tuple[int, ...]:
        """Return the word's id, its pieces' ids, and hashes of itself and its first and last characters."""
        pieces = [SHOUTED] * shouted + self.pieces_of(form) + [PADDING] * PIECES_PER_WORD
        hashes = (crc32(part.encode(errors="replace")) for part in (form, form[0], form[-1]))
        return (self.word_ids.get(form, UNKNOWN), *pieces[:PIECES_PER_WORD], *hashes)

    def pieces_of(self, form: str) -> list[int]:
        """Take the longest known piece again and again, skipping characters that start none."""
        found: list[int] = []
        form, start = form.strip("[]") or form, 0
        while start < len(form) and len(found) < PIECES_PER_WORD:
            marker = "##" if start and form[start - 1].isascii() and form[start].islower() else ""
            for end in range(min(len(form), start + _LONGEST_PIECE), start, -1):
                if (piece := self._piece_ids.get(marker + form[start:end])) is not None:
                    found.append(piece)
                    break
            start = end
        return found
