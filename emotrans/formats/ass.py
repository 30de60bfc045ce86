"""Advanced SubStation Alpha subtitles, and the older SSA."""

import re
from collections.abc import Iterator

from emotrans.formats.cues import Cue, Dialect, clock
from emotrans.formats.document import Document
from emotrans.formats.input import InputFile
from emotrans.formats.page import line_counter
from emotrans.formats.srt import TIME
from emotrans.formats.subtitles import subtitles

_EVENTS = re.compile(r"(?i)(?<![^\r\n])[ \t]*+\[Events\]")
_LINE = re.compile(r"(?i)(?<![^\r\n])[ \t]*+(Format|Dialogue):([^\r\n]*+)")
_USUAL_FIELDS = ["layer", "start", "end", "style", "name", "marginl", "marginr", "marginv", "effect", "text"]
# What follows \p1 is a drawing, not words.
_TAG = re.compile(r"(\{(?=[^{}]*\\p[1-9])[^{}]*+\}[^{]*+|\{[^{}]*+\}|\\h)")
_NO_TAGS = str.maketrans("{}", "()")
_DIALECT = Dialect(_TAG, re.compile(r"\\[Nn]"), "\\N", escape=lambda words: words.translate(_NO_TAGS))


def read(file: InputFile) -> Document:
    text = file.text()
    if not (events := _EVENTS.search(text)):
        raise file.error("it has no [Events] section; if it is another format, name it with --format")
    return subtitles(file, text, list(_cues(file, text, events.end())), _DIALECT)


def _cues(file: InputFile, text: str, position: int) -> Iterator[Cue]:
    names = _USUAL_FIELDS
    for line in _LINE.finditer(text, position):
        if line[1].lower() == "format":
            names = (
                [name.strip().lower() for name in line[2].split(",")] if "text" in line[2].lower() else names
            )
            continue
        fields = dict(zip(names, line[2].split(",", len(names) - 1), strict=False))
        times = [fields.get(name, "").strip() for name in ("start", "end")]
        if names[-1] != "text" or "text" not in fields or not all(re.fullmatch(TIME, time) for time in times):
            raise file.error(
                f"{line_counter(text)(line.start())} does not have the fields of the Format line"
            )
        speaker = f"{fields.get('style')},{fields.get('name')}"
        yield Cue(line.end() - len(fields["text"]), line.end(), clock(times[0]), clock(times[1]), speaker)
