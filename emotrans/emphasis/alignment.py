"""Which stretch of a Chinese text each clause of its English translation renders."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import regex

from emotrans.emphasis.dictionary import Word
from emotrans.emphasis.evidence import Evidence
from emotrans.emphasis.wording import phrase_pattern, stems
from emotrans.text.clauses import Range, split_clauses

# Two spaces in a row stand where a protected span was.
_CLAUSE = regex.compile(r"[\p{L}\p{N}](?:[\p{L}\p{N}'’%-]|(?<=\d)[.,:](?=\d)| (?=[\p{L}\p{N}]))*+")
_LATIN_OR_NUMBER = regex.compile(r"[A-Za-z]+|\d+")
_MOST_CLAUSES = 60  # the search takes words times clauses squared
_SHORT_CLAUSE = 4
# What a path pays, in units of one word matched for certain.
_CUT_AT_LIKELY_PLACE, _CUT_ELSEWHERE, _PAUSE_IGNORED, _CLAUSE_SKIPPED = 0.3, 0.8, 0.3, 0.4


@dataclass(frozen=True, slots=True)
class Counterparts:
    """A stretch of the Chinese, and the English clauses that stand for it."""

    chinese: Range
    english: Range


def align(evidence: Evidence) -> list[Counterparts]:
    """Pair the two texts off in order. English is punctuated where a post is not, so its clauses lead."""
    chinese, english = evidence.chinese.words, evidence.english.words
    clauses, words = list(_CLAUSE.finditer(english)), _words(evidence)
    if not (words and 0 < len(clauses) <= _MOST_CLAUSES):
        return []
    path = _best_path(list(_matches(words, clauses, evidence)), list(_cut_costs(chinese, words)))
    groups = [(clause, list(own)) for clause, own in groupby(range(len(words)), key=path.__getitem__)]
    starts = [0, *(clause for clause, _ in groups[1:]), len(clauses)]
    return [
        Counterparts(
            (words[own[0]].start, words[own[-1]].end), (clauses[first].start(), clauses[end - 1].end())
        )
        for (_, own), (first, end) in zip(groups, pairwise(starts), strict=True)
    ]


def _words(evidence: Evidence) -> list[Word]:
    copied = _LATIN_OR_NUMBER.finditer(evidence.chinese.words)
    words = [Word(*match.span(), dict.fromkeys(stems(match[0]), 1.0)) for match in copied]
    return sorted([*words, *evidence.expectation.words], key=lambda word: word.start)


def _matches(
    words: Sequence[Word], clauses: Sequence[regex.Match[str]], evidence: Evidence
) -> Iterator[list[float]]:
    """Yield how well each word matches each clause. A misread word matches where its misreading is."""
    bags = [set(stems(clause[0])) for clause in clauses]
    for word in words:
        misread = [text for cue, text in evidence.literal.items() if cue.start <= word.start < cue.end]
        yield [
            1.5
            if any(phrase_pattern(text).search(clause[0]) for text in misread)
            else math.sqrt(max((word.stems[stem] for stem in bag & word.stems.keys()), default=0.0))
            for clause, bag in zip(clauses, bags, strict=True)
        ]


def _cut_costs(text: str, words: Sequence[Word]) -> Iterator[float]:
    """Yield the cost of starting a new clause at each word; below zero where the writer paused."""
    likely = {start for start, _ in split_clauses(text, _SHORT_CLAUSE)}
    yield 0.0
    for previous, word in pairwise(words):
        if previous.end < word.start:
            yield -_PAUSE_IGNORED
        else:
            yield _CUT_AT_LIKELY_PLACE if word.start in likely else _CUT_ELSEWHERE


def _best_path(matches: Sequence[Sequence[float]], cuts: Sequence[float]) -> list[int]:
    """Return a clause for each word, never going back, by Viterbi's search."""
    count = len(matches[0])
    merits = [match - _CLAUSE_SKIPPED * clause for clause, match in enumerate(matches[0])]
    origins: list[list[int]] = []
    for row, cut in zip(matches[1:], cuts[1:], strict=True):
        steps = [
            max(
                (merits[old] - (cut + _CLAUSE_SKIPPED * (new - old - 1) if old < new else 0), old)
                for old in range(new + 1)
            )
            for new in range(count)
        ]
        merits = [merit + match for (merit, _), match in zip(steps, row, strict=True)]
        origins.append([old for _, old in steps])
    path = [max(range(count), key=lambda clause: merits[clause] + _CLAUSE_SKIPPED * clause)]
    for origin in reversed(origins):
        path.append(origin[path[-1]])
    return path[::-1]
