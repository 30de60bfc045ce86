"""Texts as the arrays that every network reads, in training and in use."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from emotrans.classifiers.vocabulary import PIECES_PER_WORD, Vocabulary
from emotrans.text.words import Word

Ids = NDArray[np.int64]
Span = tuple[int, int]

# The columns of a word's row.
WORD = 0
PIECES = slice(1, 1 + PIECES_PER_WORD)
NGRAMS = slice(PIECES.stop, PIECES.stop + 3)
COUNT = NGRAMS.stop
IN_TARGET = COUNT + 1
COLUMNS = IN_TARGET + 1

LONGEST_PASSAGE = 256
_SHORTEST_SENTENCE, _LONGEST_SENTENCE = 6, 48
_SENTENCE_ENDS, _CLAUSE_ENDS = frozenset(".!?。\n"), frozenset(",;:、~")


@dataclass(frozen=True, slots=True)
class Passage:
    """A text, or a part of a long one. `bounds` holds each sentence's first word, then the word count."""

    words: Sequence[Word]
    rows: Ids  # [words, COLUMNS]
    bounds: Sequence[int]

    @property
    def width(self) -> int:
        return max(end - start for start, end in pairwise(self.bounds))


def _cuts(words: Sequence[Word], shortest: int, longest: int) -> list[int]:
    """Return bounds at sentence ends; where that is too far, at a clause's end or else anywhere."""
    bounds, pause = [0], 0
    for position, word in enumerate(words[:-1], 1):
        length = position - bounds[-1]
        if word.form[0] in _SENTENCE_ENDS and length >= shortest and len(words) - position >= 3:
            bounds.append(position)
        elif length >= longest:
            bounds.append(pause if pause - bounds[-1] > longest // 2 else position)
        elif word.form[0] in _CLAUSE_ENDS:
            pause = position
    return [*bounds, len(words)]


def _rows(text: str, words: Sequence[Word], vocabulary: Vocabulary, target: Span | None) -> Ids:
    counts = Counter(word.form for word in words)
    first, last = target or (0, 0)
    rows = np.array(
        [
            (
                *vocabulary.describe(form, end - start > 2 and text[start:end].isupper()),
                counts[form],
                start < last and end > first,
            )
            for form, start, end in words
        ],
        dtype=np.int64,
    )
    # The three hashes become n-grams: two words, two characters across the gap, and two words one apart.
    own, initial, final = rows[:, NGRAMS].T.copy()
    rows[1:, NGRAMS.start] += own[:-1] * 31
    rows[1:, NGRAMS.start + 1] = final[:-1] * 37 + initial[1:]
    rows[:, NGRAMS.start + 2] = own * 3
    rows[2:, NGRAMS.start + 2] += own[:-2] * 41
    rows[:, NGRAMS] = rows[:, NGRAMS] % vocabulary.buckets + vocabulary.size
    return rows


def encode(
    text: str, words: Sequence[Word], vocabulary: Vocabulary, *, by_sentence: bool, target: Span | None = None
) -> list[Passage]:
    """Return passages that hold every word once: one for all but long texts, and none without words."""
    if not words:
        return []
    whole = len(words) <= LONGEST_PASSAGE
    passages = []
    for start, end in pairwise([0, len(words)] if whole else _cuts(words, 192, LONGEST_PASSAGE)):
        part = words[start:end]
        bounds = _cuts(part, _SHORTEST_SENTENCE, _LONGEST_SENTENCE) if by_sentence else [0, len(part)]
        passages.append(Passage(part, _rows(text, part, vocabulary, target), bounds))
    return passages


def collate(passages: Sequence[Passage]) -> tuple[Ids, Ids]:
    """Return padded rows [sentences, words, COLUMNS] and the layout [passages, sentences].

    The layout names each passage's sentences, and is padded with -1.
    """
    lengths = np.array([end - start for passage in passages for start, end in pairwise(passage.bounds)])
    rows = np.zeros((len(lengths), lengths.max(), COLUMNS), dtype=np.int64)
    rows[np.arange(lengths.max()) < lengths[:, None]] = np.concatenate([passage.rows for passage in passages])
    counts = np.array([len(passage.bounds) - 1 for passage in passages])
    layout = np.full((len(passages), counts.max()), -1, dtype=np.int64)
    layout[np.arange(counts.max()) < counts[:, None]] = np.arange(len(lengths))
    return rows, layout


def batches(passages: Sequence[Passage], order: Sequence[int], words_per_batch: int) -> Iterator[list[int]]:
    """Yield the indexes in `order` as batches of like width, so that little of a batch is padding."""
    widths = {index: passages[index].width for index in order}
    batch: list[int] = []
    sentences = 0
    for index in sorted(order, key=widths.__getitem__):
        added = len(passages[index].bounds) - 1
        if batch and (sentences + added) * widths[index] > words_per_batch:
            yield batch
            batch, sentences = [], 0
        batch.append(index)
        sentences += added
    if batch:
        yield batch
