import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from emotrans import InputError
from emotrans.cli.evaluate import evaluate

BOTH = (
    "--source",
    "sources",
    "--hyp",
    "faithful",
    "--hyp",
    "flat",
    "--ref",
    "references",
    "--labels",
    "labels",
)


@pytest.fixture
def run(posts, tmp_path, monkeypatch):
    """Run the command in a folder that has a file for each side of the posts."""
    monkeypatch.chdir(tmp_path)
    for name, texts in vars(posts).items():
        Path(name).write_text("\n".join(texts) + "\n", "utf-8")
    app = typer.Typer()
    app.command()(evaluate)
    return lambda *arguments, **options: (
        CliRunner().invoke(app, arguments, catch_exceptions=False, **options).stdout
    )


@pytest.mark.usefixtures("run")
def test_the_command_prints_the_json_of_the_api(evaluation):
    command = [sys.executable, "-m", "emotrans", "eval", *BOTH, "--json", "--html", "out/report.html"]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert printed == evaluation.to_dict()
    assert [system["name"] for system in printed["systems"]] == ["faithful", "flat"]
    assert "The air killed me." in Path("out/report.html").read_text("utf-8")


def test_the_table_has_scores_intervals_and_significance(run, evaluation):
    printed = run(*BOTH)
    row = next(line for line in printed.splitlines() if "Emotion preservation" in line)
    flat = evaluation.systems[1].metrics["emotion_preservation"]
    assert row.endswith(f"{flat.score:.3f}* [{flat.low:.3f}, {flat.high:.3f}]")
    assert "tok:13a" in printed
    assert f"Judge: {evaluation.judge.name}" in printed


def test_columns_encodings_and_standard_input_give_the_same_scores(run, posts):
    with Path("all.csv").open("w", encoding="gb18030", newline="") as file:
        csv.writer(file).writerows([("zh", "mt"), *zip(posts.sources, posts.flat, strict=True)])
    from_table = run("--source", "all.csv#zh", "--hyp", "all.csv#mt", "--segments")
    from_pipe = run(
        "--source", "sources", "--hyp", "-", "--segments", input="\r\n".join(posts.flat).encode("utf-16")
    )
    assert from_table == from_pipe.replace('"standard input"', '"mt"')
    assert json.loads(from_table)["systems"][0]["segments"][4]["lost"]


def test_systems_with_one_file_name_stay_apart(run):
    run(
        "--source", "sources", "--hyp", "flat", "--hyp", "./flat", "--hyp", "flat", "--json", "-o", "out.json"
    )
    record = json.loads(Path("out.json").read_bytes())
    assert [system["name"] for system in record["systems"]] == ["flat (1)", "./flat", "flat (3)"]
    assert [test["metrics"]["emotion_preservation"]["p_value"] for test in record["comparisons"]] == [1, 1, 1]


def test_a_name_cannot_act_on_the_terminal(run):
    name = "[red]\x1b[2J"
    Path("flat").rename(name)
    printed = run("--source", "sources", "--hyp", name)
    assert "[red]\\u001b[2J" in printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--hyp", "short"), "short has 1 line and sources has 8"),
        (("--hyp", "empty"), "empty is empty"),
        (("--hyp", "absent"), "absent: no such file"),
        (("--hyp", "flat", "--html", "flat"), "would overwrite flat"),
        (("--hyp", "flat", "--ref", "references", "-o", "references"), "would overwrite references"),
        (("--hyp", "flat", "--html", "out", "-o", "./out"), "a file of its own"),
        (("--hyp", "-", "--ref", "-"), "only one file"),
    ],
)
def test_errors_name_the_file(run, arguments, message):
    Path("short").write_text("One line")
    Path("empty").touch()
    with pytest.raises(InputError, match=message):
        run("--source", "sources", *arguments)
