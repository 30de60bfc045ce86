"""Making, loading and writing a Marian model as a standard transformers folder."""

import copy
import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from emotrans.errors import ModelError
from emotrans.translators.backend import Profile
from emotrans.translators.checkpoint import TOKENIZER_FILES, Checkpoint
from emotrans.translators.converter import load_model
from emotrans.translators.profile import read_json_object, write_profile
from emotrans.translators.training.loss import SHUT_OUT
from emotrans.translators.training.pairs import Languages
from emotrans.translators.training.settings import Shape
from emotrans.translators.training.vocabulary import write_vocabulary

_HEAD_WIDTH = 64


def create_model(
    folder: Path, sources: Sequence[str], targets: Sequence[str], shape: Shape, seed: int = 0
) -> Any:
    """Return an untrained model, after writing into `folder` a vocabulary learnt from the texts."""
    folder.mkdir(parents=True, exist_ok=True)
    pieces, writable = write_vocabulary(folder, sources, targets, shape)
    torch.manual_seed(seed)
    model: Any = transformers.MarianMTModel(_config(shape, len(pieces)))
    with torch.no_grad():
        model.lm_head.weight.normal_(std=0.7 * shape.width**-0.5)[-1] = 0
        model.final_logits_bias[0, writable:] = SHUT_OUT
        for name, weight in model.named_parameters():
            if name.endswith(("out_proj.weight", "fc2.weight")):
                weight *= 0.3  # layers that start near the identity keep a deep post-norm stack stable
    model.generation_config.update(num_beams=4, max_length=512, bad_words_ids=[[len(pieces) - 1]])
    return model


def open_model(checkpoint: Checkpoint) -> Any:
    """Return a checkpoint's model in float32."""
    if checkpoint.family != "marian":
        raise ModelError(
            f"{checkpoint.name} is not a Marian model; name one with --base, or leave --base out"
        )
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return load_model(checkpoint)
    except Exception as error:  # each weight format fails in its own way
        cause = (str(error).strip() or repr(error)).splitlines()[0]
        raise ModelError(f"cannot load {checkpoint.name} ({cause}); check {checkpoint.folder}") from error


def save_weights(model: Any, folder: Path) -> None:
    """Write the configuration, and the weights in float16."""
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    small = copy.deepcopy(model).to("cpu", torch.float16)
    small.save_pretrained(folder)
    small.config.dtype = torch.float32  # what transformers loads them as: float16 is slow on a CPU
    small.config.save_pretrained(folder)
    shutil.copymode(folder / "config.json", folder / "model.safetensors")  # it is written for its owner alone


def export(model: Any, base: Checkpoint, languages: Languages, profile: Profile, folder: Path) -> None:
    """Write a whole model into an empty folder, with the tokeniser of its base."""
    save_weights(model, folder)
    for name in (*TOKENIZER_FILES["marian"], *["target_vocab.json"] * base.separate_vocabs):
        shutil.copyfile(base.folder / name, folder / name)
    known = base.folder / "tokenizer_config.json"
    settings = read_json_object(known) if known.is_file() else {}
    settings = {"source_lang": languages[0], "target_lang": languages[1]} | settings
    (folder / known.name).write_text(json.dumps(settings, indent=2) + "\n", encoding="utf-8")
    write_profile(folder, profile)


def _config(shape: Shape, pieces: int) -> Any:
    heads = shape.width // _HEAD_WIDTH
    return transformers.MarianConfig(
        vocab_size=pieces,
        d_model=shape.width,
        encoder_layers=shape.encoder_layers,
        decoder_layers=shape.decoder_layers,
        encoder_attention_heads=heads,
        decoder_attention_heads=heads,
        encoder_ffn_dim=4 * shape.width,
        decoder_ffn_dim=4 * shape.width,
        activation_function="relu",
        max_position_embeddings=512,
        scale_embedding=True,
        init_std=0.5 * shape.width**-0.5,
        pad_token_id=pieces - 1,
        decoder_start_token_id=pieces - 1,
    )
