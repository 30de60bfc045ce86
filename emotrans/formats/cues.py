"""The inside of a subtitle cue: who speaks, and which tags wrap the words."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from emotrans.formats.inline import Role

_DASH = re.compile(r"\s*(?:[-–－](?![-\d])|—(?!—)|>>|&gt;&gt;)\s*")
_NAMED = re.compile(r"\s*(?:[A-Z][A-Z .'-]{1,20}:|[一-鿿]{1,4}：)")
_ASIDE = re.compile(r"\s*(?:[♪♫#].*|.*[♪♫]|[\[(（【][^\])）】]*[\])）】])\s*")
_ANGLE_TAG = re.compile(r"<(/?)([A-Za-z]+)")
_SWITCH = re.compile(r"\{\\([ibus])([01])\}")


@dataclass(frozen=True, slots=True)
class Dialect:
    """How a subtitle format writes tags, line breaks and special characters."""

    tag: re.Pattern[str]  # with one group, around the whole tag
    line_break: re.Pattern[str]
    new_line: str
    unescape: Callable[[str], str] = str
    escape: Callable[[str], str] = str


@dataclass(frozen=True, slots=True)
class Cue:
    """Where a cue's text is in the file, and when it is shown, in seconds."""

    start: int
    end: int
    shown: float
    hidden: float
    speaker: str = ""


@dataclass(frozen=True, slots=True)
class Turn:
    """What one speaker says in a cue. `lead` and `tail` are the dash and the tags around all of it."""

    lead: str
    body: str
    tail: str
    joint: str  # what stands between its lines
    alone: bool  # a song or a sound, which is no part of a sentence

    @property
    def dashed(self) -> bool:
        """Whether a dash shows that somebody else starts to speak."""
        return bool(re.sub(r"<[^<>]*>|\{[^{}]*\}|\\h|\s", "", self.lead))


def tag_role(tag: str) -> tuple[Role, str]:
    """Return whether a tag opens, closes or stands alone, and its name."""
    if match := _ANGLE_TAG.match(tag):
        return "close" if match[1] else "open", match[2].lower()
    if match := _SWITCH.fullmatch(tag):
        return "open" if match[2] == "1" else "close", match[1]
    return "lone", ""


def clock(time: str) -> float:
    """Return the seconds of a time such as 01:02:03,450."""
    *larger, seconds = time.replace(",", ".").split(":")
    return sum(float(part) * 60 ** (len(larger) - index) for index, part in enumerate(larger)) + float(
        seconds
    )


def turns_of(text: str, dialect: Dialect) -> list[Turn]:
    """Cut a cue's text into turns. Lines that only wrap a sentence belong to one turn."""
    groups: list[list[str]] = []
    was_aside = False
    for line in dialect.line_break.split(text):
        visible = dialect.tag.sub("", line)
        aside = bool(_ASIDE.fullmatch(visible))
        if not groups or aside or was_aside or "<v" in line or _DASH.match(visible) or _NAMED.match(visible):
            groups.append([])
        groups[-1].append(line)
        was_aside = aside
    return [_turn(lines, dialect) for lines in groups]


def _turn(lines: list[str], dialect: Dialect) -> Turn:
    first, *others = (_peeled(line, dialect) for line in lines)
    # Many files close their italics at the end of each line and open them again.
    if (
        others
        and first.tail
        and all(first.lead.endswith(line.lead) and line.tail == first.tail for line in others)
    ):
        body = "\n".join(line.body for line in (first, *others))
        return replace(first, body=body, joint=first.tail + dialect.new_line + others[0].lead)
    return _peeled("\n".join(lines), dialect)


def _peeled(text: str, dialect: Dialect) -> Turn:
    """Take off the dash, and the tags at either edge that have no partner among the words."""
    tokens = [token for token in dialect.tag.split(text) if token]
    worded = [i for i, token in enumerate(tokens) if not (dialect.tag.fullmatch(token) or _is_gap(token))]
    if not worded:
        return Turn(text, "", "", dialect.new_line, alone=True)
    start, end = worded[0], worded[-1] + 1
    for first, last in _pairs(tokens, dialect):
        if start <= first < end or start <= last < end:
            start, end = min(start, first), max(end, last + 1)
    body = "".join(tokens[start:end])
    dash = _DASH.match(body)
    lead = "".join(tokens[:start]) + (dash[0] if dash else "")
    body = body[dash.end() if dash else 0 :].strip(" \n")
    alone = bool(_ASIDE.fullmatch(dialect.tag.sub("", body)))
    return Turn(
        lead.replace("\n", ""), body, "".join(tokens[end:]).replace("\n", ""), dialect.new_line, alone
    )


def _is_gap(token: str) -> bool:
    return token.isspace() or bool(_DASH.fullmatch(token))


def _pairs(tokens: list[str], dialect: Dialect) -> list[tuple[int, int]]:
    waiting: dict[str, list[int]] = {}
    pairs = []
    for index, token in enumerate(tokens):
        role, name = tag_role(token) if dialect.tag.fullmatch(token) else ("lone", "")
        if role == "open":
            waiting.setdefault(name, []).append(index)
        elif role == "close" and waiting.get(name):
            pairs.append((waiting[name].pop(), index))
    return pairs
