"""Reading pairs from files as people save them."""

import pytest

from emotrans.errors import InputError
from emotrans.translators.training.pairs import read_pairs

PAIRS = [("太棒了！", "Great, thanks!"), ("我很难过。", "I am sad.")]
MEMORY = """<?xml version="1.0" encoding="UTF-8"?><tmx version="1.4"><header srclang="en-US"/><body>
<tu><tuv xml:lang="en-US"><seg><bpt i="1">&lt;b&gt;</bpt>Great<ept i="1">&lt;/b&gt;</ept>, thanks!</seg></tuv>
<tuv xml:lang="zh-CN"><seg><bpt i="1">&lt;b&gt;</bpt>太棒了<ept i="1">&lt;/b&gt;</ept>！</seg></tuv></tu>
<tu><tuv xml:lang="zh-CN"><seg>没有译文</seg></tuv><tuv xml:lang="de"><seg>Nur Deutsch</seg></tuv></tu>
<tu><tuv xml:lang="zh-CN"><seg>我很难过。</seg></tuv><tuv xml:lang="en-US"><seg>I am sad.</seg></tuv></tu>
</body></tmx>"""


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("plain.tsv", "太棒了！\tGreat, thanks!\n\n没有译文\t\n我很難過。\tI am  sad.\n", "utf-8"),
        ("excel.TSV", "Source\tTarget\r\n太棒了！\tGreat, thanks!\r\n我很难过。\tI am sad.\r\n", "utf-16"),
        (
            "titled.csv",
            'Memory,,\n\nid,en-US,zh-CN\n1,"Great, thanks!",太棒了！\n2,I am sad.,我很难过。\n',
            "gb18030",
        ),
        (
            "keys.jsonl",
            '{"ref": "Great, thanks!", "src": "太棒了！"}\n\n{"src": "无", "ref": null}\n'
            '{"translation": {"en": "I am sad.", "zh": "我很难过。"}}\n',
            "utf-8-sig",
        ),
        ("memory.tmx", MEMORY, "utf-8"),
    ],
)
def test_every_layout_gives_the_same_pairs(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_pairs(tmp_path / name, ("zh", "en")) == PAIRS


def test_a_memory_serves_either_direction(tmp_path):
    (tmp_path / "memory.tmx").write_text(MEMORY, encoding="utf-8")
    assert read_pairs(tmp_path / "memory.tmx", ("en", "zh")) == [pair[::-1] for pair in PAIRS]


def test_a_quotation_over_several_rows_does_not_merge_them(tmp_path):
    (tmp_path / "quoted.tsv").write_text('“太棒了！\t"Great!\n我很开心。”\tI am happy."\n', encoding="utf-8")
    pairs = read_pairs(tmp_path / "quoted.tsv", ("zh", "en"))
    assert [pair.target.strip('"') for pair in pairs] == ["Great!", "I am happy."]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("one.tsv", "太棒了\n我很难过\n", "holds no zh-en pairs"),
        ("three.tsv", "1\t太棒了\tGreat\n", "more than two columns"),
        ("swapped.tsv", "Great, thanks!\t太棒了！\nI am sad.\t我很难过。\n", "look like en-zh"),
        ("broken.jsonl", '{"src": "好", "ref": "Good"}\n{"src": \n', "line 2 is not"),
        ("other.jsonl", '{"a": "好", "b": "Good"}\n', "line 1 is not"),
        ("list.jsonl", '{"src": ["好"], "ref": "Good"}\n', "line 1 is not"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(tmp_path, name, text, message):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_pairs(tmp_path / name, ("zh", "en"))
