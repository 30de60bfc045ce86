"""Finding words in a translation, whatever their inflection."""

from collections.abc import Iterable
from functools import cache, lru_cache

import regex
from Stemmer import Stemmer

_WORD = regex.compile(r"\p{Han}|[\p{L}\p{N}--\p{Han}]+", regex.V1)
_CONTRACTION = regex.compile(r"n['’]t\b|(?<=\bcan)not\b|['’](?:m|s|re|ve|ll|d)\b")
_FILLERS = frozenset(
    "a an the i you he she it we they me him her us them my your his its our their am is are was were be "
    "been being do does did have has had one".split()
)
_IRREGULAR = {
    "ca": "can", "wo": "will", "felt": "feel", "went": "go", "gone": "go", "gave": "give", "given": "give",
    "broke": "break", "broken": "break", "lost": "lose", "drove": "drive", "driven": "drive", "got": "get",
    "made": "make", "took": "take", "taken": "take", "fell": "fall", "wept": "weep", "died": "die",
    "dying": "die", "blew": "blow", "blown": "blow", "stood": "stand",
}  # fmt: skip
_ENGLISH_NEGATION = regex.compile(
    r"(?i)\b(?:not|no|never|none|nothing|nobody|nowhere|neither|nor|cannot)\b|n['’]t\b"
    r"|\b(?P<implied>without|hardly|barely|fail(?:ed|s)?|stop|un(?!d|i|til|less)\w{4,}"
    r"|dis(?:lik|satis|agree|respect)\w*|impossible|\w{3,}less)\b"
)
_CHINESE_NEGATION = regex.compile(
    # Set phrases and A-not-A questions hold a negator and negate nothing.
    r"(?:(\p{Han})[不没]\1|不得不|差不多|对不起|了不起|不好意思|怪不得|恨不得|要不|不要不要|不得了|说不定|动不动|"
    r"不[错少仅但过管禁断如然论久时止停已小]|不知不觉|没想到|没准|[特分区告级类性差离识个道]别|别[人的墅扭致])(*SKIP)(*FAIL)"
    r"|[不没别]|无法|并非|从未|毫无"
)

_LAST_ARTICLE = regex.compile(r"(?r)\b([Aa])n? $")
_VOWEL_SOUND = regex.compile(
    r"(?i)[aeiou](?<!(?=eu|on(?:e\b|ce)|uni(?![mn])|us[eu]|uti).)|h(?:on[eo]|our|eir)"
)
_DEGREE = regex.compile(
    r"(?i)\b(?:so|very|really|too|extremely|totally|super)\b|特别|非常|[很太真超极挺蛮死]|好(?=\p{Han})"
)


@cache
def _stemmer() -> Stemmer:
    return Stemmer("english")


@lru_cache(maxsize=8192)
def stems(text: str) -> tuple[str, ...]:
    """Return the stems of a text's words, less pronouns and auxiliaries. Each Han character is a word."""
    words = _WORD.findall(_CONTRACTION.sub(lambda m: " not" if m[0][0] == "n" else "", text.lower()))
    return tuple(_stemmer().stemWords([_IRREGULAR.get(word, word) for word in words if word not in _FILLERS]))


def says_any(text: str, phrases: Iterable[str]) -> bool:
    """Tell whether a text holds one of the phrases, in any inflection."""
    haystack = f" {' '.join(stems(text))} "
    return any(f" {' '.join(needle)} " in haystack for needle in map(stems, phrases) if needle)


def shares_a_root(text: str, phrase: str) -> bool:
    """Tell whether a text holds the start of a phrase's longest word: a stemmer for any language."""
    longest = max(_WORD.findall(phrase.lower()), key=len, default="")
    return longest[: max(4, len(longest) // 2)] in text.lower()


def with_fitting_article(before: str, following: str) -> str:
    """Make an "a" or "an" that ends a text suit the English words that will follow it."""
    return _LAST_ARTICLE.sub(r"\1n " if _VOWEL_SOUND.match(following) else r"\1 ", before)


def degree_words(text: str) -> int:
    """Count the common intensifiers of a Chinese or English text."""
    return len(_DEGREE.findall(text))


def is_negated(text: str, language: str) -> bool:
    """Tell whether a Chinese or English text negates anything."""
    return bool((_CHINESE_NEGATION if language == "zh" else _ENGLISH_NEGATION).search(text))


def negation_gap(chinese: str, english: str) -> int:
    """Count the negations that one text has over the other. A word like "speechless" may count or not."""
    wanted, found = len(_CHINESE_NEGATION.findall(chinese)), _ENGLISH_NEGATION.findall(english)
    return max(0, found.count("") - wanted, wanted - len(found))


@lru_cache(maxsize=4096)
def phrase_pattern(phrase: str) -> regex.Pattern[str]:
    """Return a pattern for a phrase as whole words, in any case."""
    return regex.compile(rf"(?i)(?<![\p{{Latin}}\d-]){regex.escape(phrase)}(?![\p{{Latin}}\d-])")
