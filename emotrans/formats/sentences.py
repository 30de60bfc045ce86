"""Sentences that run over subtitle cues: finding them, and sharing a translation out again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from emotrans.formats.cues import Cue, Turn
from emotrans.formats.inline import MARKER
from emotrans.formats.wrapping import width, words_of

_LONGEST_PAUSE = 1.5  # seconds
_MOST_CUES = 5
_PUNCTUATED_SHARE = 0.25
_SENTENCE_END = re.compile(r"""[.!?…。！？~～][.!?…。！？~～"'”’」』)）\s]*$|--$|—$""")
_CLAUSE_END = re.compile(r"[,;:，、；：.!?。！？…](?:</g\d+>|\s)*$")
_CLAUSE_BONUS = 0.15  # of the sentence's length: how far a cut may move to fall on a comma


@dataclass(frozen=True, slots=True)
class Spoken:
    """A cue, its turns, and its words without tags."""

    cue: Cue
    turns: list[Turn]
    words: str


def sentence_sizes(cues: Sequence[Spoken]) -> list[int]:
    """Return how many cues each sentence takes, in order."""
    ends = [bool(_SENTENCE_END.search(spoken.words[-20:])) for spoken in cues]
    # Chinese subtitles often have no full stops, and then the lack of one says nothing.
    punctuated = sum(ends) >= _PUNCTUATED_SHARE * len(ends)
    joined = [not ends[i] and _runs_on(*pair, punctuated) for i, pair in enumerate(pairwise(cues))]
    sizes: list[int] = []
    size = 0
    for runs_on in [*joined, False][: len(cues)]:
        size += 1
        if not runs_on or size == _MOST_CUES:
            sizes.append(size)
            size = 0
    return sizes


def _runs_on(before: Spoken, after: Spoken, punctuated: bool) -> bool:
    if not (before.words and after.words) or len(before.turns) + len(after.turns) > 2:
        return False
    first, second = before.turns[0], after.turns[0]
    voices = (re.findall(r"<v[^>]*>", turn.lead) for turn in (first, second))
    if first.alone or second.alone or second.dashed or before.cue.speaker != after.cue.speaker:
        return False
    if next(voices) != next(voices) or not -0.1 <= after.cue.shown - before.cue.hidden <= _LONGEST_PAUSE:
        return False
    if before.words[-1] in ",，、" or after.words[0].islower():
        return True
    return punctuated and (not after.words[0].isupper() or before.words.split()[-1].islower())


def share_out(text: str, weights: Sequence[int]) -> list[str]:
    """Cut a translation into one part for each weight, near its clauses and never inside a pair of tags.

    No part is empty: with too few words, the last ones stay on screen through the remaining cues.
    """
    words = list(_unbroken(words_of(text))) if len(weights) > 1 else [text]
    ends = list(accumulate(map(width, words)))
    count, total = min(len(weights), len(words)), ends[-1] or 1
    cuts = [0]
    for index, weight in enumerate(list(accumulate(weights))[: count - 1], 1):
        wanted = weight / (sum(weights) or 1)
        costs = {
            cut: abs(ends[cut - 1] / total - wanted)
            - _CLAUSE_BONUS * bool(_CLAUSE_END.search(words[cut - 1]))
            for cut in range(cuts[-1] + 1, len(words) - count + index + 1)
        }
        cuts.append(min(costs, key=costs.__getitem__))
    parts = [
        "".join(words[start:end]).strip(" ") for start, end in zip(cuts, [*cuts[1:], len(words)], strict=True)
    ]
    return parts + parts[-1:] * (len(weights) - count)


def _unbroken(words: list[str]) -> Iterator[str]:
    """Join the words that a pair of tags holds together, and lone tags to the words beside them."""
    held: list[str] = []
    depth = 0
    for word in words:
        if held and depth <= 0 and MARKER.sub("", word).strip() and MARKER.sub("", "".join(held)).strip():
            yield "".join(held)
            held = []
        held.append(word)
        depth += word.count("<g") - word.count("</g")
    yield "".join(held)
