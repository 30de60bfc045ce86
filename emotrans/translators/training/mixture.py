"""Drawing pairs from several corpora, in shares that may shift as the run goes on."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from emotrans.translators.training.pairs import Pair


@dataclass(frozen=True, slots=True)
class Corpus:
    """A file's pairs, and how often each is seen in an epoch at the start of the run and at its end."""

    pairs: Sequence[Pair]
    weights: tuple[float, float] = (1.0, 1.0)

    def size(self, done: float) -> float:
        """Return what the corpus adds to an epoch when the share `done` of the run is over."""
        return len(self.pairs) * (self.weights[0] * (1 - done) + self.weights[1] * done)


class Mixture:
    """Goes through each corpus in a new order each time, so that no pair comes twice before all came once."""

    def __init__(self, corpora: Sequence[Corpus], seed: int) -> None:
        self._corpora, self._seed = corpora, seed
        self._orders: dict[int, tuple[int, list[Pair]]] = {}
        self.epoch = sum(corpus.size(0.5) for corpus in corpora)

    def draw(self, count: float, done: float, cursors: Sequence[float]) -> tuple[list[Pair], list[float]]:
        """Return about `count` pairs, and each corpus's cursor after them."""
        sizes = [corpus.size(min(max(done, 0.001), 0.999)) for corpus in self._corpora]
        ends = [cursor + count * size / sum(sizes) for cursor, size in zip(cursors, sizes, strict=True)]
        pairs = [
            self._pair(index, place)
            for index, (start, end) in enumerate(zip(cursors, ends, strict=True))
            for place in range(round(start), round(end))
        ]
        return pairs, ends

    def _pair(self, index: int, place: int) -> Pair:
        pairs = self._corpora[index].pairs
        lap, offset = divmod(place, len(pairs))
        if index not in self._orders or self._orders[index][0] != lap:
            self._orders[index] = lap, Random(f"{self._seed} {index} {lap}").sample(pairs, len(pairs))
        return self._orders[index][1][offset]
