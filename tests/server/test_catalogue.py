import shutil

import pytest

from emotrans import ModelError
from emotrans.server import catalogue, find_models
from emotrans.translators.loading import StoredModel


@pytest.fixture
def store(monkeypatch):
    """A list that stands for the store. Nothing in it can be loaded."""
    models = [
        StoredModel("compact", (("zh", "en"),), 0),
        StoredModel("google-t5/t5-small", (("en", "de"), ("en", "fr")), 0),
        StoredModel("Helsinki-NLP/opus-mt-en-de", (("en", "de"),), 0),
    ]
    monkeypatch.setattr(catalogue, "stored_models", lambda: models)
    return models


def test_named_models_come_first_and_then_each_pairs_default(store, tiny_marian):
    offers = find_models([str(tiny_marian)], print)
    assert [(pair, offer.name) for pair, offer in offers.items()] == [
        (("zh", "en"), "tiny-marian"),
        (("en", "de"), "Helsinki-NLP/opus-mt-en-de"),
        (("en", "fr"), "google-t5/t5-small"),
    ]


def test_a_removed_model_is_not_downloaded_again(store, tiny_marian, monkeypatch):
    offers = find_models([str(tiny_marian)], print)
    monkeypatch.setattr(catalogue, "load_backend", lambda *_, **__: pytest.fail("it would download"))
    store.clear()
    with pytest.raises(ModelError, match="was removed"):
        offers["en", "fr"].load()


def test_a_model_without_languages_asks_for_them(tiny_marian, tmp_path):
    folder = shutil.copytree(tiny_marian, tmp_path / "unnamed")
    (folder / "tokenizer_config.json").write_text("{}")
    with pytest.raises(ModelError, match="--model zh-en="):
        find_models([str(folder)], print)


def test_an_installed_engine_is_served_for_its_pair(store, monkeypatch):
    class EntryPoint:
        def load(self):
            return lambda source, target: lambda sentences: sentences

    monkeypatch.setattr(catalogue, "installed_engine", lambda name: EntryPoint())
    notices = []
    offers = find_models(["ja-en=echo", "ja-en=other"], notices.append)
    assert offers["ja", "en"].name == "echo" and offers["zh", "en"].name == "compact"
    assert "named before other" in notices[0] and "non-commercial" in notices[1]
