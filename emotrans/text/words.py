"""The words of a text as the classifiers read them, with offsets into the original."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, Protocol

import regex

from emotrans.text.script import to_simplified

_TOKEN = regex.compile(
    r"""
      (?P<skip> (?i:https?://|www\.)[!-~]+ | [A-Za-z0-9._+-]{1,64}@[A-Za-z0-9-]+\.[A-Za-z.]+
        # A Chinese name needs a clear end, or the mention would swallow the sentence after it.
        | @[\w-]{1,20}(?=[\s:：@]) | @[\w-]{1,5}$ | @[A-Za-z0-9_]+
        | </?[A-Za-z][^<>\n]{0,200}> | \[X\d+X\] | \$?\{\w{0,40}\} | %(?:\d\$)?[sd]\b )
    | (?P<han> \p{Han}+ )
    | \[[\p{Han}A-Za-z]{1,8}\]
    | [:;=]['-]?(?:[()]+|[DPp](?![A-Za-z])) | <3 | [\^T>-][_.][\^T<-]
    | (?: [\p{L}--\p{Han}] [\p{L}\p{M}--\p{Han}]* ) (?:['’][A-Za-z]{1,2}(?![A-Za-z]))?
    | \p{Nd}+(?:[.,:]\p{Nd}+)*
    | (?P<mark>[\p{P}~～])(?P=mark)*
    | \n | (?=[^\s\p{C}])\X
    """,
    regex.VERBOSE | regex.V1,
)
_HALF_CHARACTER = regex.compile(r"[\ud800-\udfff]")  # as in a post cut off inside an emoji
_STRETCHED = regex.compile(r"(.)\1{2,}")
_EMOJI_VARIANT = regex.compile(r"[\ufe0e\ufe0f\p{Emoji_Modifier}]")


class Word(NamedTuple):
    """`form` is the spelling that a model looks up: simplified, lower-case, and with stretches cut short."""

    form: str
    start: int
    end: int


class ChineseSplitter(Protocol):
    def split(self, run: str) -> Iterator[tuple[int, int]]:
        """Yield the start and end of each word in a run of Chinese characters."""


class Dictionary:
    """Splits Chinese into the likeliest run of known words; what is unknown falls into characters.

    A model carries its own words, which load in milliseconds where jieba's take a second.
    """

    def __init__(self, words_by_frequency: Iterable[str]) -> None:
        # By Zipf's law a word's probability is about 0.1 / rank.
        self._costs = {word: math.log(10 * rank) for rank, word in enumerate(words_by_frequency, 1)}
        self._unknown_cost = math.log(100 * (len(self._costs) + 1))
        self._prefixes = {
            word[:end] for word in self._costs if not word.isascii() for end in range(2, len(word) + 1)
        }

    def split(self, run: str) -> Iterator[tuple[int, int]]:
        costs, size = self._costs, len(run)
        best, ends = [0.0] * (size + 1), list(range(1, size + 1))
        for start in range(size - 1, -1, -1):
            best[start] = costs.get(run[start], self._unknown_cost) + best[start + 1]
            end = start + 2
            while end <= size and (word := run[start:end]) in self._prefixes:
                if (cost := costs.get(word, math.inf) + best[end]) < best[start]:
                    best[start], ends[start] = cost, end
                end += 1
        start = 0
        while start < size:
            yield start, ends[start]
            start = ends[start]


@lru_cache(maxsize=1 << 15)
def _form(token: str) -> str:
    if token[0].isdecimal():
        return "0"
    folded = unicodedata.normalize("NFKC", token).casefold().replace("’", "'")
    return _STRETCHED.sub(r"\1\1", _EMOJI_VARIANT.sub("", folded)) or token


def split_words(text: str, dictionary: ChineseSplitter) -> list[Word]:
    """Return the words, marks, emoji and line breaks. Links, mentions, tags and placeholders are left out."""
    words: list[Word] = []
    for match in _TOKEN.finditer(to_simplified(_HALF_CHARACTER.sub(" ", text))):
        token, at = match.group(), match.start()
        if match.lastgroup == "han":
            words += [Word(token[start:end], at + start, at + end) for start, end in dictionary.split(token)]
        elif match.lastgroup != "skip":
            words.append(Word(_form(token), at, match.end()))
    return words
