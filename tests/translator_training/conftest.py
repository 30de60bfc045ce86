"""A toy language pair that a tiny real network learns in seconds."""

from random import Random

import pytest
import torch

from emotrans.translators.training.job import Job, train
from emotrans.translators.training.material import Files
from emotrans.translators.training.settings import Settings, Shape

SUBJECTS = {
    "猫": "The cat",
    "狗": "The dog",
    "老师": "The teacher",
    "医生": "The doctor",
    "孩子": "The child",
}
DEGREES = {"很": "very", "不": "not", "有点": "a bit", "总是": "always"}
FEELINGS = {"生气": "angry", "开心": "happy", "难过": "sad", "害怕": "afraid", "失望": "disappointed"}


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """Threads only slow a network this small."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="session")
def toy_pairs():
    pairs = [
        (f"{subject}{degree}{feeling}。", f"{SUBJECTS[subject]} is {DEGREES[degree]} {FEELINGS[feeling]}.")
        for subject in SUBJECTS
        for degree in DEGREES
        for feeling in FEELINGS
    ]
    Random(0).shuffle(pairs)
    return pairs


@pytest.fixture(scope="session")
def write_pairs():
    def write(path, pairs):
        path.write_text("".join(f"{source}\t{target}\n" for source, target in pairs), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def toy_job(tmp_path_factory, toy_pairs, write_pairs):
    """Make a job that trains a new model on all but the first ten pairs, which are its dev pairs."""
    folder = tmp_path_factory.mktemp("toy")
    files = Files(
        [write_pairs(folder / "train.tsv", toy_pairs[10:])], write_pairs(folder / "dev.tsv", toy_pairs[:10])
    )

    def job(output, **settings):
        shape = Shape(width=64, encoder_layers=1, decoder_layers=1)
        settings = {"batch_pieces": 512, "learning_rate": 8e-3, "checks": 2} | settings
        return Job(files, ("zh", "en"), output, None, Settings(**settings), shape)

    return job


@pytest.fixture(scope="session")
def toy_model(tmp_path_factory, toy_job):
    folder = tmp_path_factory.mktemp("trained") / "model"
    train(toy_job(folder, epochs=40))
    return folder
