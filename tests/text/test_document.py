import pytest

from emotrans.text.document import Document
from emotrans.text.language import is_written_in_target
from emotrans.text.protection import find_protected
from emotrans.text.segments import segment_text


def rebuilt(text):
    """Put "Go." in place of each segment that needs a model."""
    spans = find_protected(text)
    segments = segment_text(text, spans, "zh", 22)
    translations = ["" if is_written_in_target(one.text, "zh", "en") else "Go." for one in segments]
    return Document(text, "zh", spans, segments).rebuilt(translations, "en", {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("走吧。I love you so much!", "Go. I love you so much!"),
        ("Don’t worry, be happy！！走吧。", "Don’t worry, be happy!! Go."),
        ("Nothing is impossible。走吧。", "Nothing is impossible. Go."),
        ("走吧。TMD！", "Go. Go."),
    ],
)
def test_an_english_sentence_in_a_chinese_text_passes_through(text, expected):
    assert rebuilt(text) == expected
