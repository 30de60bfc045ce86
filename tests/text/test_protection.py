import random

import pytest

from emotrans.text.protection import _pattern, find_protected

PROTECTED = [
    "😊",
    "👍🏽",
    "👨‍👩‍👧",
    "❤️",
    "🇨🇳",
    "1️⃣",
    "♪",
    "(T_T)",
    "╮(╯▽╰)╭",
    "(´-ωก`)",
    "¯\\_(ツ)_/¯",
    "^_^",
    "ಥ_ಥ",
    "QAQ",
    "orz",
    ":)",
    "[泪]",
    "[笑cry]",
    "[doge]",
    "@某某同学",
    "@bob_1",
    "#周末加班#",
    "#blessed",
    "https://example.com/a?b=1&c=(2)",
    "www.example.org",
    "ann@example.com",
    "<b>",
    '<a href="/x?a=1">',
    "<br />",
    "{\\an8}",
    "13800138000",
    "2023-01-05",
    "￥1,299.50",
    "₹100",
    "−5",
    "≥18",
    "%s",
    "%1$s",
    "%2$d",
    "%(name)s",
    "%.2f",
    "{name}",
    "{0}",
    "{}",
    "{{ user }}",
    "${x}",
    "[X17X]",
    "&amp;",
    "</s>",
    "<unk>",
    ">>fra<<",
    "X1",
]


def found(text):
    return [text[span.start : span.end] for span in find_protected(text)]


@pytest.mark.parametrize("item", PROTECTED)
@pytest.mark.parametrize("frame", ["真的 {} 很好。", "It is {} today."])
def test_each_kind_is_found_whole(item, frame):
    assert "".join(found(frame.format(item))) == item


@pytest.mark.parametrize(
    "text",
    [
        "100% sure, 50% off",
        "It was 9:30 (I think).",
        "a < b and c > d",
        "他（我的朋友）来了",
        "花了3.5元，涨了20%的价",
        "Dr. Moss paid $4.50",
        "Room #4",
        "[laughs] Fine",
        "今天30℃",
        "有10000万人",
        "花了￥300万",
    ],
)
def test_ordinary_text_is_left_to_the_model(text):
    assert found(text) == []


def test_a_link_ends_before_chinese_and_before_a_full_stop():
    assert found("看http://t.cn/abc太好了") == ["http://t.cn/abc"]
    assert found("See https://example.com/x.") == ["https://example.com/x"]


def test_a_mention_does_not_swallow_the_sentence_glued_to_it():
    assert found("@饼仙我到底是做错了什么事情啊，真是的") == ["@饼仙"]


def test_the_shortcut_for_ordinary_lines_misses_nothing():
    generator = random.Random(1)
    parts = [
        *"好的 aoOxXTQDz.,!？",
        "orz",
        "XD",
        "TAT",
        "QAQ",
        "QwQ",
        "QVQ",
        "OTZ",
        "Orz",
        "www.a",
        "a.com",
        "T.T",
        "x1",
    ]
    for _ in range(5000):
        text = "".join(generator.choices(parts, k=generator.randint(1, 6)))
        assert found(text) == [match[0] for match in _pattern().finditer(text)], text
