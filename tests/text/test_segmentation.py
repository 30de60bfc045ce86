import random
from itertools import pairwise

import pytest

from emotrans.text.clauses import width
from emotrans.text.protection import blanked, find_protected
from emotrans.text.segments import segment_text, stand_ins


def segments(text, language="zh", limit=22):
    return segment_text(text, find_protected(text), language, limit)


def pieces(text, language="zh", limit=22):
    return [text[segment.start : segment.end] for segment in segments(text, language, limit)]


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("真棒！😊下次还来。", "zh", ["真棒！", "下次还来。"]),
        ("Dr. Moss was furious. She paid $4.50!", "en", ["Dr. Moss was furious.", "She paid $4.50!"]),
        ("We got the keys. 🥳 It is big.", "en", ["We got the keys.", "It is big."]),
        ("#周末加班# @某某同学 又要加班[泪] https://example.com/a", "zh", ["又要加班"]),
        ("他说：“好！走吧。”然后走了……是吗", "zh", ["他说：", "好！", "走吧。", "然后走了……", "是吗"]),
        ("@bob is rude", "en", ["@bob is rude"]),
        ("<b>Never</b> again", "en", ["<b>Never</b> again"]),
        ("<b><i>Never</i></b> again", "en", ["<b><i>Never</i></b> again"]),
        ("<i>Never again</i>", "en", ["Never again"]),
        ("第一行<br />第二行", "zh", ["第一行", "第二行"]),
        (" \n\u3000--…12 13 😊 %s", "de", []),
    ],
)
def test_where_texts_are_cut(text, language, expected):
    assert pieces(text, language) == expected


def test_a_long_sentence_is_cut_at_commas_and_a_short_one_is_not():
    clause = "今天的天气实在是非常不错"
    assert pieces(f"{clause}，{clause}，{clause}。") == [f"{clause}，", f"{clause}，", f"{clause}。"]
    assert len(pieces(f"{clause}，{clause}。", limit=60)) == 1


def test_no_cut_falls_inside_a_negations_reach():
    cut = pieces("说句实在话我真的一点也不觉得，他们家做的这道菜有大家说的那么好吃。", limit=16)
    assert any("不觉得，他们" in piece for piece in cut)


def test_traditional_text_reaches_the_model_as_simplified():
    assert [segment.text for segment in segments("妳看著這間髒飯店")] == ["你看着这间脏饭店"]


@pytest.mark.parametrize(
    ("text", "shouted"),
    [("I AM SO SICK OF THIS", True), ("这个APP真的太难用了", False), ("NASA", False), ("OK", False)],
)
def test_shouting_needs_capitals_throughout(text, shouted):
    assert segments(text, "en")[0].shouted is shouted


@pytest.mark.parametrize("language", ["zh", "en"])
def test_random_texts_lose_no_letter_and_cut_no_protected_span(language):
    generator = random.Random(7)
    parts = [
        *'我你不很好了，。！？…“”（）【】 \n"(-.~',
        "今天天气真的很好",
        "so very long ",
        "Word",
        "😊",
        "[泪]",
        "@ann ",
        "%s",
        "<b>",
        "</b>",
        "<br>",
        "https://example.com/a ",
        "12",
        "1234567",
        "#话题#",
        "(T_T)",
        "X1",
        "x 2",
        "\x00",
        "İ",
    ]
    for _ in range(1500):
        text = "".join(generator.choices(parts, k=generator.randint(0, 30)))
        spans, cut = find_protected(text), segments(text, language)
        edges = [0, *(edge for segment in cut for edge in (segment.start, segment.end)), len(text)]
        assert all(left <= right for left, right in pairwise(edges)), text
        assert not any(span.start < edge < span.end for span in spans for edge in edges), text
        visible = blanked(text, spans)
        left_out = "".join(visible[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        assert not any(character.isalpha() for character in left_out), text
        assert all(stand_ins(s.text) == list(range(1, len(s.kept) + 1)) for s in cut), text


@pytest.mark.parametrize("text", ["天地玄黄" * 500, "word " * 2000, "a" * 5000, "不" * 2 + "我不去" * 700])
def test_text_without_punctuation_is_cut_to_size_and_kept_whole(text):
    cut = pieces(text)
    assert "".join(cut).replace(" ", "") == text.replace(" ", "")
    assert max(map(width, cut)) <= 45
