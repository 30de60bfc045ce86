import json
import re
from pathlib import Path

FILES = {
    "zh.txt": "会议九点开始。\r\n\r\n尼玛，排了三小时队居然卖完了！\r\n",
    "en.txt": "The meeting starts at nine.\r\n\r\nNima, I queued for three hours and it was sold out!\r\n",
}


def test_the_worst_comes_first_with_its_reason(emotrans):
    ran = emotrans("check", *FILES, files=FILES)
    assert re.findall(r"line \d", ran.out) == ["line 3", "line 1"] and "- 尼玛: " in ran.out
    assert (ran.status, ran.err) == (0, "") and "\x1b" not in ran.out and "2 checked" in ran.out
    assert "\x1b[1m尼玛\x1b[0m" in emotrans("check", *FILES, terminal=["stdout"]).out
    assert "line 1" not in emotrans("check", *FILES, "--top", "1").out


def test_fail_above(emotrans):
    risks = [
        json.loads(line)["risk"] for line in emotrans("check", *FILES, "--json", files=FILES).out.splitlines()
    ]
    assert emotrans("check", *FILES, "--fail-above", str(max(risks))).status == 0
    ran = emotrans("check", *FILES, "--fail-above", str((risks[0] + risks[2]) / 2))
    assert ran.status == 1 and "1 of 2 translations" in ran.err


def test_fix_writes_a_new_file_and_never_the_old(emotrans):
    fixed = emotrans("check", "zh.txt", "-", "--fix", files=FILES, stdin=FILES["en.txt"].encode()).out
    assert fixed.startswith("The meeting starts at nine.\r\n\r\n") and "Nima" not in fixed
    assert "1 repaired" in emotrans("check", *FILES, "--fix", "-o", "new.txt").out
    assert Path("new.txt").read_bytes().decode() == fixed
    assert emotrans("check", *FILES, "--fix", "-o", "en.txt").status == 1
    assert Path("en.txt").read_bytes().decode() == FILES["en.txt"]


def test_a_bilingual_file_alone(emotrans):
    po = 'msgid "尼玛，又卖完了！"\nmsgstr "Nima, sold out again!"\n\nmsgid "未翻译"\nmsgstr ""\n'
    assert "1 checked" in emotrans("check", "a.po", files={"a.po": po}).out
    fixed = emotrans("check", "a.po", "--fix").out
    assert (
        "#, fuzzy" in fixed and 'msgstr "Nima' not in fixed and fixed.endswith('msgid "未翻译"\nmsgstr ""\n')
    )


def test_without_a_risk_the_structural_checks_decide(emotrans):
    files = {"en.txt": "We lost %d of your photos.\n", "de.txt": "Wir haben Ihre Fotos leider verloren.\n"}
    ran = emotrans("check", *files, "--fail-above", "0.5", files=files)
    assert ran.status == 1 and "protected-lost" in ran.out and "structural checks only" in ran.err
