"""The default model and its fallback, against a mock hub."""

import shutil
from pathlib import Path

import pytest
from huggingface_hub import constants

from emotrans.errors import LanguageError, ModelError
from emotrans.translators import failures, loading
from emotrans.translators.loading import load_backend, model_pair

DEFAULT = "Helsinki-NLP/opus-mt-zh-en"
pytestmark = pytest.mark.usefixtures("bundled")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("refuses", "HTTP 403"),
        ("hangs", "did not answer"),
        ("breaks off", "broke off"),
        ("stalls", "broke off"),
        ("corrupts", "damaged"),
    ],
)
def test_the_default_falls_back_and_says_why(hub, monkeypatch, fault, reason):
    monkeypatch.setattr(loading, "_PATIENCE_BEFORE_FALLBACK", 1.0)
    hub.fault, notices = fault, []
    assert load_backend(None, "zh", "en", notify=notices.append).name == "compact"
    [notice] = [notice for notice in notices if "bundled" in notice]
    assert reason in notice and "non-commercial" in notice and "emotrans models download zh-en" in notice

    hub.fault, notices = None, []
    hub.requests.clear()
    assert load_backend(None, "zh", "en", notify=notices.append).name == "compact"
    assert notices == [notice] and not hub.requests

    monkeypatch.setattr(failures, "_REMEMBERED_SECONDS", 0)
    assert load_backend(None, "zh", "en").name == DEFAULT


def test_a_named_model_never_falls_back_and_always_tries(hub):
    hub.fault = "refuses"
    load_backend(None, "zh", "en")
    with pytest.raises(ModelError, match=f"cannot download {DEFAULT} .*HTTP 403.*HF_ENDPOINT"):
        load_backend(DEFAULT, "zh", "en")
    hub.fault = None
    assert load_backend(DEFAULT, "zh", "en").name == load_backend(None, "zh", "en").name == DEFAULT


def test_other_pairs_have_no_fallback(hub):
    with pytest.raises(LanguageError, match="no default model for de-xx"):
        load_backend(None, "de", "xx")
    with pytest.raises(LanguageError, match="both en"):
        load_backend(None, "en", "en")
    with pytest.raises(ModelError, match="no such model"):
        load_backend("nobody/nothing", "de", "en")
    hub.fault = "refuses"
    with pytest.raises(ModelError, match="opus-mt-de-en"):
        load_backend(None, "de", "en")


def test_a_broken_download_resumes(hub):
    hub.fault = "breaks off once"
    assert load_backend(None, "zh", "en").name == DEFAULT
    half = (hub.folder / "model.safetensors").stat().st_size // 2
    assert hub.requests[-1] == ("GET", "model.safetensors", f"bytes={half}-")


def test_a_wrong_pair_is_refused_before_the_weights(hub):
    assert model_pair(DEFAULT) == ("zh", "en")
    with pytest.raises(LanguageError, match="translates zh-en"):
        load_backend(DEFAULT, "de", "en")
    assert "model.safetensors" not in {file for _, file, _ in hub.requests}


def test_offline_mode_asks_nothing_and_uses_the_cache_of_transformers(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    notices = []
    assert load_backend(None, "zh", "en", notify=notices.append).name == "compact"
    assert "HF_HUB_OFFLINE" in notices[0]
    cached = Path(constants.HF_HUB_CACHE, "models--Helsinki-NLP--opus-mt-zh-en")
    shutil.copytree(hub.folder, cached / "snapshots" / "abc")
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text("abc")
    assert load_backend(DEFAULT, "zh", "en").name == DEFAULT
    assert not hub.requests
