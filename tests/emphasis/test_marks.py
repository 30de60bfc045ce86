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
        ("", "So good!", "So good!"),
        ("！", 'He called it "fine."', 'He called it "fine"!'),
        ("！", 'He called it "fine".', 'He called it "fine"!'),
    ],
)
def test_a_translation_ends_as_its_source_does(ending, draft, expected):
    text, edits = carry_marks(ending, draft, unspaced=False)
    assert text == expected
    assert len(edits) == (text != draft)


def test_chinese_gets_full_width_marks():
    assert carry_marks("?!", "真的吗？", unspaced=True)[0] == "真的吗？！"
    assert carry_marks("...", "好吧。", unspaced=True)[0] == "好吧……"
