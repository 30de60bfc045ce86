import csv
import json
import re
from pathlib import Path

POSTS = {"a.txt": "这家店的服务太差了！\x1b[0m\n\n今天真的好开心\n"}


def test_key_words_are_highlighted_on_a_terminal(emotrans):
    keywords = json.loads(emotrans("analyze", "a.txt", "--json", files=POSTS).out.splitlines()[0])["emotion"][
        "keywords"
    ]
    ran = emotrans("analyze", "a.txt", terminal=["stdout"])
    first, second = ran.seen.splitlines()
    assert re.fullmatch(
        r"negative +\w+ +\d\.\d\d  这家店的服务太差了！\\u001b\[0m", first
    ) and second.startswith("positive")
    assert keywords and all(f"\x1b[1m{word['text']}\x1b[0m" in ran.out for word in keywords)


def test_a_pipe_gets_a_plain_line_for_each_line(emotrans):
    ran = emotrans("analyze", "-", stdin=POSTS["a.txt"].encode())
    assert [line.split("\t")[0] for line in ran.out.splitlines()] == [
        "negative",
        "",
        "positive",
    ] and not ran.err


def test_a_table_comes_back_with_columns(emotrans):
    emotrans("analyze", "a.csv", "-o", "b.csv", files={"a.csv": "id,review\n007,这家店的服务太差了！\n"})
    (row,) = csv.DictReader(Path("b.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["id"], row["polarity"]) == ("007", "negative") and 0 < float(row["intensity"]) <= 1
