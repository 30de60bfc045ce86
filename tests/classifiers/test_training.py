import json
from itertools import islice

import pytest
import torch
import typer
from typer.testing import CliRunner

from emotrans.classifiers.aspects import load_aspect_tagger
from emotrans.classifiers.networks.config import NetworkConfig, parse_config
from emotrans.classifiers.tagger import load_tagger
from emotrans.classifiers.training.calibration import fit_view_weights
from emotrans.classifiers.training.examples import Example
from emotrans.classifiers.training.job import Job, learn_vectors
from emotrans.classifiers.training.tasks import hold_out, make_task
from emotrans.classifiers.training.trainer import Schedule
from emotrans.cli.train_classifier import train_classifier
from emotrans.errors import InputError, ModelError

TINY = ["--set", "embedding_size=16", "--set", "hidden_size=16", "--epochs", "4", "--language", "en"]


def train(folder, name, content, *options):
    app = typer.Typer()
    app.command()(train_classifier)
    (folder / name).write_text(content, encoding="utf-8")
    arguments = [str(folder / name), "-o", str(folder / "model"), *TINY, *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, reviews):
    folder = tmp_path_factory.mktemp("trained")
    table = "text,label\n" + "".join(f"{text},{label}\n" for text, label in reviews)
    return folder / "model", train(
        folder, "rows.csv", table, "--positive", "Praise", "--negative", "complaint"
    )


@pytest.fixture
def new_job(reviews):
    def build(**settings):
        examples = [Example(text, (label,)) for text, label in reviews[:45]]
        task = make_task("en", examples, hold_out(examples, 1), [], {}, multi_label=False)
        config = NetworkConfig(embedding_size=8, hidden_size=8, topics=2)
        return Job(task, config, Schedule(**settings), *learn_vectors([text for text, _ in reviews], 8, 1))

    return build


def test_a_users_labels_work_in_the_tagger(trained):
    folder, result = trained
    assert "Confusion matrix" in result.stdout and "complaint" in result.stdout
    assert {path.name for path in folder.iterdir()} == {"classifier.json", "model.onnx", "vocabulary.json"}
    emotions = load_tagger("en", folder).tag(["my phone was broken", "a lovely shop", "where was it", ""])
    assert [emotion.label for emotion in emotions] == ["complaint", "praise", "question", "neutral"]
    assert [emotion.polarity for emotion in emotions] == ["negative", "positive", "neutral", "neutral"]
    assert [keyword.text for keyword in emotions[0].keywords] == ["broken"]


def test_a_users_classifier_is_not_used_for_another_language_or_for_aspects(trained):
    assert load_tagger("zh", trained[0]) is None
    with pytest.raises(InputError, match="not trained on aspects"):
        load_aspect_tagger("en", trained[0])


def test_a_finished_classifier_is_not_overwritten(trained):
    with pytest.raises(InputError, match="--overwrite"):
        train(trained[0].parent, "other.csv", "")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("classifier.json", '{"format_version": 99}', "newer emotrans"),
        ("classifier.json", "[]", "damaged"),
        ("vocabulary.json", "{", "damaged"),
        ("model.onnx", "text", "damaged"),
    ],
)
def test_a_bad_folder_is_refused(trained, tmp_path, name, content, message):
    for path in trained[0].iterdir():
        (tmp_path / path.name).write_bytes(content.encode() if path.name == name else path.read_bytes())
    with pytest.raises(ModelError, match=message):
        load_tagger("en", tmp_path)


def test_several_labels_a_text(tmp_path, reviews):
    rows = [{"text": text, "labels": [label]} for text, label in reviews]
    pairs = zip(reviews[0::3], reviews[1::3], strict=True)
    rows += [{"text": f"{a} {b}", "labels": ["praise", "complaint"]} for (a, _), (b, _) in pairs]
    train(tmp_path, "rows.jsonl", json_lines(rows), "--multi-label", "--architecture", "cnn")
    [emotion] = load_tagger("en", tmp_path / "model").tag(["the shop was superb my order was broken"])
    assert {label for label, score in emotion.scores.items() if score > 0.5} == {"praise", "complaint"}


def test_aspects_of_ones_own(tmp_path):
    things = ["food", "room", "bed", "view", "wine", "pool"]
    rows = [
        {"text": f"the {a} was {x} and the {b} was {y}", "label": label, "aspect": aspect}
        for a in things
        for b in things
        for x, y in (("good", "bad"), ("bad", "good"))
        for aspect, label in ((a, x), (b, y))
        if a != b
    ]
    train(
        tmp_path,
        "rows.jsonl",
        json_lines(rows),
        "--aspect-column",
        "aspect",
        "--epochs",
        "8",
        "--patience",
        "8",
    )
    tagger, text = load_aspect_tagger("en", tmp_path / "model"), ["the view was bad and the food was good"]
    assert [tagger.tag(text, aspect)[0].polarity for aspect in ("view", "food")] == ["negative", "positive"]


def test_a_resumed_run_equals_an_unbroken_one(new_job, tmp_path):
    whole, resumed = new_job(epochs=2), new_job(epochs=2)
    list(whole.train())
    list(islice(new_job(epochs=2).train(tmp_path / "state"), 1))
    assert [progress.epoch for progress in resumed.train(tmp_path / "state")] == [2]
    torch.testing.assert_close(resumed.trainer.network.state_dict(), whole.trainer.network.state_dict())
    with pytest.raises(InputError, match="other data or settings"):
        next(new_job(seed=2).train(tmp_path / "state"))


def test_training_stops_early_and_keeps_the_best_epoch(new_job):
    trainer, scores, heads = new_job(patience=1).trainer, iter([0.5, 0.7, 0.6, 0.9]), []
    for _ in trainer.run(lambda network: next(scores)):
        heads.append(trainer.average.head.weight.clone())
    assert len(heads) == 3 and trainer.best.head.weight.equal(heads[1])


def test_calibration_undoes_overconfidence():
    torch.manual_seed(0)
    logits = torch.randn(2000, 4)
    labels = torch.eye(3, dtype=torch.bool)[logits[:, :3].softmax(-1).multinomial(1)[:, 0]]
    assert fit_view_weights(4 * logits.unsqueeze(0), labels, False).item() == pytest.approx(0.25, abs=0.03)


@pytest.mark.parametrize(
    "setting", ["topic=3", "topics=many", "topics=-1", "ordered=maybe", "hidden_size=12"]
)
def test_bad_settings_are_refused(setting):
    with pytest.raises(InputError):
        parse_config("tb-lstm", [setting])
