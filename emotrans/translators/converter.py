"""Converts a checkpoint to CTranslate2. Runs in a process of its own, because it imports torch.

Usage: python -m emotrans.translators.converter CHECKPOINT OUTPUT int8|float32
"""

import sys
from pathlib import Path
from typing import Any

import torch
import transformers
from ctranslate2.converters.transformers import BartLoader, T5Loader

from emotrans.translators.checkpoint import Checkpoint, read_checkpoint
from emotrans.translators.profile import read_json_object
from emotrans.translators.shortlist import writable_ids
from emotrans.translators.tokenizer import END, UNKNOWN, load_sentencepiece

_NEVER = -1e4  # a logit bias that float16 can still hold


def convert(checkpoint: Checkpoint, output: Path, precision: str) -> None:
    """Write `output/float32`, and `output/int8` too if that is the precision wanted."""
    model = load_model(checkpoint)
    for quantization in dict.fromkeys(["float32", precision]):  # int8 last: it scales the weights in place
        spec = _build_spec(checkpoint, model, shortlist=precision == "int8")
        spec.validate()
        spec.optimize(quantization=quantization)
        (output / quantization).mkdir()
        spec.save(str(output / quantization))


def load_model(checkpoint: Checkpoint) -> Any:
    model, report = transformers.AutoModelForSeq2SeqLM.from_pretrained(
        checkpoint.folder,
        dtype=torch.float32,
        weights_only=True,
        trust_remote_code=False,
        local_files_only=True,
        output_loading_info=True,
    )
    # transformers fills a missing tensor with random numbers, which would translate into fluent nonsense.
    computed = ("embed_positions.weight", "final_logits_bias")
    if missing := sorted(key for key in report["missing_keys"] if not key.endswith(computed)):
        raise ValueError(f"its weights lack {missing[0]}")
    return model


def _build_spec(checkpoint: Checkpoint, model: Any, shortlist: bool) -> Any:
    if checkpoint.family == "t5":
        spec = T5Loader().get_model_spec(model)
    else:
        # MarianMTLoader would need <pad> last and zero, which fine-tuning does not preserve.
        model.config.normalize_before = model.config.normalize_embedding = False
        spec = BartLoader().get_model_spec(model)
    source, target = _vocabularies(checkpoint)
    encoder_embeddings = spec.encoder.embeddings[0]
    encoder_embeddings.weight = encoder_embeddings.weight[: len(source)]
    spec.register_source_vocabulary(source[: len(encoder_embeddings.weight)])
    _set_output_layer(spec, checkpoint, model, target[: len(model.lm_head.weight)], shortlist)
    spec.config.eos_token, spec.config.unk_token = END, UNKNOWN
    spec.config.layer_norm_epsilon = getattr(model.config, "layer_norm_epsilon", 1e-5)
    return spec


def _set_output_layer(spec: Any, checkpoint: Checkpoint, model: Any, pieces: list[str], cut: bool) -> None:
    start = model.config.decoder_start_token_id
    bias = getattr(model, "final_logits_bias", torch.zeros(len(pieces))).flatten().clone()  # (vocabulary,)
    if pieces[start] != END:
        bias[start] = _NEVER
    kept = list(range(len(pieces)))
    if cut and checkpoint.family == "marian":
        kept = sorted({start, *writable_ids(checkpoint, pieces, bias.tolist())})
    decoder = spec.decoder
    decoder.embeddings.weight = decoder.embeddings.weight[kept]  # (kept, width)
    decoder.projection.weight = decoder.projection.weight[kept]
    decoder.projection.bias = bias[kept].clamp(min=_NEVER)
    spec.register_target_vocabulary([pieces[index] for index in kept])
    spec.config.bos_token = spec.config.decoder_start_token = pieces[start]


def _vocabularies(checkpoint: Checkpoint) -> tuple[list[str], list[str]]:
    """Return the source and target pieces by id. T5's sentinels, which follow its pieces, are left out."""
    if checkpoint.family == "t5":
        processor = load_sentencepiece(checkpoint.folder / "spiece.model")
        pieces = [processor.id_to_piece(index) for index in range(processor.get_piece_size())]
        return pieces, pieces
    target_file = "target_vocab.json" if checkpoint.separate_vocabs else "vocab.json"
    return _by_id(checkpoint.folder / "vocab.json"), _by_id(checkpoint.folder / target_file)


def _by_id(path: Path) -> list[str]:
    pieces = {index: piece for piece, index in read_json_object(path).items()}
    return [pieces.get(index, f"<unused {index}>") for index in range(max(pieces) + 1)]


def main(folder: str, output: str, precision: str) -> None:
    """Convert; on failure, make the cause the last line of standard error."""
    try:
        with torch.no_grad():
            convert(read_checkpoint(Path(folder), folder), Path(output), precision)
    except Exception as error:
        sys.exit("\n" + (str(error).strip() or repr(error)).splitlines()[0].partition(". ")[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
