"""Each way in which an engine fails: a retry cures it, or a flag names it."""

import pytest

from emotrans.translators.guards import find_faults

FAULTS = [
    ("empty", "我今天去了学校。", "", "I went to school today."),
    ("loop", "慢慢靠近", "Slowly, slowly, slowly, slowly closer", "Come closer slowly"),
    (
        "cut-off",
        "我今天早上坐地铁去学校看望我的老师。",
        "I went.",
        "I took the subway to see my teacher at school this morning.",
    ),
    ("copied-source", "我今天去了学校。", "我今天去了 school.", "I went to school today."),
    ("number-changed", "一共358元。", "It is 385 yuan.", "It is 358 yuan."),
    ("number-changed", "会议改到3点。", "The meeting has moved.", "The meeting has moved to 3."),
    ("invented-aside", "我今天去了学校。", "I went to school today. (Laughter)", "I went to school today."),
    ("too-long", "是的", "Yes, and we will all meet them at the station later on", "Yes"),
]


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize(("flag", "source", "bad", "good"), FAULTS)
def test_a_retry_replaces_the_faulty_output(scripted, flag, source, bad, good, plain):
    translator, _ = scripted({source: [bad, good]}, plain=plain)
    result = translator.translate(source)
    assert result.text == good
    assert flag not in result.flags


@pytest.mark.parametrize(("flag", "source", "bad", "good"), FAULTS[1:])
def test_an_output_that_stays_faulty_is_flagged(scripted, flag, source, bad, good):
    translator, _ = scripted({source: bad}, plain=True)
    assert flag in translator.translate(source).flags


def test_what_cannot_be_translated_is_kept_and_flagged(scripted):
    result = scripted({}, plain=True)[0].translate("我今天去了学校")
    assert (result.text, result.flags) == ("我今天去了学校", ("untranslated",))


def test_a_loop_and_a_stage_direction_are_never_printed(scripted):
    translator, _ = scripted(
        {"Thanks": "谢谢 谢谢", "Picture a helper.": "想象一个助手。(笑声)"}, "en", "zh", plain=True
    )
    assert translator.translate("Thanks").text == "谢谢"
    assert translator.translate("Picture a helper.").text == "想象一个助手。"


def test_a_copy_in_the_same_script_is_never_chosen(scripted):
    source = "Hundreds of widows wait along the quay."
    translator, _ = scripted({source: [source, "Cientos de viudas esperan en el muelle."]}, "en", "es")
    assert translator.translate(source).text == "Cientos de viudas esperan en el muelle."


def test_a_changed_number_is_forced_through_a_stand_in(scripted):
    translator, _ = scripted({"一共358元。": "It is 85 yuan.", "一共X1元。": "It is X1 yuan."}, plain=True)
    result = translator.translate("一共358元。")
    assert (result.text, result.flags) == ("It is 358 yuan.", ())


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("我有3个孩子。", "I have three kids."),
        ("他有5万元。", "He has 50,000 yuan."),
        ("花了1200元。", "It cost 1,200 yuan."),
    ],
)
def test_a_number_in_another_form_is_no_fault(scripted, source, output):
    assert scripted({source: output}, plain=True)[0].translate(source).flags == ()


def test_text_already_in_the_target_language_passes_through(scripted):
    translator, engine = scripted({}, "de", "en")
    text = "I couldn't be happier, and I'm not joking."
    result = translator.translate(text)
    assert (result.text, result.flags, engine.asked) == (text, ("already-in-target",), [])


@pytest.mark.parametrize(
    ("source", "output", "changed"),
    [
        ("会议改到3点。", "The meeting is at 3:000.", True),
        ("会议改到3点。", "The meeting is at 3:45.", True),
        ("我们3点一起走。", "Let's leave together at 3:45.", True),
        ("3点到，等了半天。", "I came at 3:30 and waited for ages.", True),
        ("苹果3块一个。", "Apples are 3.10 yuan each.", True),
        ("会议改到3点一刻。", "The meeting is at 3:15.", False),
        ("会议改到3点四十。", "The meeting is at 3:40.", False),
        ("等了3个半小时。", "I waited 3.5 hours.", False),
        ("苹果3块五。", "Apples are 3.50 yuan.", False),
        ("门票是3元。", "A ticket costs 3,000 yuan.", True),
        ("门票是25元。", "A ticket costs 25.5 yuan.", True),
        ("会议改到3点。", "The meeting is at 3:00.", False),
        ("会议改到3点半。", "The meeting is at 3:30.", False),
        ("会议改到3点5分。", "The meeting is at 3:05.", False),
        ("门票是25元。", "A ticket costs 25.00 yuan.", False),
        ("门票是3000元。", "A ticket costs 3,000 yuan.", False),
        ("3个人花了3千。", "3 people spent 3,000.", False),
    ],
)
def test_a_number_with_digits_added_is_another_number(source, output, changed):
    assert ("number-changed" in find_faults(source, output, "en")) == changed
