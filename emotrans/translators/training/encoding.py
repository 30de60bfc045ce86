"""Pairs as piece ids, with the weight of each target piece in the loss."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from emotrans.emphasis.lexicon import Lexicon
from emotrans.emphasis.wording import stems
from emotrans.text.language import is_unspaced
from emotrans.translators.checkpoint import Checkpoint
from emotrans.translators.profile import read_json_object
from emotrans.translators.tokenizer import END, UNKNOWN, WORD_START, Tokenizer
from emotrans.translators.training.packing import Example
from emotrans.translators.training.pairs import Languages, Pair


class Encoder:
    """Encodes pairs as the engine does, so that a model is taught on what it will be given."""

    def __init__(
        self, checkpoint: Checkpoint, languages: Languages, keywords: Lexicon, keyword_weight: float
    ) -> None:
        self._tokenizer = Tokenizer(checkpoint, checkpoint.prefix(*languages))
        self._source_ids: dict[str, int] = read_json_object(checkpoint.folder / "vocab.json")
        self._target_ids = self._source_ids
        if checkpoint.separate_vocabs:
            self._target_ids = read_json_object(checkpoint.folder / "target_vocab.json")
        self._keywords, self._keyword_weight = keywords, keyword_weight
        self._unspaced_target = is_unspaced(languages[1])
        self.longest = checkpoint.positions // 2  # leaves room for what the lessons add

    def fits(self, pair: Pair) -> bool:
        """Tell whether both sides are short enough for the model."""
        if max(map(len, pair)) < self.longest // 2:
            return True
        sides = self._tokenizer.source_pieces(pair.source), self._tokenizer.target_pieces(pair.target)
        return max(map(len, sides)) <= self.longest

    def encode(self, pair: Pair, keys: frozenset[str], splitting: Random | None = None) -> Example:
        """Return a pair's example. With `splitting`, a few Chinese words go in as characters."""
        source = self._tokenizer.source_pieces(pair.source)
        if splitting:
            source = [part for piece in source for part in self._maybe_split(piece, splitting)]
        target = self._tokenizer.target_pieces(pair.target)
        return Example(
            _ids(self._tokenizer.model_input(source), self._source_ids),
            _ids([*target, END], self._target_ids),
            [*self._weights(target, keys), 1.0],
        )

    def key_stems(self, source: str) -> frozenset[str]:
        """Return the stems that can translate the key words of a source."""
        entries = [cue.entry for cue in self._keywords.find(source)]
        return frozenset(stem for e in entries for words in e.renderings + e.profane for stem in stems(words))

    def _weights(self, pieces: Sequence[str], keys: frozenset[str]) -> list[float]:
        weights = [1.0] * len(pieces)
        if keys:
            starts = [i for i, piece in enumerate(pieces) if self._unspaced_target or not piece[0].isalpha()]
            for start, end in pairwise([*starts, len(pieces)]):
                if keys.intersection(stems("".join(pieces[start:end]))):
                    weights[start:end] = [self._keyword_weight] * (end - start)
        return weights

    def _maybe_split(self, piece: str, chance: Random) -> Sequence[str]:
        """Subword sampling: new words reach a model as characters, so it must learn what those mean."""
        if len(piece) == 1 or piece.removeprefix(WORD_START).isascii() or chance.random() >= 0.07:
            return [piece]
        cut = chance.randrange(1, len(piece))
        halves = piece[:cut], piece[cut:]
        return [part for half in halves for part in ([half] if half in self._source_ids else half)]


def _ids(pieces: Sequence[str], vocabulary: dict[str, int]) -> list[int]:
    unknown = vocabulary[UNKNOWN]
    return [vocabulary.get(piece, unknown) for piece in pieces]
