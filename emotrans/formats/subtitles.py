"""What the subtitle formats share. Only the text of a cue is ever replaced."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import BinaryIO

from emotrans.formats.cues import Cue, Dialect, Turn, tag_role, turns_of
from emotrans.formats.document import Loaded
from emotrans.formats.inline import Inline, joined
from emotrans.formats.input import InputFile
from emotrans.formats.page import Patch, patched
from emotrans.formats.sentences import Spoken, sentence_sizes, share_out
from emotrans.formats.wrapping import unwrapped, width, wrap_evenly
from emotrans.results import Translation

_LINE_LENGTH = 42
_CHINESE_LINE_LENGTH = 32


@dataclass(frozen=True, slots=True)
class Subtitles(Loaded):
    """`sizes` holds the number of cues in each unit, which a translation of this file is cut to match."""

    sizes: Sequence[int] = ()


def subtitles(file: InputFile, text: str, cues: Sequence[Cue], dialect: Dialect) -> Subtitles:
    """Return the document with a unit for each cue, or for the cues that one sentence runs over."""
    spoken = [_spoken(cue, text[cue.start : cue.end], dialect) for cue in cues]
    sizes = file.original.sizes if isinstance(file.original, Subtitles) else sentence_sizes(spoken)
    if sum(sizes) != len(cues):
        raise file.error(
            f"it has {len(cues)} cues but its source has {sum(sizes)}; they must match one for one"
        )
    edges = list(pairwise([0, *accumulate(sizes)]))
    sentences = [_Sentence(spoken[start:end], dialect) for start, end in edges]
    units = [
        sentence.inline.unit(f"cue {end}" if end == start + 1 else f"cues {start + 1}-{end}")
        for sentence, (start, end) in zip(sentences, edges, strict=True)
    ]
    chinese = (file.target or "").startswith("zh")
    limit = file.options.line_length or (_CHINESE_LINE_LENGTH if chinese else _LINE_LENGTH)

    def patches(results: list[Translation]) -> Iterator[Patch]:
        for sentence, unit, result in zip(sentences, units, results, strict=True):
            for cue, new in sentence.cue_texts(result.text, limit) if result.text != unit.text else ():
                yield (
                    (cue.end, cue.end, dialect.new_line + new)
                    if file.options.bilingual
                    else (cue.start, cue.end, new)
                )

    def write(results: list[Translation], output: BinaryIO) -> None:
        output.write(patched(text, patches(results)).encode())

    return Subtitles(units, write, sizes=sizes)


def _spoken(cue: Cue, text: str, dialect: Dialect) -> Spoken:
    turns = turns_of(text, dialect)
    return Spoken(cue, turns, " ".join(dialect.tag.sub("", turn.body) for turn in turns).strip())


class _Sentence:
    """The turns of some cues as one text. Each speaker has a line, which may run over cues."""

    def __init__(self, cues: Sequence[Spoken], dialect: Dialect) -> None:
        self._cues, self._dialect = cues, dialect
        self._lines: list[list[Turn]] = []
        for spoken in cues:
            for index, turn in enumerate(spoken.turns):
                if index or not self._lines:
                    self._lines.append([])
                self._lines[-1].append(turn)
        self.inline: Inline[str] = Inline()
        for index, turns in enumerate(self._lines):
            self.inline.add_text("\n" if index else "")
            self._add(unwrapped("\n".join(turn.body for turn in turns)))

    def cue_texts(self, translation: str, limit: int) -> Iterator[tuple[Cue, str]]:
        """Yield each cue with its share of the translation."""
        lines = self.inline.mended(translation).split("\n", len(self._lines) - 1)
        lines += [""] * (len(self._lines) - len(lines))
        written = (
            self._written(turn, part, limit)
            for turns, line in zip(self._lines, lines, strict=True)
            for turn, part in zip(
                turns, share_out(unwrapped(line).strip(), list(map(self._weight, turns))), strict=True
            )
        )
        for spoken in self._cues:
            turns = [next(written) for _ in spoken.turns]
            if text := self._dialect.new_line.join(turn for turn in turns if turn.strip()):
                yield spoken.cue, text

    def _add(self, text: str) -> None:
        for index, token in enumerate(self._dialect.tag.split(text)):
            if index % 2:
                role, name = tag_role(token)
                self.inline.add(role, token, name)
            else:
                self.inline.add_text(self._dialect.unescape(token))

    def _weight(self, turn: Turn) -> int:
        return width(self._dialect.tag.sub("", turn.body))

    def _written(self, turn: Turn, text: str, limit: int) -> str:
        lines = wrap_evenly(text, limit - width(self._dialect.tag.sub("", turn.lead)))
        decoded = (joined(self.inline.pieces(line), self._dialect.escape) for line in lines)
        return turn.lead + turn.joint.join(decoded) + turn.tail
