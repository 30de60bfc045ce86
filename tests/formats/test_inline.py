import pytest

from emotrans import InputError
from emotrans.formats.inline import Inline, joined


def sample():
    inline = Inline()
    inline.add("open", "(", "outer")
    inline.add_text("a <g1> ")
    inline.add("open", "[", "inner")
    inline.add_text("b")
    inline.add("close", "]", "inner")
    inline.add("close", ")", "outer")
    return inline


def test_look_alikes_become_placeholders():
    inline = sample()
    assert inline.text == "<g1>a [X2X] <g3>b</g3></g1>"
    assert joined(inline.decode("<g1><g3>B</g3> [X2X] A</g1>"), str) == "([B] <g1> A)"


@pytest.mark.parametrize(
    "broken", ["A", "<g1><g3>A</g1></g3>[X2X]", "<g1>A<g1>[X2X]<g3></g3></g1>", "</g1>A<g1>[X2X]<g3></g3>"]
)
def test_disordered_markers_still_give_every_code_once(broken):
    assert joined(sample().decode(broken), str) == "(A<g1>[])"


def test_nesting_limit():
    inline = Inline()
    with pytest.raises(InputError, match="nested"):
        for _ in range(200):
            inline.add("open", "<b>", "b")
