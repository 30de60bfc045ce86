"""Fixtures for all tests: a store of their own, and models that need no shared data."""

import io
import json
import random

import pytest

_CHINESE = "我 你 他们 这家店 服务 今天 真的 非常 太 不 高兴 生气 难过 喜欢 讨厌 害怕 好 差 了 吗 ， 。 ！ ？"
_ENGLISH = (
    "I you they this shop service today really very too not happy angry sad like hate fear good bad , . ! ?"
)


@pytest.fixture(scope="session", autouse=True)
def emotrans_home(tmp_path_factory):
    """One store for the whole run, so that each model is converted once and the user's is never touched."""
    home = tmp_path_factory.mktemp("emotrans-home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EMOTRANS_HOME", str(home))
        yield home


@pytest.fixture(scope="session")
def t5_small():
    """A real en-de, en-fr and en-ro model, downloaded on first use."""
    return "google-t5/t5-small"


@pytest.fixture(scope="session")
def tiny_marian(make_marian):
    """The folder of a seeded, untrained zh-en Marian checkpoint. Its output is nonsense. Do not change it."""
    return make_marian("tiny-marian")


@pytest.fixture(scope="session")
def make_marian(tmp_path_factory):
    """Return a function that writes a tiny Marian checkpoint in the layout of OPUS-MT."""

    def make(name, *, languages=("zho", "eng"), tokens=(), separate_vocabs=False):
        folder = tmp_path_factory.mktemp("models") / name
        folder.mkdir()
        source = _train_pieces(folder / "source.spm", _CHINESE.split(), "")
        target = _train_pieces(folder / "target.spm", _ENGLISH.split(), " ")
        vocab = _write_vocab(folder / "vocab.json", [*tokens, *source, *([] if separate_vocabs else target)])
        target_vocab = _write_vocab(folder / "target_vocab.json", target) if separate_vocabs else vocab
        settings = {
            "source_lang": languages[0],
            "target_lang": languages[1],
            "separate_vocabs": separate_vocabs,
        }
        (folder / "tokenizer_config.json").write_text(json.dumps(settings))
        _seeded_network(len(vocab), len(target_vocab), separate_vocabs).save_pretrained(folder)
        return folder

    return make


def _train_pieces(path, words, space):
    import sentencepiece

    rng = random.Random(0)
    lines = [space.join(rng.choices(words, k=8)) for _ in range(300)]
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines), model_writer=model, vocab_size=60, hard_vocab_limit=False,
        character_coverage=1.0, num_threads=1, minloglevel=2,
    )  # fmt: skip
    path.write_bytes(model.getvalue())
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [processor.id_to_piece(index) for index in range(3, processor.get_piece_size())]


def _write_vocab(path, pieces):
    vocab = {piece: index for index, piece in enumerate(dict.fromkeys(["</s>", "<unk>", *pieces, "<pad>"]))}
    path.write_text(json.dumps(vocab))
    return vocab


def _seeded_network(source_size, target_size, separate_vocabs):
    import torch
    from transformers import MarianConfig, MarianMTModel

    config = MarianConfig(
        vocab_size=source_size, decoder_vocab_size=target_size,
        share_encoder_decoder_embeddings=not separate_vocabs,
        d_model=32, encoder_layers=2, decoder_layers=2, encoder_attention_heads=4, decoder_attention_heads=4,
        encoder_ffn_dim=64, decoder_ffn_dim=64, max_position_embeddings=128, activation_function="swish",
        scale_embedding=True, init_std=0.3, eos_token_id=0, forced_eos_token_id=None,
        pad_token_id=target_size - 1, decoder_start_token_id=target_size - 1,
    )  # fmt: skip
    with torch.random.fork_rng():
        torch.manual_seed(0)
        model = MarianMTModel(config)
    model.final_logits_bias[0, 0] = 2.5  # so that some sentences end, and some run into the limit
    return model
