"""Checks for the ways in which any engine's output goes wrong."""

import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import pairwise

import regex

from emotrans.text.clauses import width
from emotrans.text.language import HAN, is_unspaced
from emotrans.text.segments import STAND_IN, stand_ins

# How bad each flag is, for choosing the least bad of several faulty candidates.
SEVERITY = {
    "empty": 100.0,
    "stand-in-lost": 50.0,
    "copied-source": 8.0,
    "loop": 4.0,
    "cut-off": 3.0,
    "too-long": 2.5,
    "number-changed": 2.0,
    "invented-aside": 1.0,
}
NUMBER = regex.compile(r"(?<![A-Za-z\d]|\d[.,:])\d++(?:[.,:]\d++)*+(?!\s?[万亿千百月折wWkK])")
ASIDE = regex.compile(r"\s*(?:[(（\[【][^()（）\[\]【】]{1,30}[)）\]】]|\{\\[^{}]*\}|♪)")
_BRACKET = regex.compile(r"[(（\[【《{♪]")
_TOKEN = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\p{L}\p{N}'--[\p{Han}\p{Hiragana}\p{Katakana}]]+", regex.V1
)
_SPELLED_OUT = 20  # numbers up to here are often, and rightly, written as words
_SMALL_NUMBER_WORD = regex.compile(
    r"(?i)\b(?:an?|one|once|first|single|two|twice|second|both|couple|double|three|third|four|five|fifth|six|seven"
    r"|eight|nine|ninth|ten|eleven|twel|dozen|noon|midnight|thirteen|fifteen|twent)(?:(?<!\ban?)|\b)"
)
_NUMBER_WORD = regex.compile(
    r"(?i)[零〇一二两三四五六七八九十百千万亿半]|\b(?:(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ie)|hundred|"
    r"thousand|million|billion|half|quarter)"
)
# Words that add minutes or decimals to digits: 3点半, 3点一刻 and 3块五, but not 3点一起.
_SPELLED_PART = regex.compile(
    r"(?i)\d\s?(?:(?:小时|\p{Han})半|[点时]过?(?:[一三]刻|[零十]|[一二两三四五六七八九][十分])|[块元米][二三四五六七八九])"
    r"|\b(?:half|quarter)|\d (?:ten|fifteen|twenty|thirty|forty|fifty)\b"
)


def find_faults(source: str, output: str, target: str, *, finished: bool = True) -> tuple[str, ...]:
    """Return the flags that an output earns. Both texts still hold their stand-ins."""
    if not any(character.isalnum() for character in output):
        return ("empty",)
    source_words, said, most_repetition = _source_facts(source)
    output_words, heard = _TOKEN.findall(output.lower()), width(output)
    checks = {
        "stand-in-lost": stand_ins(source) != stand_ins(output),
        "copied-source": _is_copy(source, output, source_words, output_words, target),
        "loop": _repetition(output_words) > most_repetition,
        "cut-off": not finished or (said > 9 and heard < said * 0.4),
        "too-long": heard > said * 2.2 + 3,
        "number-changed": _numbers_differ(STAND_IN.sub(" ", source), STAND_IN.sub(" ", output), target),
        "invented-aside": bool(ASIDE.search(output)) and not _BRACKET.search(source),
    }
    return tuple(flag for flag, failed in checks.items() if failed)


def severity(flags: tuple[str, ...]) -> float:
    """Return how bad a set of flags is; 0 for none."""
    return sum(SEVERITY.get(flag, 0.0) for flag in flags)


def without_loops(output: str) -> str:
    """Keep one copy of each phrase that an output says over and over."""
    return regex.sub(
        r"(?i)(\b\w[^\n]{1,60}?|\p{Han}{2,12}?)(?:[\s,.!?，。！？]*\1(?!\p{Latin}))+", r"\1", output
    )


@lru_cache(maxsize=1)
def _source_facts(source: str) -> tuple[list[str], float, int]:
    """Return a source's words, its width and the repetition that it excuses: once for all its candidates."""
    words = _TOKEN.findall(source.lower())
    return words, width(source), _repetition(words) + _repeats_allowed(source)


def _is_copy(source: str, output: str, source_words: list[str], output_words: list[str], target: str) -> bool:
    if not is_unspaced(target) and HAN.search(source):
        return bool(HAN.search(output))
    # Names and short cries are the same in many languages; ordinary words are not.
    ordinary = [word for word in _TOKEN.findall(source) if word.islower()]
    if len(ordinary) < 2 or len(source_words) < 3:
        return False
    copied = set(output_words)
    return sum(word in copied for word in ordinary) >= 0.75 * len(ordinary)


def _repetition(words: list[str]) -> int:
    """Return how often the most repeated thing comes back: a word in a row, or a phrase anywhere."""
    if len(words) == len(set(words)):
        return 0
    half = len(words) // 2
    doubled = 2 if len(words) >= 4 and words[:half] == words[half:] else 0
    run = longest = 0
    for previous, word in pairwise(words):
        run = run + 1 if word == previous else 0
        longest = max(longest, run)
    phrases = Counter(zip(words, words[1:], words[2:], strict=False))
    pairs = Counter(pairwise(words))
    dense_pairs = max(pairs.values()) - 1 if max(pairs.values()) * 4 > len(words) else 0
    return max(doubled, longest, dense_pairs, max(phrases.values(), default=1) - 1)


def _repeats_allowed(source: str) -> int:
    """Parallel clauses rightly repeat a phrase, in words that the source need not repeat."""
    return 1 if sum(map(source.count, ",，、;；")) < 2 else 2


def _numbers_differ(source: str, output: str, target: str) -> bool:
    source = unicodedata.normalize("NFKC", source)
    wanted = NUMBER.findall(source)
    if not wanted:
        return False
    output = unicodedata.normalize("NFKC", output)
    known = _digit_runs(source)
    given = _numbers_given(output, known, source_spells=bool(_SPELLED_PART.search(source)))
    missing = [digits for digits in map(_digits, wanted) if digits not in given]
    if given and given.isdisjoint(known):
        return bool(missing)
    spelled = bool(_NUMBER_WORD.search(output))
    if target == "en" and any(missing) and not (spelled or _SMALL_NUMBER_WORD.search(output)):
        return True
    return any(len(digits) > 3 or (int(digits or 0) > _SPELLED_OUT and not spelled) for digits in missing)


def _numbers_given(output: str, known: set[str], *, source_spells: bool) -> set[str]:
    """Return the numbers that an output can be read as giving: 3:00 gives 3, but 3,000 and 3:000 do not."""
    given = _digit_runs(regex.sub(r"(?<=\d)[.,:\s](?=\d)", "", output))
    for number in regex.findall(r"\d+(?:[.,:]\d+)*", output):
        given.add(_digits(number))
        added = [part for part in regex.findall(r"\d+", number) if _digits(part) not in known]
        # Minutes and decimals may be added as zeros, or for a word such as 半.
        if all(len(part) <= 2 and (source_spells or not int(part)) for part in added):
            given |= _digit_runs(number)
    return given


def _digit_runs(text: str) -> set[str]:
    return set(map(_digits, regex.findall(r"\d+", text)))


def _digits(number: str) -> str:
    """Return the form in which numbers are compared: no separators, and no leading zeros."""
    return regex.sub(r"\D", "", number).lstrip("0")
