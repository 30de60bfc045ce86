"""Whole runs on tiny real networks."""

import shutil
from dataclasses import replace

import pytest
import transformers
import typer
from typer.testing import CliRunner

from emotrans.cli.train_translator import train_translator
from emotrans.errors import InputError
from emotrans.translators.backend import Search
from emotrans.translators.checkpoint import read_checkpoint
from emotrans.translators.loading import load_backend
from emotrans.translators.training.job import train
from emotrans.translators.training.learner import Learner
from emotrans.translators.training.loop import Observer


class Killed(BaseException):
    pass


def kill_at(share):
    def step(done, loss):
        if done >= share:
            raise Killed

    return Observer(step=step)


def command(*arguments):
    app = typer.Typer()
    app.command()(train_translator)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def generate(folder, sentences):
    tokenizer = transformers.MarianTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder)
    ids = model.generate(**tokenizer(sentences, return_tensors="pt", padding=True), max_length=40)
    return tokenizer.batch_decode(ids, skip_special_tokens=True)


def weights(folder):
    return (folder / "model.safetensors").read_bytes()


def test_a_new_model_translates_unseen_pairs_in_both_runtimes(toy_model, toy_pairs, tmp_path, monkeypatch):
    monkeypatch.setenv("EMOTRANS_HOME", str(tmp_path))
    sources, targets = map(list, zip(*toy_pairs[:10], strict=True))
    backend = load_backend(toy_model, "zh", "en")
    assert [found[0].text for found in backend.translate(sources, Search())] == targets
    assert generate(toy_model, sources) == targets
    assert backend.profile.inline_renderings and backend.profile.stand_ins
    assert not (toy_model / "unfinished").exists()


def test_a_killed_run_resumes_to_the_same_weights(toy_job, tmp_path):
    train(toy_job(tmp_path / "whole", epochs=4))
    job = toy_job(tmp_path / "killed", epochs=4)
    with pytest.raises(Killed):
        train(job, kill_at(0.7))
    assert weights(job.output) != weights(tmp_path / "whole")
    with pytest.raises(InputError, match="other data or settings"):
        train(replace(job, settings=replace(job.settings, seed=1)))
    damaged = shutil.copytree(job.output, tmp_path / "damaged")
    (damaged / "unfinished" / "state.safetensors").write_bytes(b"cut short")
    with pytest.raises(InputError, match="damaged"):
        train(replace(job, output=damaged))

    notices = []
    train(job, Observer(notices.append))

    assert notices[0].startswith("Resuming at step")
    assert weights(job.output) == weights(tmp_path / "whole")


def test_the_best_check_is_kept_not_the_last(toy_job, tmp_path, monkeypatch):
    losses, seen = iter([9.0, 3.0, 2.0, 2.5]), []
    monkeypatch.setattr(Learner, "loss", lambda self, blocks: next(losses))
    output = tmp_path / "model"
    observer = Observer(lambda notice: seen.append(weights(output)) if "%" in notice else None)
    assert train(toy_job(output, epochs=3, checks=3), observer).best_loss == 2.0
    assert seen[0] != seen[1] == weights(output)


def test_a_time_budget_ends_the_run(toy_job, tmp_path):
    end = train(toy_job(tmp_path / "model", minutes=1e-9))
    assert end.steps == 1 and weights(tmp_path / "model")


def test_the_command_fine_tunes_a_model_to_new_wording(toy_model, toy_pairs, write_pairs, tmp_path):
    reworded = [(source, target.replace("very", "always")) for source, target in toy_pairs]
    memory, output = write_pairs(tmp_path / "memory.tsv", reworded), tmp_path / "tuned"
    base = shutil.copytree(toy_model, tmp_path / "base", ignore=shutil.ignore_patterns("emotrans.json"))
    options = ["--learning-rate", 3e-3, "--batch-pieces", 512, "--weight", "memory.tsv=2:3", "--checks", 2]

    result = command(memory, "--base", base, "-o", output, "--no-stand-ins", *options)

    assert "100%" in result.stderr and not result.stdout
    assert generate(output, ["猫很开心。"]) == ["The cat is always happy."]
    profile = read_checkpoint(output, "tuned").profile
    assert profile.inline_renderings and not profile.stand_ins


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--epochs", 1, "--minutes", 1], "give one of them"),
        (["--epochs", 0], "above zero"),
        (["--weight", "pairs.tsv=0"], "no weight above zero"),
        (["--weight", "other.tsv=2"], "name one of pairs.tsv"),
        (["--dev", "pairs.tsv"], "no pairs are left"),
        (["-o", "."], "holds no unfinished run"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(
    options, message, toy_pairs, write_pairs, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        command(write_pairs(tmp_path / "pairs.tsv", toy_pairs), "-o", "model", *options)
    assert [path.name for path in tmp_path.iterdir()] == ["pairs.tsv"]
