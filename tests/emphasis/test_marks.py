import pytest

from emotrans.emphasis.marks import carry_marks


@pytest.mark.parametrize(
    ("ending", "draft", "expected"),
    [
        ("！！！", "It is awful.", "It is awful!!!"),
        ("？！", "Really?", "Really?!"),
        ("……", "I am tired.", "I am tired..."),
        ("。。。", "I am tired", "I am tired..."),
        ("！", "Why me?", "Why me?!"),
        ("。", "It starts at nine!", "It starts at nine."),
        ("。", "Is it true?", "Is it true?"),
        ("。", "He is smug", "He is smug."),
        ("", "So good!", "So good!"),
        ("！", 'He called it "fine."', 'He called it "fine"!'),
        ("！", 'He called it "fine".', 'He called it "fine"!'),
    ],
)
def test_a_translation_ends_as_its_source_does(ending, draft, expected):
    text, edits = carry_marks("为什么", ending, draft, unspaced=False)
    assert text == expected
    assert len(edits) == (text != draft)


def test_a_question_that_the_source_does_not_ask_is_dropped():
    assert carry_marks("太差了", "！", "Too bad?", unspaced=False)[0] == "Too bad!"


def test_chinese_gets_full_width_marks():
    assert carry_marks("Really", "?!", "真的吗？", unspaced=True)[0] == "真的吗？！"
    assert carry_marks("Fine", "...", "好吧。", unspaced=True)[0] == "好吧……"
