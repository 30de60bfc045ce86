import io

import pytest
from hypothesis import strategies as st

from emotrans import InputError
from emotrans.formats import InputFile, format_of, limits, read_rows, read_texts

POSTS = "这家店的服务太差了，再也不来了。\r\n真让人失望。\r\n"


def test_any_text_round_trips(files, for_all):
    @for_all(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff") | st.sampled_from("\r\n ")))
    def _(text):
        assert files.rewrite("a.txt", text) == text
        assert files.rewrite("a.txt", text, paragraphs=True) == text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"]
)
@pytest.mark.parametrize("repeats", [1, 9000])  # the long file is sampled
def test_encodings_give_the_same_utf8(files, encoding, repeats):
    text = (POSTS + "好😊\r\n") * repeats
    assert files.rewrite("a.txt", text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("太失望了", "gbk"),
        ("这个APP太慢", "gbk"),
        ("我們絕對不會再訂這間飯店。", "gbk"),
        ("這間飯店髒得讓人噁心", "big5"),
    ],
)
def test_short_chinese_is_read(files, text, encoding):
    assert files.texts("a.txt", text.encode(encoding)) == [text]


def test_encoding_is_found_after_a_long_ascii_start(files):
    assert files.texts("a.txt", b"plain\n" * 100_000 + "太失望了".encode("gbk"))[-1] == "太失望了"


@pytest.mark.parametrize("text", [POSTS, "Schöne Grüße für alle, die hier sind.\n"])
@pytest.mark.parametrize("repeats", [1, 50])
def test_damaged_utf8_is_not_taken_for_another_encoding(files, text, repeats):
    with pytest.raises(InputError, match="not valid utf-8"):
        files.texts("a.txt", text.encode() * repeats + b"\xe5" + text.encode())


@pytest.mark.parametrize("text", ["GIF89a is 太差", "a", "\x01\x02 é", "+AGE- ~{x~}"])
def test_odd_utf8_is_still_utf8(files, text):
    assert files.texts("a.txt", text) == [text]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("이 식당의 서비스는 정말 최악이었다.", "cp949"),
        ("この店のサービスは最悪だった。", "cp932"),
        ("Schöne Grüße für alle", "cp1252"),
        ("Le problème reste entier", "cp1252"),
        ("¿Dónde estás mañana?", "cp1252"),
        ("It’s awful", "cp1252"),
        ("Это ужасно", "cp1251"),
    ],
)
def test_other_encodings_are_refused_until_named(files, text, encoding):
    with pytest.raises(InputError, match="--encoding"):
        files.texts("a.txt", text.encode(encoding))
    assert files.texts("a.txt", text.encode(encoding), encoding=encoding) == [text]


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)) * 9, b"text\n" * 99_999 + b"\0"], ids=len
)
def test_binary_files_are_refused(files, data):
    with pytest.raises(InputError, match="binary"):
        files.texts("a.txt", data)


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_unknown_encoding(files, encoding):
    with pytest.raises(InputError, match="not an encoding"):
        files.texts("a.txt", "x", encoding=encoding)


def test_only_line_ends_end_lines(files):
    assert files.texts("a.txt", "a\u2028b\x0cc\n\nd\re\r\n") == ["a\u2028b\x0cc", "", "d", "e"]


def test_limits(files, monkeypatch):
    with pytest.raises(InputError, match="line 2 is over the limit"):
        files.texts("a.txt", "a\n" + "a" * (limits.LINE_LENGTH + 9))
    monkeypatch.setattr(limits, "FILE_SIZE", 10)
    with pytest.raises(InputError, match="larger than the limit"):
        files.texts("a.html", "<p>a long page</p>")


def test_reading_keeps_close_to_writing():
    stream = io.BytesIO(("太差了\n" * 300_000).encode())
    next(format_of("a.txt").read(InputFile(stream, "a.txt")).units())
    assert stream.tell() < 300_000


def test_paragraphs_are_joined_and_wrapped_again(files):
    text = "我从来没想过\r\n你会这样。\r\n\r\n- first item\r\n  goes on\r\n- second\r\n"
    assert files.texts("a.txt", text, paragraphs=True) == [
        "我从来没想过你会这样。",
        "- first item goes on",
        "- second",
    ]
    long = {"我从来没想过你会这样。": "I never thought that you of all people would do this."}
    assert files.rewrite("a.txt", text, long, paragraphs=True).startswith(
        "I never thought that you of all people\r\nwould do this.\r\n\r\n- first item\r\n  goes on"
    )


def test_format_choice():
    assert [format_of(name).name for name in ("A.SRT", "a.zh", "-")] == ["srt", "text", "text"]
    assert format_of("a.txt", "MD").name == "markdown"
    with pytest.raises(InputError, match="choose from text, markdown"):
        format_of("a.txt", "pdf")
    with pytest.raises(InputError, match="save it as XLSX"):
        format_of("a.xls")


def test_simple_readers(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_bytes('term;rendering\r\n尼玛;"damn; it"\r\n\r\n宝宝;me, myself\r\n'.encode("gb18030"))
    assert list(read_rows(path)) == [["term", "rendering"], ["尼玛", "damn; it"], [], ["宝宝", "me, myself"]]
    assert list(read_texts(path, column="term")) == ["尼玛", "宝宝"]
    with pytest.raises(InputError, match="no such file"):
        list(read_texts(tmp_path / "missing.txt"))
