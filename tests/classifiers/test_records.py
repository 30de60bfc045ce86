import pytest

from emotrans.classifiers.training.examples import Example
from emotrans.classifiers.training.records import Columns, read_examples
from emotrans.classifiers.training.tasks import hold_out, make_task
from emotrans.errors import InputError

EXPECTED = [Example("服务太差了，再也不来了", ("angry",)), Example("这家店真的很好吃", ("1",))]


def read(tmp_path, name, content, encoding="utf-8", **columns):
    (tmp_path / name).write_bytes(content.format(*(example.text for example in EXPECTED)).encode(encoding))
    return read_examples(tmp_path / name, Columns(**columns))


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.csv", "text,label\n{},ａｎｇｒｙ.\n{},1\n", "utf-8"),
        ("a.CSV", "My reviews;\r\n\r\nLabel ;TEXT\r\nAngry ;{}\r\n;\r\n1.0;{}", "gb18030"),
        ("a.tsv", "id\ttext\tlabel\n1\t{}\tangry\n2\t{}\t1\n", "utf-16"),
        ("a.jsonl", '{{"text": "{}", "labels": ["angry"]}}\n\n{{"Text": "{}", "label": 1}}\n', "utf-8-sig"),
    ],
)
def test_files_as_people_save_them(tmp_path, name, content, encoding):
    assert read(tmp_path, name, content, encoding) == EXPECTED


def test_a_cell_may_hold_several_labels_or_none(tmp_path):
    found = read(tmp_path, "a.csv", 'text,labels\n{},"sad, angry"\n{},\n', multi_label=True)
    assert [example.labels for example in found] == [("angry", "sad"), ()]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "no header row"),
        ("a.csv", "review,stars\n{},1\n", "no header row"),
        ("a.csv", "text,label\n", "no labelled text"),
        ("a.csv", "text,label\n{},\n", "row 2: no labels"),
        ("a.csv", "text,label\nfine,good\nwell, well,bad\n", "row 3: more cells"),
        ("a.jsonl", "[1]\n", "line 1: not a JSON object"),
        ("a.jsonl", '{{"text": "x"}}\n', "line 1: no label"),
        ("a.jsonl", '{{"text": "x", "label": ["a", "b"]}}\n', "--multi-label"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, content)


def test_held_out_texts_and_their_copies_are_not_trained_on(reviews):
    examples = [Example(text + mark, (label,)) for text, label in reviews for mark in ("", "!")]
    task = make_task("en", examples, hold_out(examples, 1), [], {}, multi_label=False)
    assert {example.labels for example in task.dev} == {example.labels for example in task.train}
    assert not {e.text.strip("!") for e in task.dev} & {e.text.strip("!") for e in task.train}
