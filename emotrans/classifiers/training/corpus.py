"""A vocabulary from raw text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from emotrans.classifiers.vocabulary import Vocabulary
from emotrans.text.words import split_words

_STEM = 5


class _Jieba:
    """Splits Chinese by jieba's dictionary, to find the words that a model's own dictionary will hold."""

    @cached_property
    def _tokenizer(self) -> Any:
        import jieba

        # Its own start-up would log, and trust a cache file in the shared temp folder.
        tokenizer = jieba.Tokenizer()
        tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
        tokenizer.initialized = True
        return tokenizer

    def split(self, run: str) -> Iterator[tuple[int, int]]:
        return ((start, end) for _, start, end in self._tokenizer.tokenize(run, HMM=False))


def count_words(texts: Sequence[str]) -> Counter[str]:
    """Count word forms, with jieba to say what a Chinese word is."""
    splitter = _Jieba()
    return Counter(word.form for text in texts for word in split_words(text, splitter))


def build_vocabulary(
    counts: Counter[str], most_words: int, buckets: int, pieces: Sequence[str] | None = None
) -> Vocabulary:
    """Keep the commonest words that occur twice. Unless given, the pieces are characters and word stems."""
    words = [word for word, count in counts.most_common(most_words) if count > 1]
    if pieces is None:
        found: Counter[str] = Counter()
        for word, count in counts.items():
            for piece in [word[:_STEM]] if word.islower() else word:
                found[piece] += count
        pieces = [piece for piece, count in found.most_common(most_words // 2) if count > 1]
    return Vocabulary(words, pieces, buckets)
