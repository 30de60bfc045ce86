"""Pairs made by putting other words, names and numbers into real sentences."""

import string
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from random import Random

import regex

from emotrans.emphasis.lexicon import built_in
from emotrans.translators.training.anchors import Anchor, as_lexicon, copied_anchors, find_anchors
from emotrans.translators.training.pairs import Pair
from translators.cleaning import as_sentence
from translators.dictionary import Word, words_of

Slot = tuple[Pair, Anchor]
Slots = Mapping[str, Sequence[Slot]]
_LONGEST_FRAME = 14  # characters: the rest of a frame costs time and teaches nothing new
_SLOTS_A_WORD = 25


def find_slots(pairs: Sequence[Pair], words: Sequence[Word]) -> Slots:
    """Return, by kind of word, the places in short pairs where another word of that kind can stand."""
    words = [*words, Word("汤姆", "Tom", "name"), Word("玛丽", "Mary", "name")]
    kinds = {(word.chinese, word.english): word.kind for word in words if len(word.chinese) > 1}
    lexicon = as_lexicon(Pair(*sense) for sense in kinds)
    by_word = defaultdict(list)
    for pair in (pair for pair in pairs if len(pair.source) <= _LONGEST_FRAME):
        edges = {0, *accumulate(map(len, words_of(pair.source)))}
        for anchor in find_anchors(pair, lexicon):
            if {anchor.start, anchor.end} <= edges:
                by_word[pair.source[anchor.start : anchor.end], anchor.rendering].append((pair, anchor))
    slots: defaultdict[str, list[Slot]] = defaultdict(list)
    for sense, places in by_word.items():
        # A word that fills very many places is a function word, whatever its tag says.
        if kinds[sense] == "name" or len(places) < 150:
            slots[kinds[sense]] += places if kinds[sense] == "name" else places[-_SLOTS_A_WORD:]
    return slots


def alone(lessons: Mapping[Word, int]) -> list[Pair]:
    """Return each word as a sentence of its own."""
    return [Pair(word.chinese, as_sentence(word.english)) for word in lessons]


def in_sentences(lessons: Mapping[Word, int], slots: Slots, chance: Random) -> Iterator[Pair]:
    """Yield each word inside a few sentences, or before one where no slot suits it."""
    for word, count in lessons.items():
        for _ in range(4 * count if word.kind != "other" else 2 * count):
            if word.kind != "other":
                yield _filled(chance.choice(slots[word.kind]), word.chinese, word.english)
            else:
                (source, target), _ = chance.choice(slots["adjective"])
                yield Pair(f"{word.chinese}，{source}", f"{as_sentence(word.english)} {target}")


def with_slang(pairs: Sequence[Pair], chance: Random) -> Iterator[Pair]:
    """Yield sentences in which slang takes the place of its paraphrase."""
    short = [pair for pair in pairs if len(pair.source) <= 2 * _LONGEST_FRAME]
    entries = [
        entry for entry in built_in("zh", "en").entries if len(entry.paraphrase) > 1 and not entry.applies
    ]
    holding = {plain: [p for p in short if plain in p.source] for plain in {e.paraphrase for e in entries}}
    for entry in entries:
        hosts = [pair for pair in holding[entry.paraphrase] if entry.is_carried_by(pair.target)]
        for term in entry.terms:
            for source, target in chance.sample(hosts, min(6, len(hosts))):
                yield Pair(source.replace(entry.paraphrase, term, 1), target)


def with_copies(pairs: Sequence[Pair], slots: Slots, chance: Random) -> Iterator[Pair]:
    """Yield sentences with Latin words and numbers that have to be copied."""
    latin = sorted({word for pair in pairs for word in regex.findall(r"(?<= )[A-Za-z]{2,9}\b", pair.target)})
    for _ in range(40_000):
        word = chance.choice(latin)
        letters = "".join(chance.choices(string.ascii_uppercase, k=chance.randint(2, 4)))
        made_up = chance.choice([letters, letters.lower(), f"{word.title()}{chance.randint(2, 99)}"])
        word = made_up if chance.random() < 0.3 else word
        gap = chance.choice(["", "", " "])
        slot = chance.choice(slots["name" if word.istitle() and chance.random() < 0.5 else "noun"])
        yield _filled(slot, gap + word + gap, word)
    numbers = [
        (p, a) for p in pairs if len(p.source) < 28 for a in copied_anchors(p) if a.rendering.isdigit()
    ]
    for slot in chance.choices(numbers, k=12_000):
        number = str(chance.randrange(2, 10 ** chance.choice([1, 2, 2, 3, 3, 4, 5])))
        number += f".{chance.randint(1, 99)}" * (chance.random() < 0.1)
        yield _filled(slot, number, number)


def _filled(slot: Slot, chinese: str, english: str) -> Pair:
    (source, target), anchor = slot
    article = "n " if english[0].lower() in "aeiou" else " "
    before = regex.sub(r"(?<=\b[Aa])n? $", article, target[: anchor.at])
    english = english if before or chinese.isascii() else english[0].upper() + english[1:]
    return Pair(
        (source[: anchor.start] + chinese + source[anchor.end :]).strip(),
        before + english + target[anchor.at + len(anchor.rendering) :],
    )
