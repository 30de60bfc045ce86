"""What a run is taught, a round of batches at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from emotrans.translators.training.encoding import Encoder
from emotrans.translators.training.mixture import Mixture
from emotrans.translators.training.packing import Block, into_blocks
from emotrans.translators.training.pairs import Pair
from emotrans.translators.training.settings import Settings
from emotrans.translators.training.teaching import Teacher

_BLOCK_PIECES = 512


@dataclass(frozen=True, slots=True)
class Course:
    """A round depends only on its number and the cursors, so a resumed run sees what it would have seen."""

    mixture: Mixture
    teacher: Teacher
    encoder: Encoder
    settings: Settings

    @property
    def round_pairs(self) -> float:
        """Enough pairs to sort into even blocks, and few enough that a kill loses little."""
        return max(1, min(self.mixture.epoch, 3 * self.settings.batch_pieces))

    def batches(self, pairs: Sequence[Pair], number: int) -> list[Sequence[Block]]:
        """Return a round's batches. Each mixes blocks of short sentences with blocks of long ones."""
        chance = Random(f"{self.settings.seed} {number}")
        splitting = chance if self.settings.from_scratch else None
        examples = [
            self.encoder.encode(
                self.teacher.vary(pair, chance.choice(pairs), chance),
                self.encoder.key_stems(pair.source),
                splitting,
            )
            for pair in pairs
        ]
        block_pieces = max(1, min(_BLOCK_PIECES, self.settings.batch_pieces // 4))
        blocks = list(into_blocks(examples, block_pieces))
        chance.shuffle(blocks)
        size = self.settings.batch_pieces // block_pieces
        return [blocks[start : start + size] for start in range(0, len(blocks), size)]

    def exam(self, pairs: Sequence[Pair]) -> list[Block]:
        """Return held-out pairs as they are, with no lessons and no key words."""
        return list(into_blocks([self.encoder.encode(pair, frozenset()) for pair in pairs], _BLOCK_PIECES))
