import pytest

from emotrans import Checker


@pytest.mark.parametrize(
    ("source", "good", "bad"),
    [
        (
            "这家店的服务太差了！",
            "The service at this shop is terrible!",
            "The service at this shop is great!",
        ),
        ("我不喜欢这部电影。", "I don't like this movie.", "I like this movie."),
        ("我非常伤心。", "I am very sad.", "I am here."),
        ("尼玛，电脑又坏了", "Damn it, the computer broke again", "Nima, the computer broke again"),
        ("I hate this hotel.", "我讨厌这家酒店。", "我喜欢这家酒店。"),
    ],
)
def test_damage_raises_the_risk_and_gets_a_span(source, good, bad):
    sound, damaged = Checker().check_many([(source, good), (source, bad)])
    assert sound.risk < 0.5 <= damaged.risk
    assert damaged.faults
    assert all(source[fault.start : fault.end] == fault.text and fault.reason for fault in damaged.faults)


def test_spans_point_into_traditional_text():
    [fault] = Checker().check("😤 嚇死寶寶了", "😤 It scared the baby to death").faults
    assert (fault.text, fault.start) == ("嚇死寶寶了", 2)


@pytest.mark.parametrize(
    ("source", "given", "fixed"),
    [
        ("尼玛，电脑又坏了", "Nima, the computer broke again", "Damn it, the computer broke again"),
        ("又迟到，我也是醉了", "Late again, I'm also drunk.", "Late again, I'm speechless."),
        ("我喝了酒，我也是醉了", "I had wine, I'm also drunk.", "I had wine, I'm also drunk."),
        ("火大！电脑又坏了", "Huo Da! The computer broke again", "Furious! The computer broke again"),
        (
            "等了3天，靠，还没到",
            "Waited 3 days, relying on, not here yet",
            "Waited 3 days, shit, not here yet",
        ),
        ("火大，电脑坏了", "Huo Da computer is broken", "Huo Da computer is broken"),
        ("火大！电脑又坏了", "Maddening! The computer broke again", "Maddening! The computer broke again"),
        ("看 https://a.com/fuck 吧", "See https://a.com/fuck", "See https://a.com/fuck"),
    ],
)
def test_fix_replaces_only_known_mistranslations(source, given, fixed):
    result = Checker(fix=True).check(source, given)
    assert (result.text, len(result.edits)) == (fixed, given != fixed)
    assert Checker().check(source, given).text == given


@pytest.mark.parametrize(
    ("translation", "flag"),
    [
        ("", "empty"),
        ("Sie haben 358 Fotos verloren! 😭", "protected-lost"),
        ("%s, Sie haben 358 Fotos verloren!", "emoji-lost"),
        ("%s, Sie haben 385 Fotos verloren! 😭", "number-changed"),
        ("%s, Sie haben 358 Fotos verloren. 😭", "exclamation-lost"),
    ],
)
def test_other_pairs_get_structural_checks_and_say_so(translation, flag):
    notices = []
    result = Checker("en", "de", notify=notices.append).check("%s, you lost 358 photos! 😭", translation)
    assert flag in result.flags
    assert result.risk is None
    assert ["structural checks only" in notice for notice in notices] == [True]


def test_a_missing_or_copied_translation_is_risky_and_a_blank_line_is_not():
    pairs = [("我很难过。", ""), ("我很难过。", "我很难过。"), ("", "")]
    assert [result.risk >= 0.8 for result in Checker().check_many(pairs)] == [True, True, False]
