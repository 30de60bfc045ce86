import pytest

from emotrans import LanguageError, detect_language
from emotrans.text.language import normalize_code


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("快速办理登记、变更和注销手续，费用公开透明。", "zh"),
        ("明天meeting改到3点,,,ok??~~", "zh"),
        ("好 https://example.com/some/long/english/path @someone", "zh"),
        ("今日はとても嬉しいです", "ja"),
        ("오늘 정말 기뻐요", "ko"),
        ("Thanks", "en"),
        ("Terrible!", "en"),
        ("Guten Morgen", "de"),
        ("I AM SO SICK OF THIS PRINTER", "en"),
        ("The word 你好 means hello in the north of China", "en"),
        ("¡Qué alegría verte!", "es"),
        ("Ich bin so müde, was soll ich tun?", "de"),
        ("12 😊 …", None),
    ],
)
def test_detection(text, language):
    assert detect_language(text) == language


def test_every_spelling_of_a_chinese_script_is_understood():
    assert {normalize_code(code) for code in ("zt", "zh-Hant", "zh_Hant", "ZH-tw")} == {"zh-Hant"}
    assert {normalize_code(code) for code in ("zh", "zh-Hans", "zh_Hans", "zh-CN", "zho", "zh-Hans-HK")} == {
        "zh"
    }


def test_a_name_is_not_a_code():
    with pytest.raises(LanguageError, match="not a language code"):
        normalize_code("Chinese")
