from collections import Counter

import pytest
import regex

from emotrans.emphasis.lexicon import built_in
from emotrans.emphasis.profanity import is_profane, soften
from emotrans.emphasis.wording import is_negated, says_any
from emotrans.results import LABELS

LEXICON = built_in("zh", "en")


def test_the_lexicon_is_large_and_well_formed():
    assert len(LEXICON.entries) >= 1500
    assert [term for term, n in Counter(t for e in LEXICON.entries for t in e.terms).items() if n > 1] == []
    for entry in LEXICON.entries:
        assert entry.emotion in LABELS, entry
        assert entry.strength in (1, 2, 3), entry
        assert all(entry.renderings), entry
        assert regex.compile(entry.applies + "|" + entry.unless), entry


def test_latin_terms_match_whole_words_in_any_case():
    assert [cue.text for cue in LEXICON.find("真TMD慢")][-1].endswith("TMD")
    assert LEXICON.find("用ATM和html") == []


def test_softening_leaves_no_profanity_of_the_lexicon():
    assert [
        text for e in LEXICON.entries for text in e.profane + e.renderings if is_profane(soften(text))
    ] == []


@pytest.mark.parametrize(
    ("text", "mild"),
    [
        ("What the fuck is this?", "What on earth is this?"),
        ("Shit, a class assessment", "Darn, a class assessment"),
        ("SHUT THE FUCK UP", "SHUT UP"),
    ],
)
def test_softening_keeps_grammar_and_case(text, mild):
    assert soften(text) == mild


def test_renderings_are_found_in_any_inflection():
    assert says_any("She was breaking down.", ["break down"])
    assert says_any("I cannot stand it", ["can't stand"])
    assert not says_any("The sadle broke", ["sad"])


@pytest.mark.parametrize(
    ("text", "negated"), [("我不去", True), ("这个不错", False), ("你去不去", False), ("特别好", False)]
)
def test_set_phrases_negate_nothing(text, negated):
    assert is_negated(text, "zh") is negated
