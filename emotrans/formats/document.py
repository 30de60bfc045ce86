"""The protocol that every format implements, and its two implementations: streamed and loaded."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import tee
from typing import BinaryIO, Protocol

from emotrans.results import Translation


@dataclass(frozen=True, slots=True)
class Unit:
    """A line, cell, paragraph or message. Inline markup is written as `<g1>` and `[X1X]`."""

    text: str
    where: str  # such as "line 12"
    translation: str | None = None  # what a bilingual file already has for it
    unmarked: str | None = None

    @property
    def plain(self) -> str:
        """The text as a reader sees it."""
        return self.text if self.unmarked is None else self.unmarked


# Yields one result for each unit, in order. It may read ahead to fill a batch.
Process = Callable[[Iterator[Unit]], Iterator[Translation]]


class Document(Protocol):
    """A file, read for its texts alone or to be written again with a result for each.

    A `Template` serves for one pass, and every other document for any number.
    """

    @property
    def source(self) -> str | None:
        """The language that the file says its texts are in."""

    @property
    def target(self) -> str | None:
        """The language that the file says its translations are in."""

    def units(self) -> Iterator[Unit]:
        """Yield the texts in order."""

    def rewrite(self, process: Process, output: BinaryIO) -> None:
        """Pass the units through `process`, and write the file with the results in place."""


@dataclass(frozen=True, slots=True)
class Slot:
    """A unit, and how to write the part of the file that holds it."""

    unit: Unit
    render: Callable[[Translation], str]


class Template:
    """A document made of kept text and slots. It holds only the parts that are being translated."""

    def __init__(
        self, parts: Iterable[str | Slot], source: str | None = None, target: str | None = None
    ) -> None:
        self.source, self.target = source, target
        self._parts = iter(parts)

    def units(self) -> Iterator[Unit]:
        return _units(self._parts)

    def rewrite(self, process: Process, output: BinaryIO) -> None:
        ahead, behind = tee(self._parts)
        results = process(_units(ahead))
        for part in behind:
            output.write((part if isinstance(part, str) else part.render(next(results))).encode())


def _units(parts: Iterable[str | Slot]) -> Iterator[Unit]:
    return (part.unit for part in parts if isinstance(part, Slot))


@dataclass(frozen=True, slots=True)
class Loaded:
    """A document that is held whole, because one result may bear on several places in it."""

    texts: Sequence[Unit]
    write: Callable[[list[Translation], BinaryIO], object]
    source: str | None = None
    target: str | None = None

    def units(self) -> Iterator[Unit]:
        return iter(self.texts)

    def rewrite(self, process: Process, output: BinaryIO) -> None:
        self.write(list(process(self.units())), output)
