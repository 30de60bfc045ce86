import json
import random
import subprocess
import sys

import pytest
from sacrebleu.metrics.lib_ter import BeamEditDistance, translation_edit_rate

from emotrans.eval import evaluate
from emotrans.eval.alignment import Aligner
from emotrans.eval.ter import count_edits


def sacrebleu_command(folder, output, references, *options):
    paths = [folder / f"{number}.txt" for number in range(len(references) + 1)]
    for path, texts in zip(paths, [output, *references], strict=True):
        path.write_text("\n".join(texts) + "\n", "utf-8")
    command = [
        sys.executable,
        "-m",
        "sacrebleu",
        *paths[1:],
        "-i",
        paths[0],
        "-w",
        "6",
        "-f",
        "json",
        *options,
    ]
    printed = subprocess.run([*command, "-m", "bleu", "chrf", "ter"], capture_output=True, check=True).stdout
    return dict(zip(("bleu", "chrf", "ter"), json.loads(printed), strict=True))


def assert_same(result, expected):
    for name, theirs in expected.items():
        ours = result.to_dict()["systems"][0]["metrics"][name]
        assert ours["score"] == pytest.approx(theirs["score"], abs=1e-6)
        assert ours["signature"] == theirs["signature"]


def test_scores_and_signatures_are_those_of_sacrebleus_command(posts, tmp_path):
    sources, output = [*posts.sources, "", "好"], [*posts.flat, "Spare words ", ""]
    references = [[*posts.references, "", "Good"], ["", *posts.faithful[1:], "", "Fine"]]
    assert_same(evaluate(sources, {"a": output}, references), sacrebleu_command(tmp_path, output, references))


def test_a_chinese_target_is_split_into_characters(posts, tmp_path):
    output = [text.replace("我", "他").replace("了", "") for text in posts.sources]
    result = evaluate(posts.references, {"a": output}, [posts.sources])
    options = "-l", "en-zh", "--ter-normalized", "--ter-asian-support"
    assert_same(result, sacrebleu_command(tmp_path, output, [posts.sources], *options))
    assert result.systems[0].metrics["ter"].score < 25


def test_a_second_process_counts_the_same(posts, evaluation, monkeypatch):
    monkeypatch.setattr("emotrans.eval.scorer._WORTH_A_PROCESS", 1)
    systems = {"faithful": posts.faithful, "flat": posts.flat}
    parallel = evaluate(posts.sources, systems, [posts.references], labels=posts.labels, parallel=True)
    assert parallel.to_dict() == evaluation.to_dict()


def shuffled_phrases(rng, words):
    words = list(words)
    for _ in range(rng.randrange(5)):
        start = rng.randrange(len(words) + 1)
        end = start + rng.randrange(13)
        phrase, words[start:end] = words[start:end], rng.choices("xyz", k=rng.randrange(2))
        at = rng.randrange(len(words) + 1)
        words[at:at] = phrase
    return words


def test_edit_counts_equal_sacrebleus():
    rng = random.Random(0)
    for _ in range(200):
        reference = rng.choices("abcdefghijklmnopqrst"[: rng.choice([3, 8, 20])], k=rng.randrange(18))
        output = shuffled_phrases(rng, reference)
        assert count_edits(output, reference) == translation_edit_rate(output, reference)[0]


@pytest.mark.parametrize(
    ("output", "reference"),
    [
        pytest.param("abcdefghijkl" + "x" * 30, "y" * 30 + "abcdefghijkl", id="beyond the beam"),
        pytest.param("abc" + "x" * 55, "y" * 55 + "abc", id="beyond the farthest shift"),
        pytest.param("a" * 14 + "b" * 14, "b" * 14 + "a" * 14, id="more shifts than are tried"),
        pytest.param("ab", "x" * 130 + "ab", id="a wider beam"),
    ],
)
def test_edit_counts_equal_sacrebleus_at_its_limits(output, reference):
    assert (
        count_edits(list(output), list(reference)) == translation_edit_rate(list(output), list(reference))[0]
    )


def test_distances_inside_the_beam_equal_sacrebleus():
    rng = random.Random(1)
    for _ in range(150):
        shared = "".join(rng.choices("abcdefgh", k=rng.choice([1, 5, 40])))
        output, reference = (
            filler * rng.choice([0, 24, 26, 70]) + shared + filler * rng.choice([0, 30]) for filler in "xy"
        )
        expected = BeamEditDistance(list(reference))(list(output))[0]
        assert Aligner(reference, len(output)).align(output).distance == expected
