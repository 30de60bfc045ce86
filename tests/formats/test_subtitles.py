import re

import pysubs2
import pytest
from hypothesis import strategies as st

from emotrans import InputError

SRT = (
    "1\n00:00:01,000 --> 00:00:02,500\nI never thought that\nyou of all people\n\n"
    "2\n00:00:02,600 --> 00:00:04,000\nwould let me down.\n\n"
    "3\n00:00:05,000 --> 00:00:07,000\n{\\an8}- <i>Forgive me.</i>\n- No!\n"
)
VTT = (
    "WEBVTT\n\nNOTE draft\n\nintro\n00:03.250 -->"
    " 00:05.000 line:0 align:start\n<v Guard>Get out of here!</v>\n\n"
    "NOTE check\n\nnext\n00:06.000 --> 00:07.000\n♪ ♪\n"
)
ASS = (
    "[Script Info]\nTitle: My film\nScriptType: v4.00+\n\n"
    "[V4+ Styles]\nFormat: Name, Fontname\nStyle: Default,Arial\n\n"
    "[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
)


def subtitle_file(kind, cues, gap=0):
    lines = []
    for index, text in enumerate(cues):
        start, end = (f"00:{index * (2 + gap) + offset:02}" for offset in (0, 2))
        if kind == "ass":
            lines.append(
                f"Dialogue: "
                f"0,0:{start}.00,0:{end}.00,Default,,0,0,0,,{text.replace(chr(10), chr(92) + 'N')}\n"
            )
        else:
            mark = "," if kind == "srt" else "."
            lines.append(f"{index + 1}\n00:{start}{mark}000 --> 00:{end}{mark}000\n{text}\n\n")
    return {"srt": "", "vtt": "WEBVTT\n\n", "ass": ASS}[kind] + "".join(lines)


def cues_of(text, kind):
    return pysubs2.SSAFile.from_string(text, format_=kind)


@pytest.mark.parametrize("kind", ["srt", "vtt", "ass"])
def test_only_words_change(files, for_all, kind):
    italic = "{{\\i1}}{}{{\\i0}}" if kind == "ass" else "<i>{}</i>"
    shapes = ["{}", "{}.", "{},", "- {}", italic, f"oh {italic} no", f"- {italic}"]
    line = st.builds(str.format, st.sampled_from(shapes), files.words.map("we {}".format))
    cues = st.lists(st.lists(line, min_size=1, max_size=2).map("\n".join), min_size=1, max_size=6)

    @for_all(st.tuples(cues, st.sampled_from(["\n", "\r\n"])))
    def _(example):
        text = subtitle_file(kind, example[0]).replace("\n", example[1])
        assert files.rewrite(f"a.{kind}", text) == text
        output = files.rewrite(f"a.{kind}", text, files.shout)
        before, after = (cues_of(side.replace("\r\n", "\n"), kind) for side in (text, output))
        assert [(cue.start, cue.end) for cue in after] == [(cue.start, cue.end) for cue in before]
        assert all(cue.plaintext.strip() for cue in after)
        words = ["".join("".join(cue.plaintext for cue in side).split()) for side in (before, after)]
        assert words[1] == words[0].upper()
        assert not re.search("(?<!\r)\n" if example[1] == "\r\n" else "\r", output)


def test_a_sentence_over_cues_is_translated_whole_and_shared_out(files):
    german = {
        "I never thought that you of all people would let me down.": (
            "Ich hätte nie gedacht, dass ausgerechnet du mich im Stich lassen würdest."
        ),
        "Forgive me.\nNo!": "Verzeih mir.\nNein!",
    }
    assert files.texts("a.srt", SRT) == list(german)
    assert files.rewrite("a.srt", SRT, german) == (
        "1\n00:00:01,000 --> 00:00:02,500\nIch hätte nie gedacht,\ndass ausgerechnet du mich\n\n"
        "2\n00:00:02,600 --> 00:00:04,000\nim Stich lassen würdest.\n\n"
        "3\n00:00:05,000 --> 00:00:07,000\n{\\an8}- <i>Verzeih mir.</i>\n- Nein!\n"
    )


def test_vtt_keeps_all_but_the_words(files):
    output = files.rewrite("a.vtt", VTT, {"Get out of here!": "Raus --> <hier> & weg!"})
    assert output == VTT.replace("Get out of here!", "Raus --&gt; &lt;hier&gt; &amp; weg!")
    assert files.texts("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nTom &amp; <c.red>Jerry</c>") == [
        "Tom & <g1>Jerry</g1>"
    ]


