import json
import subprocess
import sys
from pathlib import Path

import pytest

from emotrans.cli.options import FormatName
from emotrans.formats import FORMATS

POSTS = "这家店的服务太差了！\r\n\r\n真让人失望。"
ENGLISH = "The service here is terrible!\r\n\r\nHow disappointing."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_file_or_pipe_in_and_only_the_translation_out(emotrans, encoding):
    data = POSTS.encode(encoding)
    for ran in (
        emotrans("translate", "a.txt", "--plain", files={"a.txt": data}),
        emotrans("translate", "-", "--plain", stdin=data),
    ):
        assert (ran.status, ran.out, ran.err) == (0, ENGLISH, "")


def test_json_has_a_record_for_each_line(emotrans):
    ran = emotrans("translate", "a.txt", "--json", files={"a.txt": POSTS})
    records = [json.loads(line) for line in ran.out.splitlines()]
    assert [record["source"] for record in records] == POSTS.split("\r\n") and "这家店" in ran.out
    assert records[0]["emotion"]["polarity"] == "negative" and 0 <= records[0]["risk"] <= 1


def test_many_files_load_the_model_once_and_outlive_a_bad_one(emotrans):
    files = {"a.txt": POSTS, "b.txt": b"\0\1\2", "c.txt": POSTS}
    ran = emotrans("translate", *files, "missing.txt", "--plain", "-o", "en", files=files)
    assert (ran.status, ran.loads) == (1, [("zh", "en")])
    assert [line.split(": ")[1] for line in ran.err.splitlines()] == [
        "b.txt",
        "missing.txt",
        "2 of 4 files failed",
    ]
    assert {path.name: path.read_bytes().decode() for path in Path("en").iterdir()} == {
        "a.txt": ENGLISH,
        "c.txt": ENGLISH,
    }
    assert emotrans("translate", "a.txt", "c.txt", "--plain").out == f"{ENGLISH}\n{ENGLISH}\n"


def test_a_catalogue_names_its_own_target(emotrans):
    po = 'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "真让人失望。"\nmsgstr ""\n'
    assert emotrans("translate", "a.po", "--plain", files={"a.po": po}).loads == [("zh", "de")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "no such file"),
        (["a.txt", "-o", "a.txt"], "would overwrite"),
        (["a.txt", "--glossary", "terms.csv", "-o", "terms.csv"], "would overwrite"),
        (["a.txt", "--format", "pdf"], "not a format"),
        (["a.txt", "--to", "english"], "not a language"),
        (["a.txt", "a.docx"], "name an output"),
    ],
)
def test_a_mistake_gets_one_line(emotrans, arguments, cause):
    ran = emotrans("translate", *arguments, files={"a.txt": POSTS, "terms.csv": "a,b\n"})
    assert ran.status == 1 and not ran.out and cause in ran.err and ran.err.count("\n") == 1


def test_the_bar_is_for_terminals(emotrans):
    ran = emotrans("translate", "a.txt", "--plain", files={"a.txt": POSTS}, terminal=["stderr"])
    assert ran.out == ENGLISH and "3/3" in ran.err


def test_users_text_cannot_act_on_a_terminal(emotrans):
    files = {"a.txt": "\x1b[2;\x07\x9b\n"}
    assert emotrans("translate", "a.txt", files=files).out == files["a.txt"]
    assert emotrans("translate", "a.txt", terminal=["stdout"]).out == "\\u001b[2;\\u0007\\u009b\n"


def test_help_imports_nothing_heavy():
    code = "import sys, emotrans.cli; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "emotrans" in loaded and not {"numpy", "regex", "ctranslate2", "onnxruntime", "markdown_it"} & set(
        loaded
    )


def test_help_lists_every_format():
    assert all(format.name in FormatName.__metadata__[0].help for format in FORMATS)
