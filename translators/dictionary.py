"""Which words to teach from CC-CEDICT and the emotion lexicon, with one gloss each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import jieba
import regex

from classifiers.data import Data
from emotrans.emphasis.lexicon import built_in
from emotrans.emphasis.wording import stems
from emotrans.translators.training.pairs import Pair

_WELL_TAUGHT = 20  # the sentences teach a word that they hold so often better than a gloss does
_USABLE_GLOSS = regex.compile(
    r"(?!.*\b(?:sth|sb|oneself|one's|etc|surname|variant|abbr)\b)[A-Za-z][A-Za-z' -]+"
)
_ADJECTIVE = regex.compile(r"(?:\w+ and )?[a-z-]+(?:ed|ful|ous|ive|ish|less|ble|ic|(?<![ltcrg])y)")


class Word(NamedTuple):
    """`kind` is noun, verb, adjective, place or other."""

    chinese: str
    english: str
    kind: str


def words_of(text: str) -> list[str]:
    """Return the words of a Chinese text."""
    return list(jieba.cut(text, HMM=False))


def read_glosses(data: Data) -> dict[str, list[str]]:
    """Return CC-CEDICT's glosses that can stand in a sentence, by word."""
    glosses = defaultdict(list)
    for row in data.parallel("cc-cedict", "train", "zh"):
        if _USABLE_GLOSS.fullmatch(row["ref"]) and row["ref"].count(" ") < 5:
            glosses[row["src"]].append(row["ref"])
    return dict(glosses)


def senses(glosses: Mapping[str, Sequence[str]]) -> list[Word]:
    """Return every gloss as a word."""
    return [_word(chinese, gloss) for chinese in glosses for gloss in glosses[chinese]]


def words_to_teach(
    glosses: Mapping[str, Sequence[str]], pairs: Sequence[Pair], everyday: Iterable[str]
) -> dict[Word, int]:
    """Return the words that people use and the pairs seldom hold, with how many lessons each should get."""
    used = Counter(word for sentence in everyday for word in words_of(sentence))
    english = Counter(stem for pair in pairs for stem in stems(pair.target))
    seen: defaultdict[str, list[str]] = defaultdict(list)
    for source, target in pairs:
        for word in words_of(source):
            seen[word].append(target)
    lessons = {}
    for word in glosses:
        need = used[word] + min(3, jieba_entries().get(word, (0, ""))[0] // 150)
        if need >= (2 if len(word) > 1 else 10) and len(seen[word]) < _WELL_TAUGHT:
            gloss = _best_gloss(glosses[word], seen[word], english)
            lessons[_word(word, gloss)] = 1 + (need >= 4) + (need >= 10) if len(seen[word]) < 8 else 1
    emotional = {word.chinese: word for word in _lexicon_words() if len(seen[word.chinese]) < _WELL_TAUGHT}
    others = {word: count for word, count in lessons.items() if word.chinese not in emotional}
    return others | dict.fromkeys(emotional.values(), 4)


def _best_gloss(glosses: Sequence[str], translations: Sequence[str], english: Counter[str]) -> str:
    """Prefer the gloss that translators used, then one in common words, then the first."""

    def merit(gloss: str) -> tuple[int, bool]:
        wanted = set(stems(gloss.removeprefix("to ")))
        return sum(wanted <= set(stems(text)) for text in translations), all(english[s] > 4 for s in wanted)

    return max(glosses, key=merit)


def _lexicon_words() -> Iterator[Word]:
    for entry in built_in("zh", "en").entries:
        english = entry.rendering(soften=False)
        for term in (term for term in entry.terms if len(term) > 1 and not entry.applies):
            # Many terms are whole exclamations, which fit no slot.
            fits = _ADJECTIVE.fullmatch(english) and not regex.search("^[我你好真太]|[了啊的]$", term)
            yield Word(term, english, "adjective" if fits else "other")


def _word(chinese: str, gloss: str) -> Word:
    tag = jieba_entries().get(chinese, (0, ""))[1]
    if gloss.startswith("to "):
        return Word(chinese, gloss[3:], "other" if gloss.startswith("to be ") else "verb")
    if gloss[0].isupper():
        return Word(chinese, gloss, "place" if tag == "ns" else "other")
    if tag in ("a", "z") or _ADJECTIVE.fullmatch(gloss):
        return Word(chinese, gloss, "adjective")
    is_noun = tag.startswith("n") or (tag in ("", "vn") and len(chinese) < 4)
    return (
        Word(chinese, regex.sub("^(?:an?|the) ", "", gloss), "noun")
        if is_noun
        else Word(chinese, gloss, "other")
    )


@cache
def jieba_entries() -> dict[str, tuple[int, str]]:
    """Return each word's frequency and part of speech."""
    with jieba.get_dict_file() as file:
        return {word: (int(count), tag) for word, count, tag in (line.decode().split() for line in file)}
