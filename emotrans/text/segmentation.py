"""Finding the stretches of a text that go to the model. Everything between them is kept."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex
from sentencex import get_sentence_boundaries

from emotrans.text.clauses import Range, split_clauses
from emotrans.text.protection import Kind, Span

# Protected spans are masked with private-use characters, which are themselves protected and so never clash.
_MASKS = {
    Kind.WORD: "\ue000",
    Kind.REFERENCE: "\ue001",
    Kind.DECORATION: "\ue002",
    Kind.MARKUP: "\ue003",
    Kind.BREAK: "\ue004",
}
_FOR_SENTENCEX = str.maketrans("\ue000\ue001\ue002\ue003", "XX  ")
_RUN = regex.compile(r"[^\ue004]+")
_LETTER = regex.compile(r"\p{L}")
_SENTENCE_END = regex.compile(
    r"""
      [。！？]++[。！？!?.…~～]*+
    | (?=[!?…~～.]) (?<=\p{Han}[\ue002\ue003]*) (?:[!?…~～]|\.(?![A-Za-z\d]))[。！？!?.…~～]*+
    | [!?…~～]++(?=\p{Han}) | 】 | (?=【)
    # In Chinese posts a face or a space does the work of punctuation.
    | \ue002(?<=(?:\p{Han}{3}|[，,])\ *\ue002)[\ue002\ ]*+(?=\p{Han}{2})
    | \ue002\ *+[，,](?=\ *\p{L})
    | (?<=\p{Han}{4})[\ \u3000]++(?=\p{Han}{3})
    | \ue002(?<=[\p{L}\p{P}]\ *\ue002)[\ue002\ ]*+(?=\p{Lu}(?:\p{Ll}|[\ ']))
    """,
    regex.VERBOSE,
)
_OPENING = {
    "“": "”",
    "「": "」",
    "『": "』",
    "（": "）",
    "(": ")",
    "【": "】",
    "[": "]",
    "《": "》",
    "„": "“",
}
_BRACKET = regex.compile(r"""[“”「」『』（）()【】\[\]《》„"]""")
_SAME_BRACKET = str.maketrans("（）", "()")
_LEAD = regex.compile(
    r"(?:[^\p{L}\p{N}\ue000\ue001“「『（(\[《„\"¿¡$€£¥‘'-]|-(?!\d)"
    r"|\ue001++(?!\ \p{Ll}|['’]s)|\d{1,2}(?:[.)]\ |、))*+"
)
_TAIL = regex.compile(r"(?r)(?:[\s\p{Cf}\p{Cc}\ue002\ue003】/|*_=-]|(?<![\ue001]|\p{Ll}\ )\ue001++)*+")
_STRANDED_ENDING = regex.compile(r"(?r)[\ue002\ ]*+\ue002\ *+[。！？!?.…~～，,]++")


def split(text: str, spans: Sequence[Span], language: str, limit: float) -> list[Range]:
    """Return the sentences or clauses of a text that hold words, in order. No protected span is cut."""
    masked = _mask(text, spans)
    found: list[Range] = []
    for run in _RUN.finditer(masked):
        for start, end in _sentences(masked, run.span(), language):
            for first, last in _clauses(masked[start:end], limit):
                found.extend(_trimmed(masked, (start + first, start + last)))
    return found


def _mask(text: str, spans: Sequence[Span]) -> str:
    characters = list(text)
    for span in spans:
        characters[span.start : span.end] = _MASKS[span.kind] * (span.end - span.start)
    return "".join(characters)


def _sentences(masked: str, run: Range, language: str) -> Iterator[Range]:
    start, end = run
    cuts = {start, end, *(match.end() for match in _SENTENCE_END.finditer(masked, start, end))}
    if language != "zh":
        boundaries = get_sentence_boundaries(language, masked[start:end].translate(_FOR_SENTENCEX))
        cuts.update(start + boundary["start_index"] for boundary in boundaries)
    return pairwise(sorted(cut for cut in cuts if not _is_inside_span(masked, cut)))


def _is_inside_span(masked: str, position: int) -> bool:
    return 0 < position < len(masked) and masked[position - 1] == masked[position] in _MASKS.values()


def _clauses(sentence: str, limit: float) -> Iterator[Range]:
    """Split a masked sentence, counting each run of protected characters as one, however long."""
    if len(sentence) <= limit:
        return iter([(0, len(sentence))])
    kept = [index for index in range(len(sentence) + 1) if not _is_inside_span(sentence, index)]
    short = "".join(sentence[index] for index in kept[:-1])
    return ((kept[start], kept[end]) for start, end in split_clauses(short, limit))


def _trimmed(masked: str, stretch: Range) -> Iterator[Range]:
    """Drop what surrounds the words, and cut at quotes and brackets that the stretch leaves open."""
    pending = [stretch]
    while pending:
        start, end = _without_edges(masked, *pending.pop())
        if not _LETTER.search(masked, start, end):
            continue
        if loose := _loose_brackets(masked, start, end):
            parts = [(left + 1, right) for left, right in pairwise([start - 1, *loose, end])]
            pending.extend(reversed(parts))
        else:
            yield start, end


def _without_edges(masked: str, start: int, end: int) -> Range:
    if lead := _LEAD.match(masked, start, end):
        start = lead.end()
    if tail := _TAIL.match(masked, start, end):
        end = tail.start()
    if stranded := _STRANDED_ENDING.match(masked, start, end):
        end = stranded.start()
    return start, end


def _loose_brackets(masked: str, start: int, end: int) -> list[int]:
    """Return the positions of brackets that have no partner here, or that wrap the whole stretch."""
    waiting: list[tuple[int, str]] = []
    loose: list[int] = []
    for match in _BRACKET.finditer(masked, start, end):
        mark = match[0].translate(_SAME_BRACKET)
        if waiting and waiting[-1][1] == mark:
            opened, _ = waiting.pop()
            if (opened, match.end()) == (start, end):
                loose += [opened, match.start()]
        elif mark in _OPENING or mark == '"':
            waiting.append((match.start(), _OPENING.get(mark, mark)))
        else:
            loose.append(match.start())
    return sorted(loose + [position for position, _ in waiting])
