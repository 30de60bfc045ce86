import random
from itertools import pairwise

import pytest

from emotrans.classifiers.passages import LONGEST_PASSAGE, encode
from emotrans.text.words import Dictionary, split_words

DICTIONARY = Dictionary(["研究", "生命", "服务", "研究生", "起源", "命"])
BITS = [
    "服務",
    "好",
    "。",
    "！！",
    " ",
    "\n",
    "don't",
    "Ｗow",
    "😭",
    "👍🏽",
    "[泪]",
    "3.5",
    "ﬁ",
    "\u200b",
    "，",
    "é",
]


def forms(text):
    return [word.form for word in split_words(text, DICTIONARY)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("研究生命起源", ["研究", "生命", "起源"]),
        ("服務好[淚]", ["服务", "好", "[泪]"]),
        ("I DON’T, sooooo 12.5!!!!", ["i", "don't", ",", "soo", "0", "!!"]),
        ("@小明 好 https://t.cn/a?b=1 <b>{name}</b> @bob好。", ["好", "好", "。"]),
        ("@小明服务研究生命", ["@", "小", "明", "服务", "研究", "生命"]),
        ("👍🏽❤️:(", ["👍", "❤", ":("]),
        (" \t\u200b", []),
    ],
)
def test_forms(text, expected):
    assert forms(text) == expected


@pytest.mark.parametrize("seed", range(20))
def test_words_cover_the_text_once_and_passages_hold_them_all(bench, seed):
    chooser = random.Random(seed)
    text = "".join(chooser.choices(BITS, k=chooser.choice([1, 10, 900])))
    words = split_words(text, DICTIONARY)
    assert all(first.end <= second.start for first, second in pairwise(words))
    covered = "".join(text[word.start : word.end] for word in words)
    assert covered.replace("\u200b", "").replace(" ", "") == text.replace("\u200b", "").replace(" ", "")
    passages = encode(text, words, bench.vocabulary, by_sentence=True)
    assert [word for passage in passages for word in passage.words] == words
    for passage in passages:
        assert passage.bounds[-1] == len(passage.rows) <= LONGEST_PASSAGE
        assert all(0 < end - start <= 48 for start, end in pairwise(passage.bounds))
