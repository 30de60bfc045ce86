import pytest

from emotrans import InputError, LanguageError
from emotrans.eval import evaluate

CHINESE, ENGLISH = ["我很开心。", "太差了！"], ["I am happy.", "This is terrible!"]
GERMAN = ["Ich bin heute sehr glücklich und zufrieden, weil die Sonne endlich wieder scheint."] * 2


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (([], {"a": []}), {}, "the source is empty"),
        ((CHINESE, {"a": ["", " "]}), {}, "system a is empty"),
        ((CHINESE, {}), {}, "no system"),
        ((CHINESE, {"a": ENGLISH[:1]}), {}, "system a has 1 lines? and the source has 2"),
        ((CHINESE, {"a": ENGLISH}, [ENGLISH * 2]), {}, "the source has 2 lines and reference 1 has 4"),
        ((CHINESE, {"a": ENGLISH}, ENGLISH), {}, "reference 1 is one string"),
        ((CHINESE, {"a": ENGLISH}), {"labels": ["joy", "3"]}, "line 2 .* '3' is not an emotion"),
        ((CHINESE, {"a": ["word " * 3000, "a"]}), {}, "segment 1 of system a is over 10,000 characters"),
        ((CHINESE, {"a": ENGLISH}), {"judge_labels": ["a"]}, "name one with --judge"),
    ],
)
def test_unusable_texts_are_refused_by_name(arguments, options, message):
    with pytest.raises(InputError, match=message):
        evaluate(*arguments, **options)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (
            (ENGLISH, {"a": CHINESE}),
            {"source": "zh"},
            "the source seems to be in language en, but --from says zh",
        ),
        (
            (CHINESE, {"a": ENGLISH}),
            {"target": "zh"},
            "system a seems to be in language en, but --to says zh",
        ),
        (
            (CHINESE, {"a": GERMAN}, [ENGLISH]),
            {},
            "system a seems to be in language de, but reference 1 is in en",
        ),
        ((CHINESE, {"a": CHINESE}), {}, "both seem to be in language zh"),
        ((["123"], {"a": ["123"]}), {}, "no words"),
    ],
)
def test_a_wrong_language_is_refused_by_name(arguments, options, message):
    with pytest.raises(LanguageError, match=message):
        evaluate(*arguments, **options)


def test_a_few_words_do_not_make_a_language():
    assert evaluate(["太棒了"], {"a": ["Bravo, fantastico"]}, [["This is great"]]).target == "en"


def test_blank_lines_at_the_end_change_nothing():
    clean = evaluate(CHINESE, {"a": ENGLISH}, [ENGLISH])
    assert evaluate([*CHINESE, ""], {"a": iter(ENGLISH)}, [[*ENGLISH, "", " "]]).to_dict() == clean.to_dict()