@pytest.mark.parametrize("times", ["00:03.000 -> 00:04.000", "00:03.000 --> soon", "00:03.000 —> 00:04.000"])
def test_vtt_with_broken_times_is_refused(files, times):
    start = "WEBVTT\n\nNOTE moved\n00:00.5 -> 00:01\n\n00:01.000 --> 00:02.000\n10:30 -> 11:00\n\n"
    assert len(files.texts("a.vtt", start)) == 1
    with pytest.raises(InputError, match="line 9"):
        files.texts("a.vtt", f"{start}{times}\n太差了\n")


def test_ass_keeps_overrides_comments_and_drawings(files):
    text = (
        subtitle_file("ass", ["{\\pos(1,2)}Well, {a note}hello.", "{\\p1}m 0 0 l 9 9{\\p0}"])
        + "Comment: 0,x,keep me\n"
    )
    assert files.rewrite("a.ass", text, files.shout) == text.replace(
        "Well, {a note}hello", "WELL, {a note}HELLO"
    )


@pytest.mark.parametrize(
    ("cues", "gap", "units"),
    [
        (["我从来没想过", "你会这样对我。"], 0, ["我从来没想过你会这样对我。"]),
        (["我回来了", "吃饭了吗", "还没有"], 0, ["我回来了", "吃饭了吗", "还没有"]),
        (["I wanted to", "say sorry."], 5, ["I wanted to", "say sorry."]),
        (["I went to", "Paris."], 0, ["I went to Paris."]),
        (["PARIS, 1942", "Good morning."], 0, ["PARIS, 1942", "Good morning."]),
        (["I wanted to", "- stop it!"], 0, ["I wanted to", "stop it!"]),
        (["[door slams]", "what was that?"], 0, ["[door slams]", "what was that?"]),
    ],
)
def test_which_cues_make_a_sentence(files, cues, gap, units):
    assert files.texts("a.srt", subtitle_file("srt", cues, gap)) == units


def test_no_cue_is_left_empty(files):
    output = files.rewrite("a.srt", subtitle_file("srt", ["thank you", "so much."]), lambda _: "Danke.")
    assert [cue.text for cue in cues_of(output, "srt")] == ["Danke.", "Danke."]


def test_lines_are_balanced_within_the_limit_and_keep_their_italics(files):
    text = subtitle_file("srt", ["<i>so very</i>\n<i>long.</i>"])
    output = files.rewrite("a.srt", text, lambda _: "one two three four five six", line_length=20)
    assert "\n<i>one two three</i>\n<i>four five six</i>\n" in output
    output = files.rewrite("a.srt", text, lambda _: "我从来没有想过，你竟然会这样对待我。", target="zh")
    assert "\n<i>我从来没有想过，你</i>\n<i>竟然会这样对待我。</i>\n" in output


def test_bilingual(files):
    text = subtitle_file("srt", ["太差了！", "♪"])
    assert files.rewrite("a.srt", text, {"太差了！": "Awful!"}, bilingual=True) == text.replace(
        "！", "！\nAwful!"
    )


def test_untidy_srt(files):
    text = (
        "\n1\n00:00:01.0 --> 00:00:02.0  X1:4\n\nOne.\n\nTwo.\n2\n"
        "0:00:03,000-->0:00:04,000\n1984\n\n3\n00:00:05,000 --> 00:00:06,000\n\n"
    )
    assert files.texts("a.srt", text) == ["One. Two.", "1984", ""]


def test_a_translation_is_cut_as_its_source_is(files):
    original = files.open("a.srt", SRT)
    translation = subtitle_file("srt", ["Niemals!", "Nicht du.", "Nein."])
    assert files.texts("b.srt", translation, task="check", original=original) == [
        "Niemals! Nicht du.",
        "Nein.",
    ]
    with pytest.raises(InputError, match="1 cues but its source has 3"):
        files.texts("b.srt", subtitle_file("srt", ["Nein."]), task="check", original=original)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.srt", "just words", "no line of times"),
        ("a.srt", SRT.replace("02,600 -->", "02,600 ->"), "line 7"),
        ("a.vtt", SRT, "WEBVTT"),
        ("a.ass", SRT, "Events"),
        ("a.ass", ASS + "Dialogue: 0,words", "line 11"),
    ],
)
def test_broken_files_are_refused(files, name, text, message):
    with pytest.raises(InputError, match=message):
        files.texts(name, text)
