"""Fitting sentences to the model: parts for those too long, and batches of like length."""

import unicodedata
from collections.abc import Iterator, Sequence

from emotrans.translators.tokenizer import WORD_START

_FEWEST_TOKENS = 48  # below this, sharing a call among workers costs more than it saves
_TOKENS_A_ROW = 16  # however short a sentence is, each step holds its logits for the whole vocabulary


def split_pieces(pieces: Sequence[str], limit: int) -> Iterator[Sequence[str]]:
    """Yield every piece, in parts of at most `limit` that end at punctuation or a word where they can."""
    start = 0
    while len(pieces) - start > limit:
        cuts = range(start + (limit + 1) // 2, start + limit + 1)
        end = max(cuts, key=lambda cut: (_is_punctuation(pieces[cut - 1]), pieces[cut][0] == WORD_START, cut))
        yield pieces[start:end]
        start = end
    if pieces:
        yield pieces[start:]


def split_evenly(pieces: Sequence[str], count: int) -> list[list[str]]:
    """Return the pieces in `count` parts of nearly one length."""
    return [list(pieces[len(pieces) * i // count : len(pieces) * (i + 1) // count]) for i in range(count)]


def batch_by_tokens(lengths: Sequence[int], most_tokens: int, workers: int) -> Iterator[list[int]]:
    """Yield indices in batches of like length, the longest first so that the workers end together."""
    budget = min(most_tokens, max(_FEWEST_TOKENS, sum(lengths) // workers + 1))
    most_sentences = max(1, most_tokens // _TOKENS_A_ROW)
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        # A batch shares its longest member's padding and decoding limit, so a far shorter one starts anew.
        longest = lengths[batch[0]] if batch else 0
        if (
            longest * (len(batch) + 1) > budget
            or len(batch) >= most_sentences
            or longest > 2 * lengths[index] + 4
        ):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def _is_punctuation(piece: str) -> bool:
    return unicodedata.category(piece[-1]) == "Po"
