"""WebVTT subtitles."""

import html
import re

from emotrans.formats.cues import Cue, Dialect, clock
from emotrans.formats.document import Document
from emotrans.formats.input import InputFile, line_end_of
from emotrans.formats.page import line_counter
from emotrans.formats.srt import LINE_BREAK, TIME
from emotrans.formats.subtitles import subtitles

_END = r"(?:\r\n|\n|\r)"
_CUE = re.compile(
    rf"""(?<![^\r\n]) [ \t]*+({TIME})[ \t]*-->[ \t]*({TIME})[^\r\n]*+
    (?P<text>(?:
        {_END} (?![^\r\n]*-->)
        (?![ \t]++{_END}(?:NOTE|[^\r\n]*+{_END}[^\r\n]*-->))  # a blank line that has stray spaces
        [^\r\n]++
    )*+)""",
    re.VERBOSE,
)
_BROKEN_TIMES = re.compile(r"(?<![^\r\n])[ \t]*+-?[\d:,.]{5,20}[ \t]*+[-–—]*[>→]")
_NOTE = re.compile(rf"(?<![^\r\n])NOTE\b[^\r\n]*+(?:{_END}[^\r\n]++)*+")
_TAG = re.compile(r"(<rt>[^<>\r\n]*+</rt>|</?[A-Za-z\d][^<>\r\n]*+>)")


def read(file: InputFile) -> Document:
    text = file.text()
    if not text.lstrip().upper().startswith("WEBVTT"):
        raise file.error("it does not start with WEBVTT; if it is another format, name it with --format")
    dialect = Dialect(
        _TAG, LINE_BREAK, line_end_of(text), html.unescape, lambda words: html.escape(words, quote=False)
    )
    _refuse_broken_times(file, text)
    return subtitles(file, text, [_cue(match) for match in _CUE.finditer(text)], dialect)


def _refuse_broken_times(file: InputFile, text: str) -> None:
    """Players skip such a cue, and its words would stay untranslated unnoticed."""
    outside = _NOTE.sub(_blanked, _CUE.sub(_blanked, text))
    if broken := _BROKEN_TIMES.search(outside):
        raise file.error(
            f"the times on {line_counter(text)(broken.end())} are not like 00:01.000 --> 00:02.000"
        )


def _blanked(match: re.Match[str]) -> str:
    return "_" * len(match[0])


def _cue(match: re.Match[str]) -> Cue:
    start = match.end() - len(match["text"].lstrip())
    return Cue(start, start + len(match["text"].strip()), clock(match[1]), clock(match[2]))
