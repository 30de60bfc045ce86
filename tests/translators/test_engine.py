import json
import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import regex
from safetensors.torch import load_file, save_file

from emotrans.errors import LanguageError, ModelError
from emotrans.translators import store
from emotrans.translators.backend import Hypothesis, Search
from emotrans.translators.batching import batch_by_tokens, split_pieces
from emotrans.translators.loading import load_backend, model_pair

SENTENCES = ["我很高兴。", "这家店服务太差了，我真的非常生气！" * 2, "好", "你害怕吗？", "他们不喜欢今天"]


def test_t5_translates_from_a_cold_store(t5_small):
    assert model_pair(t5_small) == (None, None)
    german = load_backend(t5_small, "en", "de")
    first, second = german.translate(["I hate this printer.", "Thank you very much!"], Search(4, 3))
    assert german.compute_type.startswith("int8")
    assert "Drucker" in first[0].text and "Dank" in second[0].text
    assert len({hypothesis.text for hypothesis in first}) == 3
    right, wrong = german.score(
        ["I hate this printer."] * 2, ["Ich hasse diesen Drucker.", "Ich liebe den Hund."]
    )
    assert 0 > right > wrong
    assert "chien" in load_backend(t5_small, "en", "fr").translate(["The dog is happy."], Search())[0][0].text
    with pytest.raises(LanguageError, match="translates en-de, en-fr, en-ro, not de-en"):
        load_backend(t5_small, "de", "en")


@pytest.mark.parametrize("typed", ["</s>", "<unk>", "<pad>", ">>fra<<"])
def test_a_typed_control_token_stays_text(tiny_backend, t5_small, typed):
    t5 = load_backend(t5_small, "en", "de")
    for tokenizer in (tiny_backend.tokenizer, t5.tokenizer):
        assert typed not in set(tokenizer.source_pieces(f"{typed}我{typed}")) - {"<unk>"}
    [[result]] = t5.translate([f"I hate {typed} and I love my dog."], Search())
    assert "Hund" in result.text and "<unk>" not in result.text


def test_results_keep_their_places_in_any_batch_and_thread(tiny_marian, conversions):
    backend = load_backend(tiny_marian, "zh", "en", compute_type="float32")
    alone = [backend.translate([sentence], Search())[0][0].text for sentence in SENTENCES]
    with ThreadPoolExecutor(4) as pool:
        for results in pool.map(lambda _: backend.translate(SENTENCES * 20, Search()), range(4)):
            # A batch may allow a loop to run a little longer.
            assert all(
                found[0].text.startswith(text) for found, text in zip(results, alone * 20, strict=True)
            )


def test_nothing_to_translate(tiny_backend):
    assert tiny_backend.translate([], Search()) == tiny_backend.score([], []) == []
    assert tiny_backend.translate(["", " "], Search(4)) == [[Hypothesis("")]] * 2
    assert len(tiny_backend.translate(["\ud83d\0"], Search())) == 1


def test_input_past_the_position_limit_is_translated_in_parts(t5_small, tiny_backend):
    text = "The weather was cold. " * 110 + "My dog is happy."
    backend = load_backend(t5_small, "en", "de")
    assert len(backend.tokenizer.source_pieces(text)) > 512
    parts = []
    backend._decode = lambda found, search: [parts.append(p) or [Hypothesis(str(len(parts)))] for p in found]
    assert backend.translate([text], Search()) == [[Hypothesis("1 2 3")]]
    assert " ".join(map(backend.tokenizer.decode, parts)) == text and all(part[-1] == "." for part in parts)
    assert tiny_backend.translate(["我很高兴" * 200], Search(2, 2))[0][0].text
    assert math.isfinite(tiny_backend.score(["我很高兴" * 200], ["very happy " * 300])[0])


def test_a_loop_ends_early_and_says_so(folder, conversions):
    weights = load_file(folder / "model.safetensors")
    weights["final_logits_bias"][0, json.loads((folder / "vocab.json").read_text())["▁happy"]] = 50
    weights["final_logits_bias"][0, 1] = 60  # <unk>
    save_file(weights, folder / "model.safetensors")
    backend = load_backend(folder, "zh", "en")
    short = backend.translate(["好", "我不好" * 15], Search())[0][0]
    assert not short.finished and set(short.text.split()) == {"happy"} and len(short.text.split()) <= 18
    assert "happy " * 3 + "happy" not in backend.translate(["好"], Search(forbid_repeats=True))[0][0].text


@pytest.mark.parametrize(("target", "has_han"), [("eng", False), ("zho", True)])
def test_the_output_layer_keeps_what_the_target_can_use(make_marian, conversions, target, has_han):
    folder = make_marian("model", languages=("jpn", target))
    weights = load_file(folder / "model.safetensors")
    weights["final_logits_bias"][0, json.loads((folder / "vocab.json").read_text())["▁sad"]] = -math.inf
    save_file(weights, folder / "model.safetensors")
    load_backend(folder, "ja", target[:2])
    [path] = store.conversions_folder(folder).rglob("target_vocabulary.json")
    pieces = json.loads(path.read_bytes())
    assert "▁happy" in pieces and "▁sad" not in pieces and "高兴" not in pieces
    assert any(regex.search(r"\p{Han}", piece) for piece in pieces) == has_han


@pytest.mark.parametrize("options", [{"compute_type": "int4"}, {"threads": 0}])
def test_bad_settings_are_refused(tiny_marian, options):
    with pytest.raises(ModelError):
        load_backend(tiny_marian, "zh", "en", **options)


@pytest.mark.parametrize("seed", range(5))
def test_parts_and_batches_lose_nothing(seed):
    rng = random.Random(seed)
    for _ in range(50):
        pieces, limit = rng.choices(["▁a", "b", "。", "▁"], k=rng.randrange(200)), rng.randint(1, 40)
        parts = list(split_pieces(pieces, limit))
        assert [piece for part in parts for piece in part] == pieces
        assert all(0 < len(part) <= limit for part in parts)
        lengths = [rng.randint(1, 300) for _ in pieces]
        batches = list(batch_by_tokens(lengths, 256, rng.randint(1, 8)))
        assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
        assert all(len(b) == 1 or len(b) * max(lengths[index] for index in b) <= 256 for b in batches)


def test_very_short_sentences_do_not_make_a_batch_of_very_many():
    assert max(map(len, batch_by_tokens([1] * 5000, 1024, 2))) == 64
