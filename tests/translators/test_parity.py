"""Our tokenisation and float32 decoding against transformers'."""

import json

import pytest
import torch
from transformers import AutoTokenizer, MarianMTModel, MarianTokenizer

from emotrans.translators.backend import Search
from emotrans.translators.loading import load_backend
from emotrans.translators.locating import obtain
from emotrans.translators.tokenizer import Tokenizer

SENTENCES = [
    "这家店服务太差了！",
    "我今天非常高兴。",
    "你不喜欢他们吗？",
    "好",
    "  ＡＢ，😂 鑫\t我 ",
    "他们真的太生气了，我害怕。",
]


def keep(folder):
    pass


def as_half_precision_bin(folder):
    torch.save(MarianMTModel.from_pretrained(folder).half().state_dict(), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()


def with_trained_pad(folder):
    model = MarianMTModel.from_pretrained(folder)
    with torch.no_grad():
        model.model.shared.weight[-1] = torch.linspace(-1, 1, model.config.d_model)
    model.save_pretrained(folder)


def greedy(model, ids, steps):
    forbidden = [1, model.config.decoder_start_token_id]
    options = {"max_new_tokens": steps, "min_new_tokens": 1, "num_beams": 1, "suppress_tokens": forbidden}
    return model.generate(torch.tensor([ids]), **options)[0, 1:].tolist()


@pytest.mark.parametrize(
    ("options", "change", "prefix"),
    [
        ({}, keep, ""),
        ({}, as_half_precision_bin, ""),
        ({}, with_trained_pad, ""),
        ({"separate_vocabs": True}, keep, ""),
        ({"languages": ("zho", "gem"), "tokens": (">>deu<<", ">>eng<<")}, keep, ">>eng<<"),
    ],
)
def test_float32_equals_transformers(make_marian, conversions, options, change, prefix):
    folder = make_marian("model", **options)
    change(folder)
    backend = load_backend(folder, "zh", "en", compute_type="float32")
    model = MarianMTModel.from_pretrained(folder, dtype=torch.float32)
    tokenizer = MarianTokenizer.from_pretrained(folder)
    vocab = json.loads((folder / "vocab.json").read_text())
    outputs = set()
    for sentence in SENTENCES:
        pieces = backend.tokenizer.source_pieces(sentence)
        ids = tokenizer(prefix + sentence).input_ids
        assert [vocab.get(piece, 1) for piece in backend.tokenizer.model_input(pieces)] == ids
        [[ours]] = backend.translate([sentence], Search())
        theirs = greedy(model, ids, 3 * len(pieces) + 12)
        assert ours.text == tokenizer.decode(theirs, skip_special_tokens=True)
        assert ours.finished == (theirs[-1] == 0)
        outputs.add(ours.text)
    assert len(outputs) > 2  # the network does depend on its input


def test_score_is_the_negative_loss(tiny_marian, conversions):
    backend = load_backend(tiny_marian, "zh", "en", compute_type="float32")
    model, tokenizer = (
        MarianMTModel.from_pretrained(tiny_marian),
        MarianTokenizer.from_pretrained(tiny_marian),
    )
    targets = ["this shop is too bad !", "I happy", ""]
    batches = [
        tokenizer(s, text_target=t, return_tensors="pt") for s, t in zip(SENTENCES, targets, strict=False)
    ]
    expected = [-model(**batch).loss.item() for batch in batches]
    assert backend.score(SENTENCES[:3], targets) == pytest.approx(expected, abs=0.02)


def test_t5_tokenisation_equals_transformers(t5_small):
    checkpoint = obtain(t5_small, None, notify=print)
    ours, theirs = (
        Tokenizer(checkpoint, checkpoint.prefix("en", "de")),
        AutoTokenizer.from_pretrained(checkpoint.folder),
    )
    for sentence in ["I don't like it!", "  “Café”   prices… rose 4.5%", "SO SICK 😂 of\tｔｈｉｓ"]:
        pieces = ours.model_input(ours.source_pieces(sentence))
        assert (
            theirs.convert_tokens_to_ids(pieces)
            == theirs(f"translate English to German: {sentence}").input_ids
        )
