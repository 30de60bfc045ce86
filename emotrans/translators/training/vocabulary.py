"""The tokeniser files of a new model."""

import copy
import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import sentencepiece
from sentencepiece import sentencepiece_model_pb2

from emotrans.translators.training.settings import Shape

PAD = "<pad>"
WORD_BREAK = "\ue000"  # may mark the words of an unspaced text, to keep pieces from crossing them
_ALWAYS = "".join(map(chr, range(0x21, 0x7F)))  # so that any name, number or stand-in can be copied


def write_vocabulary(
    folder: Path, sources: Sequence[str], targets: Sequence[str], shape: Shape
) -> tuple[list[str], int]:
    """Write the tokeniser files. Return the pieces, and how many of the first are the target's."""
    source, target = _learn(sources, shape.source_pieces), _learn(targets, shape.target_pieces)
    # A target word in the source must fall into the same pieces as in the target, or it cannot be copied.
    shared = {piece.piece for piece in target.pieces}
    own = [piece for piece in source.pieces if piece.piece not in shared]
    merged = copy.deepcopy(target)
    merged.pieces.extend(own)
    (folder / "source.spm").write_bytes(merged.SerializeToString())
    (folder / "target.spm").write_bytes(target.SerializeToString())
    pieces = [*(piece.piece for piece in merged.pieces), PAD]
    vocabulary = json.dumps({piece: index for index, piece in enumerate(pieces)}, ensure_ascii=False)
    (folder / "vocab.json").write_text(vocabulary, encoding="utf-8")
    return pieces, len(shared)


def _learn(texts: Sequence[str], most: int) -> Any:
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*texts, *_ALWAYS]),
        model_writer=model,
        vocab_size=most,
        hard_vocab_limit=False,
        character_coverage=0.9999,
        required_chars=_ALWAYS,
        split_digits=True,
        pretokenization_delimiter=WORD_BREAK,
        input_sentence_size=2_000_000,
        eos_id=0,
        unk_id=1,
        bos_id=-1,
        minloglevel=2,
    )
    return sentencepiece_model_pb2.ModelProto.FromString(model.getvalue())  # type: ignore[attr-defined]
