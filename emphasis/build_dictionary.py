"""Learn which English stems render each Chinese word: `python -m emphasis.build_dictionary DATA`.

IBM model 1 over the training pairs. HADQAET stays out, as the selector and risk are fitted on it.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from classifiers.data import Data
from emotrans.emphasis.dictionary import LONGEST_WORD, TABLE, longest_words
from emotrans.emphasis.lexicon import built_in
from emotrans.emphasis.wording import stems
from emotrans.leaks import without_leaks
from translators.corpora import everyday_sentences, held_out, read_corpora
from translators.dictionary import jieba_entries

Pair = tuple[str, str]
Ids = NDArray[np.int64]
_CORPORA = {
    "msctd": 1,
    "bmeld": 1,
    "xdailydialog": 1,
    "tatoeba": 1,
    "ai-challenger": 1,
    "translated": 2,
    "written": 2,
}
_COMMON = 150  # occurrences in jieba's word list
_ROUNDS = 5
_MOST_STEMS = 8
_LEAST_CHANCE = 0.02


def learn(pairs: Sequence[Pair], known: set[str]) -> dict[str, list[tuple[str, float]]]:
    """Return each word's likeliest stems, with the times that it gives rise to them per occurrence."""
    words: defaultdict[str, int] = defaultdict(lambda: len(words))
    english: defaultdict[str, int] = defaultdict(lambda: len(english))
    sentences = [
        (
            np.array([words[""], *{words[zh[start:end]] for start, end in longest_words(zh, known)}]),
            np.array([*{english[stem] for stem in stems(en) if stem.isalpha()}], dtype=np.int64),
        )
        for zh, en in pairs
    ]
    links, expected = _expected_counts(sentences, len(english))
    seen = np.bincount(np.concatenate([source for source, _ in sentences]))
    chance = expected / (seen[links // len(english)] + 1)
    word_names, stem_names = list(words), list(english)
    table: defaultdict[str, list[tuple[str, float]]] = defaultdict(list)
    for index in sorted(np.flatnonzero(chance >= _LEAST_CHANCE), key=lambda index: -chance[index]):
        word, stem = divmod(int(links[index]), len(english))
        table[word_names[word]].append((stem_names[stem], float(chance[index])))
    return {word: found[:_MOST_STEMS] for word, found in table.items() if word}


def _expected_counts(
    sentences: Sequence[tuple[Ids, Ids]], stem_count: int
) -> tuple[Ids, NDArray[np.float64]]:
    """Return each (word, stem) link as one number, and how often it is used."""
    cells = np.concatenate(
        [np.add.outer(target, source * stem_count).ravel() for source, target in sentences]
    )
    widths = np.concatenate([np.full(len(target), len(source)) for source, target in sentences])
    links, cell_link = np.unique(cells, return_inverse=True)
    likelihood = np.ones(len(links))
    for _ in range(_ROUNDS):
        shares = likelihood[cell_link]
        shares /= np.repeat(np.add.reduceat(shares, np.cumsum(widths) - widths), widths)
        expected = np.bincount(cell_link, shares)
        # The added constant keeps a rare word from collecting everything in its sentence.
        likelihood = expected / (np.bincount(links // stem_count, expected)[links // stem_count] + 5)
    return links, expected


def lexicon_pairs() -> Iterator[Pair]:
    for entry in built_in("zh", "en").entries:
        if not (entry.applies or entry.unless):
            yield from (
                (term, english) for term in entry.terms for english in entry.renderings + entry.profane
            )


def build(sentences: Sequence[Pair], glosses: Sequence[Pair], common: set[str]) -> None:
    """Write the table, for the words that occur in the sentences or are `common`."""
    known = {word for word, _ in glosses if len(word) <= LONGEST_WORD}
    used = Counter(zh[start:end] for zh, _ in sentences for start, end in longest_words(zh, known))
    known &= used.keys() | common
    table = learn([*sentences, *(pair for pair in glosses if pair[0] in known)], known)
    rows = (
        f"{word}\t{' '.join(f'{s} {round(100 * c)}' for s, c in table.get(word, []))}\n"
        for word in sorted(known)
    )
    TABLE.write_text("".join(rows), "utf-8")


def main(folder: str) -> None:
    data = Data(Path(folder))
    corpora, _ = read_corpora(data, everyday_sentences(data))
    chosen = [pair for name, times in _CORPORA.items() for pair in corpora[name] * times]
    sentences = [
        (pair.source, pair.target) for pair in without_leaks(chosen, held_out(data), lambda pair: pair[:2])
    ]
    ours = list(lexicon_pairs())
    glosses = [(row["src"], row["ref"]) for row in data.parallel("cc-cedict", "train", "zh")]
    common = {word for word, (count, _) in jieba_entries().items() if count >= _COMMON}
    build(sentences, glosses + ours, common | {word for word, _ in ours})


if __name__ == "__main__":
    main(*sys.argv[1:])
