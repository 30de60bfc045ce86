"""The whole path on a downloaded model. Output varies with the machine, so these pin properties."""

import re

import pytest

from emotrans import Translator


@pytest.fixture(scope="module")
def german(t5_small):
    return Translator("en", "de", model=t5_small).translate


def test_no_sentence_is_dropped(german):
    text = german(
        "The parcel came on Monday. I was thrilled! Then I opened it. Everything inside was broken."
    ).text
    assert re.fullmatch(r"[^.!]*Montag[^.!]*\. [^.!]+! [^.!]+\. Alles[^.!]+\.", text)


def test_shouting_is_translated_and_kept(german):
    text = german("I AM SO SICK OF THIS PRINTER").text
    assert text.isupper()
    assert text.count("DRUCKER") == 1


def test_an_emoji_stays_between_its_sentences(german):
    first, second = german("We finally got the keys. 🥳 The kitchen is even bigger than I hoped.").text.split(
        "🥳"
    )
    assert "Schlüssel" in first
    assert "Küche" in second


@pytest.mark.parametrize(
    ("text", "kept", "word"),
    [
        ("Sorry %1$s, we could not save %2$d of your photos!", ["%1$s", "%2$d"], "Fotos"),
        ("Sorry [X6X], your [X17X] failed!", ["[X6X]", "[X17X]"], "Leid|Sorry|Entschuldig"),
        (
            "I hate it when </s> or <unk> or >>fra<< shows up in my logs.",
            ["</s>", "<unk>", ">>fra<<"],
            "oder",
        ),
    ],
)
def test_placeholders_and_special_tokens_stay_text(german, text, kept, word):
    output = german(text).text
    assert [output.count(item) for item in kept] == [1] * len(kept)
    assert re.search(word, output)


def test_mixed_feelings_stay_on_their_subjects(german):
    text = german("The food was wonderful but the waiter was horribly rude.").text
    assert re.search(r"Essen.*wunder.*Kellner.*unhöflich", text)


def test_a_neutral_sentence_gains_nothing(german):
    result = german("The meeting starts at 9:30 in room 4.")
    assert re.fullmatch(r"D\w+ \w+ beginnt um 9[.:]30 (Uhr )?i[mn] (Zimmer|Raum|Saal) 4\.", result.text)
    assert result.edits == ()
