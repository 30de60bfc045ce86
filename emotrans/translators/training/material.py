"""A run's files, read: corpora, dev pairs kept out of them, key words and a dictionary."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from emotrans.emphasis.lexicon import Lexicon, built_in
from emotrans.errors import InputError
from emotrans.leaks import without_leaks
from emotrans.translators.training.anchors import as_lexicon
from emotrans.translators.training.encoding import Encoder
from emotrans.translators.training.mixture import Corpus
from emotrans.translators.training.pairs import Languages, Pair, read_pairs

_DEV_SHARE, _MOST_DEV = 0.05, 1000


@dataclass(frozen=True, slots=True)
class Files:
    """`weights` gives, by a training file's name, how often an epoch shows it at the start and at the end."""

    train: Sequence[Path]
    dev: Path | None = None
    keywords: Path | None = None
    dictionary: Path | None = None
    weights: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    encoding: str | None = None

    def __post_init__(self) -> None:
        names = [path.name for path in self.train]
        if unknown := sorted(set(self.weights) - set(names)):
            raise InputError(f"--weight names {unknown[0]}; name one of {', '.join(names)}")


@dataclass(frozen=True, slots=True)
class Material:
    """What a model learns from, and is checked on."""

    corpora: Sequence[Corpus]
    dev: Sequence[Pair]
    keywords: Lexicon
    dictionary: Lexicon

    def fitting(self, encoder: Encoder, notify: Callable[[str], None]) -> "Material":
        """Return the material less the pairs that are too long for the model."""
        corpora = [replace(corpus, pairs=list(filter(encoder.fits, corpus.pairs))) for corpus in self.corpora]
        dev = list(filter(encoder.fits, self.dev))
        if not (dev and _count(corpora)):
            raise InputError(f"the pairs are over {encoder.longest} pieces long; split them into sentences")
        if skipped := _count(self.corpora) + len(self.dev) - _count(corpora) - len(dev):
            notify(f"Pairs left out for being over {encoder.longest} pieces long: {skipped:,}.")
        return replace(self, corpora=corpora, dev=dev)


def read_material(files: Files, languages: Languages, seed: int, notify: Callable[[str], None]) -> Material:
    """Read the files. With no dev file, some of the training pairs serve as one."""

    def read(path: Path | None) -> list[Pair]:
        return read_pairs(path, languages, files.encoding) if path else []

    whole = [Corpus(read(path), files.weights.get(path.name, (1.0, 1.0))) for path in files.train]
    dev = read(files.dev) or _set_aside(whole, seed)
    held_out = [pair.source for pair in dev]
    corpora = [replace(c, pairs=without_leaks(c.pairs, held_out, lambda pair: [pair.source])) for c in whole]
    if not _count(corpora):
        raise InputError("no pairs are left once the dev pairs are set aside; give more, or another --dev")
    if files.dev and (repeated := _count(whole) - _count(corpora)):
        notify(f"Training pairs left out because the dev file has their source: {repeated:,}.")
    keywords = Lexicon(built_in(*languages).entries + as_lexicon(read(files.keywords)).entries)
    return Material(corpora, dev, keywords, as_lexicon(read(files.dictionary)))


def _set_aside(corpora: Sequence[Corpus], seed: int) -> list[Pair]:
    pairs = [pair for corpus in corpora for pair in corpus.pairs]
    return Random(seed).sample(pairs, max(1, min(_MOST_DEV, round(_DEV_SHARE * len(pairs)))))


def _count(corpora: Sequence[Corpus]) -> int:
    return sum(len(corpus.pairs) for corpus in corpora)
