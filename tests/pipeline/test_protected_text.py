"""Protected spans come through once each and in place, whatever the model does."""

import random
import re
from collections import Counter

import pytest

from emotrans import Translator

ENGINES = {
    "copies": lambda stand_ins: f"Some words {' and '.join(stand_ins)} here.",
    "drops": lambda stand_ins: "Some words here.",
    "doubles": lambda stand_ins: f"Some words {' '.join(stand_ins * 2)} here.",
    "garbles": lambda stand_ins: (
        f"Some words {' '.join(name.lower().replace('x', 'x ') for name in stand_ins)}."
    ),
    "invents": lambda stand_ins: "Some X9 words here.",
    "is silent": lambda stand_ins: "",
}
ITEMS = [
    "😊",
    "[泪]",
    "(T_T)",
    "@ann ",
    "#话题#",
    "https://example.com/a ",
    "%1$s",
    "{name}",
    "${x}",
    "[X6X]",
    "<hr2/>",
]


@pytest.mark.parametrize("engine", ENGINES)
def test_random_posts_keep_every_span_in_order_and_leak_no_stand_in(engine):
    generator = random.Random(3)
    words = ["今天下雨", "我们", "去了学校", "，", "。", "！", " "]
    texts = ["".join(generator.choices(ITEMS + words * 3, k=generator.randint(1, 12))) for _ in range(150)]
    translator = Translator(
        "zh",
        model=lambda sentences: [ENGINES[engine](re.findall(r"X\d+", text)) for text in sentences],
        plain=True,
    )
    any_item = re.compile("|".join(re.escape(item.strip()) for item in ITEMS))
    for result in translator.translate_many(texts):
        wanted, given = any_item.findall(result.source), any_item.findall(result.text)
        assert Counter(given) == Counter(wanted), result
        assert [item for item in given if item != "<hr2/>"] == [
            item for item in wanted if item != "<hr2/>"
        ], result
        assert not re.search(r"(?i)x ?\d", any_item.sub("", result.text)), result


@pytest.mark.parametrize(
    "text", [" \n\n\u3000\n--\n…\n", "12\n13\n14\n2031", "", "♪ ♪", "😊 https://example.com %s"]
)
@pytest.mark.parametrize("source", ["de", "zh", "auto"])
def test_lines_with_nothing_to_translate_never_reach_the_model(scripted, text, source):
    translator, engine = scripted({}, source)
    assert (translator.translate(text).text, engine.asked) == (text, [])


@pytest.mark.parametrize(
    ("source", "answers", "expected"),
    [
        (
            "真棒！😊下次还来。",
            {"真棒！": "Great!", "下次还来。": "I'll be back."},
            "Great! 😊 I'll be back.",
        ),
        (
            "#加班# @某某 又要加班[泪][泪]",
            {"又要加班": "Overtime again."},
            "#加班# @某某 Overtime again. [泪][泪]",
        ),
        ("我很难过。", {"我很难过。": "I am sad。"}, "I am sad."),
        (
            "他说：“好！走吧。”",
            {"他说": "He said.", "好！": "Fine!", "走吧。": "Go."},
            'He said: "Fine! Go."',
        ),
        ("【通知】明天放假", {"通知": "Notice", "明天放假": "No work tomorrow"}, "[Notice] No work tomorrow"),
        ("谢谢你🙏。", {"谢谢你": "Thank you."}, "Thank you 🙏."),
        ("我和@小王 去了", {"我和X1 去了": "X1 and I went"}, "@小王 and I went"),
        ("好的\r\n走吧\r\n", {"好的": "Fine", "走吧": "Go"}, "Fine\r\nGo\r\n"),
    ],
)
def test_what_is_kept_stands_in_the_right_place(scripted, source, answers, expected):
    assert scripted(answers, plain=True)[0].translate(source).text == expected


def test_tags_land_on_the_matching_words_when_the_order_changes(scripted):
    answers = {
        "我非常喜欢这本书。": "I like this book very much.",
        "非常": "Very much",
        "这本书": "This book",
    }
    result = scripted(answers, plain=True)[0].translate('我<em><b>非常</b></em>喜欢<a href="x">这本书</a>。')
    assert result.text == 'I like <a href="x">this book</a> <em><b>very much</b></em>.'


def test_random_markup_stays_well_formed():
    generator = random.Random(5)

    def markup(depth):
        parts = generator.choices(
            ["天气", "很好", "。", "，", "😊", "<x/>", None, None], k=generator.randint(0, 5)
        )
        names = (generator.choice("abc") for _ in parts)
        return "".join(
            part or (f"<{name}>{markup(depth - 1)}</{name}>" if depth else "")
            for part, name in zip(parts, names, strict=True)
        )

    translator = Translator(
        "zh", model=lambda sentences: ["Fine weather today." for _ in sentences], plain=True
    )
    for result in translator.translate_many([markup(3) for _ in range(400)]):
        tags = re.findall(r"<[^>]+>", result.text)
        assert Counter(tags) == Counter(re.findall(r"<[^>]+>", result.source)), result
        nest = "".join(tags).replace("<x/>", "")
        while (smaller := re.sub(r"<(\w)></\1>", "", nest)) != nest:
            nest = smaller
        assert nest == "", result


@pytest.mark.parametrize(
    ("target", "expected"), [("zh-TW", "我真的很愛這首歌。"), ("zh_Hans", "我真的很爱这首歌。")]
)
def test_the_target_code_chooses_the_script(scripted, target, expected):
    translator, _ = scripted({"I really love this song.": "我真的很爱这首歌."}, "en", target)
    assert translator.translate("I really love this song.").text == expected
