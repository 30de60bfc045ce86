"""SentencePiece tokenisation as transformers does it for Marian and T5, without importing transformers."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from emotrans.errors import ModelError
from emotrans.translators.checkpoint import LANGUAGE_TOKEN, TOKENIZER_FILES, Checkpoint

END = "</s>"
UNKNOWN = "<unk>"
WORD_START = "▁"
_CONTROLS = frozenset({END, UNKNOWN, "<pad>", "<s>"})


class Tokenizer:
    """Turns text into pieces and back. What a user types never becomes a control token."""

    def __init__(self, checkpoint: Checkpoint, prefix: str = "") -> None:
        models = [file for file in TOKENIZER_FILES[checkpoint.family] if not file.endswith(".json")]
        processors = [load_sentencepiece(checkpoint.folder / file) for file in models]
        self._source, self._target = processors[0], processors[-1]
        self._prefix = [prefix] if LANGUAGE_TOKEN.fullmatch(prefix) else self.source_pieces(prefix)

    def source_pieces(self, text: str) -> list[str]:
        """Return the pieces of a source text, with no prefix or end token."""
        return _encode(self._source, text)

    def target_pieces(self, text: str) -> list[str]:
        """Return the pieces of a translation."""
        return _encode(self._target, text)

    def model_input(self, pieces: Sequence[str]) -> list[str]:
        """Return source pieces as the encoder takes them."""
        return [*self._prefix, *pieces, END]

    def decode(self, pieces: Sequence[str]) -> str:
        """Return the text of the decoder's pieces."""
        text: str = self._target.decode([piece for piece in pieces if not _is_control(piece)]) or ""
        # A piece that only the source model knows comes back with its word mark.
        return text.replace(WORD_START, " ").strip()


def load_sentencepiece(path: Path) -> SentencePieceProcessor:
    """Load a SentencePiece model, through Python so that any path works on Windows."""
    try:
        processor = SentencePieceProcessor()
        processor.LoadFromSerializedProto(path.read_bytes())
    except (OSError, RuntimeError, ValueError) as error:
        raise ModelError(f"{path} is not a readable SentencePiece model; restore the file") from error
    return processor


def _encode(processor: SentencePieceProcessor, text: str) -> list[str]:
    pieces = processor.encode(text.encode("utf-8", "replace").decode(), out_type=str)  # lone surrogates
    # A run of unknown characters comes back as one piece, which could spell a control token.
    return [UNKNOWN if _is_control(piece) else piece for piece in pieces]


@lru_cache(maxsize=1 << 15)
def _is_control(piece: str) -> bool:
    return piece in _CONTROLS or (piece.startswith(">>") and LANGUAGE_TOKEN.fullmatch(piece) is not None)
