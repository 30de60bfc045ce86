import datetime
import math
import os
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file, save_file
from typer.testing import CliRunner

from emotrans.cli.models import app
from emotrans.errors import ModelError
from emotrans.translators import conversion, store
from emotrans.translators.loading import load_backend, stored_models

LOAD = """
import sys
from emotrans.translators.backend import Search
from emotrans.translators.loading import load_backend
backend = load_backend(None, "zh", "en", notify=lambda message: print(message, file=sys.stderr))
backend.translate(["我很高兴"], Search())
print(backend.name, *{"huggingface_hub", "torch", "transformers"} & set(sys.modules))
"""


def change_weights(folder, change):
    weights = load_file(folder / "model.safetensors")
    change(weights)
    save_file(weights, folder / "model.safetensors")


def start_loading():
    return subprocess.Popen(
        [sys.executable, "-c", LOAD], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def test_two_processes_prepare_a_model_once_and_a_third_needs_no_hub(hub):
    outputs = [process.communicate() for process in [start_loading(), start_loading()]]
    assert all(out.startswith("Helsinki-NLP/opus-mt-zh-en") and "torch" not in out for out, _ in outputs), (
        outputs
    )
    assert "".join(notices for _, notices in outputs).count("Converting") == 1
    assert hub.requests.count(("GET", "model.safetensors", None)) == 1
    hub.requests.clear()
    assert start_loading().communicate() == ("Helsinki-NLP/opus-mt-zh-en\n", "")
    assert not hub.requests


def test_a_folder_is_converted_again_only_when_it_changes(folder, conversions):
    before = sorted(folder.iterdir())
    first = load_backend(folder, "zh", "en").score(["好"], ["good"])
    load_backend(str(folder), "zh", "en")
    assert len(conversions) == 1 and sorted(folder.iterdir()) == before
    stamp = (folder / "model.safetensors").stat().st_mtime_ns
    change_weights(folder, lambda weights: [tensor.mul_(0.5) for tensor in weights.values()])
    os.utime(folder / "model.safetensors", ns=(stamp, stamp))
    assert load_backend(folder, "zh", "en").score(["好"], ["good"]) != first
    assert len(list(store.home().rglob("model.bin"))) == 1


def test_an_interrupted_conversion_leaves_nothing_in_use(folder, conversions, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(conversion, "working_precision", interrupt)
        load_backend(folder, "zh", "en")
    assert not list(store.home().rglob("model.bin"))
    left_by_a_kill = store.conversions_folder(folder) / "tmp1234" / "staged"
    left_by_a_kill.mkdir(parents=True)
    load_backend(folder, "zh", "en")
    assert len(conversions) == 2 and not left_by_a_kill.parent.exists()


def test_a_model_that_int8_ruins_runs_in_float32(folder, conversions):
    def hide_outliers(weights):
        # A dead unit's huge outgoing weights change nothing in float32, and round the rest to zero in int8.
        for layer in [name.removesuffix("fc2.weight") for name in weights if name.endswith("fc2.weight")]:
            weights[layer + "fc1.weight"][0] = weights[layer + "fc1.bias"][0] = 0
            weights[layer + "fc2.weight"][:, 0] = 1e4

    def calm(weights):
        # Sharp random attention magnifies rounding, so much that some processors reject the untouched model.
        for name, tensor in weights.items():
            if name.endswith("q_proj.weight"):
                tensor.mul_(0.01)

    change_weights(folder, calm)
    assert load_backend(folder, "zh", "en").compute_type.startswith("int8")
    change_weights(folder, hide_outliers)
    notices = []
    assert load_backend(folder, "zh", "en", notify=notices.append).compute_type == "float32"
    assert "badly in int8" in notices[-1]


def test_damaged_weights_are_refused(folder, conversions):
    change_weights(folder, lambda weights: weights["model.decoder.layers.0.fc1.bias"].fill_(math.nan))
    with pytest.raises(ModelError, match="damaged"):
        load_backend(folder, "zh", "en")
    change_weights(folder, lambda weights: weights.pop("model.decoder.layers.0.fc1.bias"))
    with pytest.raises(ValueError, match="weights lack"):
        load_backend(folder, "zh", "en")


def test_a_bin_file_is_read_as_weights_only(folder):
    weights = load_file(folder / "model.safetensors")
    (folder / "model.safetensors").unlink()
    torch.save({**weights, "saved": datetime.date(2020, 1, 1)}, folder / "pytorch_model.bin")
    with pytest.raises(ModelError, match=r"^cannot convert my-model \(Weights only load failed\); .*\Z"):
        load_backend(folder, "zh", "en")


def test_an_unwritable_store_names_the_remedy(folder, monkeypatch):
    monkeypatch.setenv("EMOTRANS_HOME", str(folder / "config.json" / "store"))
    with pytest.raises(ModelError, match="set EMOTRANS_HOME"):
        load_backend(folder, "zh", "en")


def test_the_command_downloads_lists_and_removes(hub, bundled, folder):
    def run(*arguments):
        return CliRunner().invoke(app, list(arguments), catch_exceptions=False).stdout

    run("download", "zh-en", str(folder), "compact")
    names = ["compact", "Helsinki-NLP/opus-mt-zh-en", str(folder)]
    assert [line.split()[:2] for line in run("list").splitlines()] == [[name, "zh-en"] for name in names]
    run("remove", "opus-mt-zh-en", str(folder), "compact")
    assert [model.name for model in stored_models()] == ["compact"]
    assert (folder / "model.safetensors").is_file() and not list(store.home().rglob("model.*"))
    with pytest.raises(ModelError, match="holds nothing"):
        run("remove", "zh-en")


def test_a_store_can_be_moved_to_an_offline_machine(hub, conversions, monkeypatch, tmp_path):
    name = load_backend(None, "zh", "en").name
    monkeypatch.setenv("EMOTRANS_HOME", str(store.home().rename(tmp_path / "moved")))
    hub.fault = "refuses"
    assert load_backend(None, "zh", "en").name == name
    assert conversions == [model.name for model in stored_models() if model.name != "compact"] == [name]
