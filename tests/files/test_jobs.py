import io
import json
import re
from pathlib import Path

import pytest

from emotrans import InputError, LanguageError, Translator
from emotrans.files import analyze_file, check_file, plan_outputs, run_each, translate_file
from emotrans.formats import markdown

EXAMPLES = sorted(
    path
    for path in (Path(__file__).parents[2] / "examples").iterdir()
    if path.suffix in (".csv", ".html", ".md", ".po", ".srt")
)


def write(folder, name, text):
    (path := folder / name).parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def records(job, *arguments):
    job(*arguments, output := io.BytesIO(), as_json=True)
    return [json.loads(line) for line in output.getvalue().decode().splitlines()]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_examples_translate_and_check(path, tmp_path, translator):
    summary = translate_file(path, output := tmp_path / path.name, translator)
    assert summary.source == "zh" and not re.search(r"<[gx]\d|\[X\d", output.read_text(encoding="utf-8"))
    checked = records(check_file, *((output, None) if path.suffix in (".po", ".csv") else (path, output)))
    assert len(checked) == summary.units > 1 and all(record["text"] != record["source"] for record in checked)


def test_markup_lands_on_the_matching_words(tmp_path):
    german = {"never": "niemals", "this shop": "diesem Laden"}
    sentence = "Ich werde diesem Laden & seinem Personal niemals verzeihen."
    translator = Translator(
        "en", "de", model=lambda texts: [german.get(text, sentence) for text in texts], plain=True
    )
    page = (
        "<p>I will <em><b>never</b></em> forgive\n"
        '  <a href="/x?a=1&amp;b=2">this shop</a> &amp; its staff.</p>'
    )
    translate_file(write(tmp_path, "a.html", page), output := io.BytesIO(), translator)
    assert output.getvalue().decode() == (
        '<p>Ich werde <a href="/x?a=1&amp;b=2">diesem Laden</a>'
        " &amp; seinem Personal <em><b>niemals</b></em> verzeihen.</p>"
    )


@pytest.mark.parametrize("text", ["", " \n\n\u3000\n--\n…\n", "12\n13\n14\n2031"])
def test_wordless_files_come_back_without_a_model(tmp_path, text):
    translate_file(
        write(tmp_path, "a.txt", text), output := tmp_path / "b.txt", Translator(model=pytest.fail)
    )
    assert output.read_text(encoding="utf-8") == text


def test_the_language_is_that_of_the_whole_file(tmp_path, translator):
    path = write(
        tmp_path, "a.txt", "This is the export of the day.\n" * 70 + "这家店的服务真的太差了。\n" * 200
    )
    assert translate_file(path, io.BytesIO(), translator).source == "zh"


def test_a_file_for_another_target_is_refused(tmp_path, translator):
    path = write(tmp_path, "a.po", 'msgid ""\nmsgstr "Language: fr\\n"\n\nmsgid "太差了"\nmsgstr ""\n')
    with pytest.raises(LanguageError, match="--to fr"):
        translate_file(path, io.BytesIO(), translator)


def test_analysis_has_a_record_for_each_line_and_sees_no_markup(tmp_path):
    found = records(analyze_file, write(tmp_path, "a.txt", "这家店的服务太差了！\n\n好\u2028的\n"))
    assert [record["emotion"]["polarity"] for record in found[:2]] == ["negative", "neutral"] and len(
        found
    ) == 3
    assert records(analyze_file, write(tmp_path, "a.md", "# 服务**太差**了"))[0]["source"] == "服务太差了"


def test_check_refuses_unequal_files_but_not_blank_ends(tmp_path):
    source = write(tmp_path, "zh.txt", "太差了\n很好\n真棒\n")
    with pytest.raises(InputError, match=r"zh\.txt has 3 lines but .*en\.txt has 2"):
        check_file(source, write(tmp_path, "en.txt", "Awful\nGood\n"))
    assert check_file(source, write(tmp_path, "en.txt", "Awful\nGood\nGreat\n\n")).highest_risk is not None
    with pytest.raises(InputError, match="second file"):
        check_file(source)


def test_a_folder_keeps_its_shape_and_survives_a_bad_file(tmp_path, translator):
    for name, text in {
        "a.txt": "太差了",
        "bad.srt": "no cues",
        "sub/b.md": "很好",
        "c.png": "",
        ".d.txt": "",
        "en/old.txt": "",
    }.items():
        write(tmp_path, name, text)
    plan = plan_outputs([tmp_path], tmp_path / "en")
    outcomes = list(run_each(plan, lambda path, output: translate_file(path, output, translator)))
    assert [(outcome.path.name, bool(outcome.error)) for outcome in outcomes] == [
        ("a.txt", False),
        ("bad.srt", True),
        ("b.md", False),
    ]
    assert (tmp_path / "en/sub/b.md").read_text().isascii() and not (tmp_path / "en/bad.srt").exists()


def test_outputs_that_would_collide_are_refused(tmp_path):
    files = [write(tmp_path, name, "太差了") for name in ("one/a.txt", "two/a.txt")]
    with pytest.raises(InputError, match="both be written"):
        plan_outputs(files, tmp_path / "out")
    with pytest.raises(InputError, match="would overwrite"):
        plan_outputs([tmp_path], tmp_path)


def test_a_file_that_is_held_whole_is_parsed_once(tmp_path, translator, monkeypatch):
    reads, read = [], markdown.read
    monkeypatch.setattr(markdown, "read", lambda file: reads.append(file) or read(file))
    assert translate_file(write(tmp_path, "a.md", "# 太差了\n\n很好"), io.BytesIO(), translator).units == 2
    assert len(reads) == 1
