import csv
import io
import json

import pytest
from hypothesis import strategies as st

from emotrans import InputError

ADDED = ["translation", "polarity", "emotion", "intensity", "keywords", "risk", "flags"]
CELL = st.text(st.sampled_from(list('a好0 ,;\t"\n=|')), max_size=6)


def rows_of(text, delimiter=","):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline=""), delimiter=delimiter))


@pytest.mark.parametrize(
    ("name", "delimiter"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t"), ("a.csv", "\t")]
)
def test_cells_keep_their_values(files, for_all, name, delimiter):
    @for_all(st.tuples(st.lists(st.tuples(CELL, CELL), max_size=5), st.sampled_from(["\n", "\r\n"])))
    def _(example):
        rows = [["id", "note", "text"], *(["007", note, f"x{text}"] for note, text in example[0])]
        csv.writer(file := io.StringIO(newline=""), delimiter=delimiter, lineterminator=example[1]).writerows(
            rows
        )
        output = files.rewrite(name, file.getvalue(), column="text")
        written = rows_of(output, delimiter)
        assert [row[:3] for row in written] == rows
        assert [row[3] for row in written] == ["translation", *(row[2] for row in rows[1:])]
        assert output.startswith("\ufeff") and output.endswith(example[1])


def test_added_columns(files):
    output = files.rewrite("a.csv", "id,text\n007,太差了\n008,\n009\n", {"太差了": "Bad, so bad"})
    assert rows_of(output) == [
        ["id", "text", *ADDED],
        ["007", "太差了", "Bad, so bad", "negative", "anger", "0.8", "太差 / 差", "0.25", ""],
        ["008", *[""] * 8],
        ["009", *[""] * 8],
    ]
    assert rows_of(files.rewrite("a.csv", "text,Emotion\n太差了,x\n", task="analyze"))[0][2:4] == [
        "polarity",
        "emotion_2",
    ]


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-2+3", "@SUM(A1)", " =1", "\t=1"])
def test_our_text_is_never_a_formula(files, formula):
    assert rows_of(files.rewrite("a.csv", "n,text\n=2,太差了\n", lambda _: formula))[1][:3] == [
        "=2",
        "太差了",
        f"'{formula}",
    ]
    written = files.rewrite("a.csv", "text\n太差了\n", lambda _: formula)
    assert [unit.translation for unit in files.open("a.csv", written, "check").units()] == [formula]


@pytest.mark.parametrize("column", [None, "comment", "COMMENT ", "2"])
@pytest.mark.parametrize(
    "text",
    [
        'id,comment\n1,"Bad, so bad"\n2,真让人失望\n',
        "id;comment\r\n1;Bad, so bad\r\n2;真让人失望",
        "sep=;\nid;comment\n1;Bad, so bad\n2;真让人失望\n",
        'id, comment\n1, "Bad, so bad"\n2, 真让人失望,,\n',
        'Comments\nExported on Monday\n\nid,comment\n\n1,"Bad, so bad"\n,\n2,真让人失望\n\n',
        "Reviews, March;\n;\nid;comment\n1;Bad, so bad\n2;真让人失望\n",
        "id|comment\n1|Bad, so bad\n2|真让人失望\n",
    ],
)
def test_files_as_people_save_them(files, text, column):
    assert files.texts("a.csv", text.encode("gb18030"), column=column) == ["Bad, so bad", "真让人失望"]


def test_titles_and_empty_rows_are_kept(files):
    output = files.rewrite("a.csv", "Reviews;\r\n\r\nid;text\r\n;\r\n1;好\r\n", task="analyze")
    assert output == (
        "\ufeffReviews;\r\n\r\nid;text;polarity;emotion;intensity;keywords\r\n"
        ";\r\n1;好;negative;anger;0.8;太差 / 差\r\n"
    )


def test_a_table_without_a_header_loses_no_row(files):
    assert files.texts("a.csv", "太差了！\nOK\n很好\n") == ["太差了！", "OK", "很好"]
    assert files.texts("a.csv", "1,太差了！\n2,真让人失望\n") == ["太差了！", "真让人失望"]
    assert files.texts("a.csv", "太差了\n真让人失望\n", column="1") == ["太差了", "真让人失望"]


def test_one_column(files):
    assert files.texts("a.csv", 'text\nBad; so bad\n"Good, really"\nFine\n') == [
        "Bad; so bad",
        "Good, really",
        "Fine",
    ]
    assert files.texts("a.tsv", "text\nBad, so bad\nGood, really\n") == ["Bad, so bad", "Good, really"]


def test_tab_separated_quotes_may_be_just_quotes(files):
    text = 'id\ttext\n1\t"Never" again\n2\t"open\n3\tthe 5" screen, "wow\n'
    assert files.texts("a.tsv", text) == ['"Never" again', '"open', 'the 5" screen, "wow']


def test_a_quotation_over_two_rows_leaves_them_two_and_a_cell_of_two_lines_stays_one(files):
    text = 'id\ttext\n1\t"I waited.\n2\tNobody came."\n3\t"Cold\nfood"\n'
    assert files.texts("a.tsv", text) == ['"I waited.', 'Nobody came."', "Cold\nfood"]


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("id,title,body\n1,太差了,再也不来了\n", None, "Choose from title, body with --column"),
        ("id,text\n1,太差了\n", "review", "no column 'review'; choose from id, text"),
        ("text,text\n太差了,好\n", "text", "number 1 or 2"),
        ("太差了\n真让人失望\n", None, "header or data"),
        ('id,text\n1,"open\n2,next\n', None, "quote opened on line 2"),
        ("id,text\n1,fine thanks\n2,bad, so bad\n", None, "line 3 has 3 cells"),
        ("text\nbad, so bad\ngood, so good\n", None, "line 2 has 2 cells"),
    ],
)
def test_ambiguous_tables_get_a_message(files, text, column, message):
    with pytest.raises(InputError, match=message):
        files.texts("a.csv", text, column=column)


