"""SubRip subtitles."""

import re
from collections.abc import Iterator

from emotrans.formats.cues import Cue, Dialect, clock
from emotrans.formats.document import Document
from emotrans.formats.input import InputFile, line_end_of
from emotrans.formats.page import line_counter
from emotrans.formats.subtitles import subtitles

TIME = r"(?:\d+:){1,2}\d+(?:[,.]\d+)?"
LINE_BREAK = re.compile(r"\r\n|\n|\r")
_HEAD = re.compile(
    rf"""(?<![^\r\n]) (?:[ \t\ufeff]*+\d++[ \t]*+(?:\r\n|\n|\r){{1,2}})?
         [ \t]*+(?: ({TIME})[ \t]*-->[ \t]*({TIME}) | -?[\d:,.]{{5,20}}[ \t]*-+> ) [^\r\n]*+""",
    re.VERBOSE,
)
_TAG = re.compile(r"(</?[A-Za-z][^<>\r\n]*+>|\{(?:\\|[A-Za-z]:)[^{}\r\n]*+\})")


def read(file: InputFile) -> Document:
    text = file.text()
    cues = list(_cues(file, text))
    if text.strip() and not cues:
        raise file.error("it has no line of times such as 00:00:01,000 --> 00:00:02,000; is it an SRT file?")
    return subtitles(file, text, cues, Dialect(_TAG, LINE_BREAK, line_end_of(text)))


def _cues(file: InputFile, text: str) -> Iterator[Cue]:
    """A cue's text runs to the next cue, since real files have blank lines inside cues and none between."""
    heads = list(_HEAD.finditer(text))
    for head, stop in zip(heads, [*(head.start() for head in heads[1:]), len(text)], strict=False):
        if not head[1]:
            raise file.error(
                f"the times on {line_counter(text)(head.end())} are not like 00:00:01,000 --> 00:00:02,000"
            )
        body = text[head.end() : stop].rstrip()
        end = head.end() + len(body)
        yield Cue(end - len(body.lstrip()), end, clock(head[1]), clock(head[2]))
