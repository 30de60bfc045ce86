"""Which pieces a Marian model's output layer needs. That layer is the largest cost of a decoding step."""

from collections.abc import Sequence

import regex

from emotrans.translators.checkpoint import Checkpoint
from emotrans.translators.tokenizer import END, UNKNOWN, load_sentencepiece

_CJK = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
_SHUT_OUT = -100.0  # no logit of a trained model overcomes such a bias


def writable_ids(checkpoint: Checkpoint, pieces: Sequence[str], bias: Sequence[float]) -> list[int]:
    """Return the ids of the pieces that the model can have learnt to write in its target language."""
    target_model = load_sentencepiece(checkpoint.folder / "target.spm")
    taught = {target_model.id_to_piece(index) for index in range(target_model.get_piece_size())}
    writes_cjk = checkpoint.target in (None, "ja", "ko", "zh")

    def is_writable(piece: str) -> bool:
        # Training targets hold the target model's pieces, and single characters that it does not know.
        return (piece in taught or len(piece) == 1) and (writes_cjk or not _CJK.search(piece))

    return [
        index
        for index, piece in enumerate(pieces)
        if piece in (END, UNKNOWN) or (bias[index] > _SHUT_OUT and is_writable(piece))
    ]