def test_checking_reads_both_columns(files):
    output = files.rewrite("a.csv", "id,评论\n1,太差了\n", {"太差了": "So bad"})
    (unit,) = files.open("a.csv", output, task="check").units()
    assert (unit.text, unit.translation) == ("太差了", "So bad")
    with pytest.raises(InputError, match="choose from zh, en with --translation-column"):
        files.texts("a.csv", "zh,en\n太差了,So bad\n", task="check")


def test_json_records_keep_their_bytes(files, for_all):
    values = st.recursive(st.none() | st.integers() | st.text(max_size=4), st.lists, max_leaves=4)

    @for_all(st.lists(st.tuples(st.text(max_size=9), values, st.booleans()), max_size=4))
    def _(rows):
        lines = [
            json.dumps({"text": text, "other": other}, ensure_ascii=plain) for text, other, plain in rows
        ]
        output = files.rewrite("a.jsonl", "".join(f"{line}\r\n" for line in lines), column="text")
        for line, written, (text, _, _) in zip(lines, output.split("\r\n")[:-1], rows, strict=True):
            assert written.startswith(line[:-1])
            assert json.loads(written)["translation"] == (text if text.strip() else None)


def test_json_fields(files):
    text = '{"id": 1.50, "text": "太差了\\ud83d", "risk": "mine"}\n\n{"id": 2}\n'
    first, blank, last = files.rewrite("a.jsonl", text).splitlines()
    record = json.loads(first)
    assert first.startswith('{"id": 1.50,') and not blank and json.loads(last)["translation"] is None
    assert [record[key] for key in ("translation", "keywords", "risk", "risk_2")] == [
        "太差了\ufffd",
        ["太差", "差"],
        "mine",
        0.25,
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{oops}", "line 2 is not JSON"),
        ("[1]", "not an object"),
        ('{"a":' + "[" * 9999, "nested"),
        ('{"text": []}', "list"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_json_lines(files, line, message):
    with pytest.raises(InputError, match=message):
        files.texts("a.jsonl", f'{{"text": "太差了"}}\n{line}\n')


def test_a_stray_quote_does_not_join_rows(files):
    with pytest.raises(InputError, match="quote opened on line 2"):
        files.texts("a.csv", 'id,text\n1,"I waited\n2,nobody came\n3,he said "no" to me\n')
    assert files.texts("a.csv", 'id,text\n1,"Cold, ""bad""\nfood, too" \n') == ['Cold, "bad"\nfood, too ']


def test_a_translation_beside_bare_quotes_is_read_back_as_written(files):
    output = files.rewrite("a.tsv", 'id\ttext\n1\t"Never" again\n2\t"open\n', files.shout)
    assert [(unit.text, unit.translation) for unit in files.open("a.tsv", output, task="check").units()] == [
        ('"Never" again', '"NEVER" AGAIN'),
        ('"open', '"OPEN'),
    ]
