"""Putting pairs in the form that the pipeline gives a model, and cutting them into shorter ones."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

import regex

from emotrans.text.script import to_simplified
from emotrans.text.segments import split_ending
from emotrans.translators.training.pairs import Pair

_HAN = regex.compile(r"\p{Han}")
_TO_ASCII = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": " - ", "。": ".", "`": "'"})
_ENGLISH_FIXES = [
    (r" ([,.!?;:%)]|n't\b|'(?:s|re|ll|ve|d|m)\b)", r"\1"),
    (r"([!?])[!? ]*[!?]", r"\1"),
    (r"\.{2,}", "..."),
    (r"(?<=\p{Ll}{2})([,!?]|\.(?=\p{Lu}\p{Ll}))(?=\p{L})", r"\1 "),
    (r"\bi\b(?![.-])", "I"),
    (r"^[- .]+|[-,;: ]+$", ""),
    (r"\b(I|we|We|you|they|to|will|'ll|must) March\b(?! \d)", r"\1 march"),
]
_SENTENCE_START = regex.compile(r"(?<=^\"?|[!?] |\p{L}{3}\. )\p{Ll}(?!\p{Lu})")
_SENTENCE_ENDS = regex.compile(r"(?<=[。！？!?…])(?![。！？!?…”])"), regex.compile(r"(?<=[.!?]) (?=\p{Lu})")
_CLAUSE_ENDS = regex.compile(r"[，；]"), regex.compile(r"[,;.] ")
_INNER_WORD = regex.compile(r"(?<=[a-z,] )[A-Za-z][a-z]{2,}\b")
_LETTERS_A_CHARACTER = 3.9  # the sets' medians run from 3.7 to 4.6


def cleaned(pairs: Iterable[tuple[str, str]]) -> list[Pair]:
    """Return the distinct pairs that look like translations, tidied."""
    tidy = (_with_endings(_chinese(source), _english(target)) for source, target in pairs)
    return [pair for pair in dict.fromkeys(tidy) if _is_plausible(pair)]


def with_names_capitalised(pairs: Iterable[Pair], well_cased: Iterable[str]) -> list[Pair]:
    """Restore the capitals of the words that other texts nearly always capitalise inside a sentence."""
    counts = Counter(word for text in well_cased for word in _INNER_WORD.findall(text))

    def recase(match: regex.Match[str]) -> str:
        return match[0].title() if counts[match[0].title()] > 6 * counts[match[0]] + 1 else match[0]

    return [Pair(source, _INNER_WORD.sub(recase, target)) for source, target in pairs]


def as_sentence(words: str) -> str:
    """Return English with a capital and a closing mark."""
    return words[:1].upper() + words[1:] + ("" if words.rstrip("\"')").endswith(tuple(".!?")) else ".")


def sentences(pair: Pair) -> list[Pair]:
    """Return a pair's sentences where they line up, else the pair."""
    return _aligned(pair, _SENTENCE_ENDS, shortest=3) or [pair]


def clauses(pair: Pair) -> Iterator[Pair]:
    """Yield a pair's clauses where they line up."""
    for source, target in _aligned(pair, _CLAUSE_ENDS, shortest=4):
        yield Pair(source, target.removeprefix("and "))


def _aligned(pair: Pair, ends: Iterable[regex.Pattern[str]], shortest: int) -> list[Pair]:
    sources, targets = (
        [p for p in end.split(side) if p.strip()] for end, side in zip(ends, pair, strict=True)
    )
    if len(sources) != len(targets) or len(sources) < 2:
        return []
    parts = list(map(Pair, sources, targets))
    even = all(len(part.source) >= shortest and 0.68 < _ratio(part) / _ratio(pair) < 1.45 for part in parts)
    return parts if even else []


def _ratio(pair: Pair) -> float:
    """The English's length over what the Chinese predicts, damped for short pairs."""
    han = len(_HAN.findall(pair.source))
    return (len(pair.target) + 8) / (han * _LETTERS_A_CHARACTER + len(pair.source) - han + 8)


def _is_plausible(pair: Pair) -> bool:
    fluent = pair.target.isascii() and regex.search(r"[A-Za-z]", pair.target)
    return bool(fluent and _HAN.search(pair.source)) and 0.5 < _ratio(pair) < 1.8 and len(pair.source) <= 75


def _chinese(text: str) -> str:
    text = regex.sub(r"([,，、])[,，、]+", r"\1", to_simplified(" ".join(text.split())).lstrip("- "))
    text = regex.sub(r"(?<=\p{Han}),", "，", regex.sub(r"(\p{Han})\1{3,}", r"\1\1\1", text))
    return text.translate(str.maketrans("「」『』", "“”‘’"))


def _english(text: str) -> str:
    text = regex.sub(r"\p{M}", "", unicodedata.normalize("NFKD", text.translate(_TO_ASCII)))
    text = " ".join(text.split())
    for pattern, replacement in _ENGLISH_FIXES:
        text = regex.sub(pattern, replacement, text)
    return _SENTENCE_START.sub(lambda match: match[0].upper(), text)


def _with_endings(source: str, target: str) -> Pair:
    """Give the source one closing mark or none, and the target the same mark."""
    (source, source_end), (words, target_end) = split_ending(source), split_ending(target)
    if words.endswith(tuple("\"')")):
        return Pair(source + source_end[:1], target)
    if "?" in target_end or regex.search("[?？]", source_end):
        return Pair(source + "？" * bool(source_end), words + (target_end[-1:] or "?"))
    if regex.search("[!！]", source_end):
        return Pair(source + "！", words + "!")
    return Pair(source + "。" * bool(regex.search("[.。…]", source_end)), words + ".")
