import json

import pytest

from emotrans.errors import LanguageError, ModelError
from emotrans.translators.backend import Profile
from emotrans.translators.checkpoint import read_checkpoint
from emotrans.translators.loading import load_backend, model_pair
from emotrans.translators.profile import write_profile


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("label", "code"),
    [
        ("zho", "zh"),
        ("de", "de"),
        ("models/opus.zip/fr", "fr"),
        ("mul", None),
        ("ROMANCE", None),
        (None, None),
    ],
)
def test_the_pair_comes_from_the_tokeniser(folder, label, code):
    edit(folder / "tokenizer_config.json", source_lang=label)
    assert model_pair(folder) == (code, "en")


def test_a_folder_that_names_no_pair_takes_any(folder):
    (folder / "tokenizer_config.json").unlink()
    assert read_checkpoint(folder, "m").prefix("fi", "sv") == ""


def test_another_pair_is_refused_before_conversion(folder, conversions):
    with pytest.raises(LanguageError, match="my-model translates zh-en, not de-en"):
        load_backend(folder, "de", "en")
    assert not conversions


def test_target_tokens(folder):
    edit(
        folder / "vocab.json",
        **dict.fromkeys([">>cmn<<", ">>cmn_Hant<<", ">>cmn_Hans<<", ">>fra<<", ">>fr_CA<<"], 2),
    )
    edit(folder / "tokenizer_config.json", source_lang="eng", target_lang="mul")
    checkpoint = read_checkpoint(folder, "m")
    assert (checkpoint.prefix("en", "zh"), checkpoint.prefix("en", "fr")) == (">>cmn_Hans<<", ">>fra<<")
    with pytest.raises(LanguageError, match="en-zh, en-fr, not en-de"):
        checkpoint.prefix("en", "de")


def test_the_profile_defaults_by_size_and_round_trips(folder):
    assert read_checkpoint(folder, "m").profile == Profile(clause_length=12)
    edit(folder / "config.json", d_model=512)
    assert read_checkpoint(folder, "m").profile == Profile()
    (folder / "emotrans.json").write_text(
        '{"format": 1, "stand_ins": true, "later": 1}', encoding="utf-8-sig"
    )
    assert read_checkpoint(folder, "m").profile == Profile(stand_ins=True)
    write_profile(folder, Profile(30, inline_renderings=True))
    assert read_checkpoint(folder, "m").profile == Profile(30, inline_renderings=True)


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("config.json", None, "has no config.json"),
        ("config.json", "{", "cannot read"),
        ("config.json", '{"model_type": "bert"}', "of type bert"),
        ("source.spm", None, "has no source.spm"),
        ("target.spm", "junk", "not a readable SentencePiece model"),
        ("vocab.json", "[]", "not a JSON object"),
        ("model.safetensors", None, "has no weights"),
        ("emotrans.json", '{"format": 2}', "upgrade emotrans"),
        ("emotrans.json", '{"format": 1, "clause_length": 0}', "positive whole number"),
        ("emotrans.json", '{"format": 1, "stand_ins": "yes"}', "true or false"),
    ],
)
def test_a_broken_folder_gets_one_line(folder, conversions, file, content, cause):
    (folder / file).unlink() if content is None else (folder / file).write_text(content)
    with pytest.raises(ModelError, match=cause) as raised:
        load_backend(folder, "zh", "en")
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    "model", ["", "nowhere", "./nowhere", "my-model/typo", "my-model/config.json", "a/b/c"]
)
def test_a_missing_folder_is_not_sought_on_the_hub(folder, hub, monkeypatch, model):
    monkeypatch.chdir(folder.parent)
    with pytest.raises(ModelError, match="is not a folder"):
        load_backend(model, "zh", "en")
    assert not hub.requests
