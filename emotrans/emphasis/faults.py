"""The source spans whose feeling a translation loses, each with its flag and reason."""

from emotrans.emphasis.comparison import is_flipped
from emotrans.emphasis.evidence import Evidence
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import Cue, lost_cues
from emotrans.results import Fault

Loss = tuple[str, Fault]
# Good translators often find a rendering that we do not list, so a missing one needs other signs too.
_SUSPECT = 0.4
_LIKELY = 0.5


def find_losses(evidence: Evidence, risk: float, knowledge: Knowledge) -> list[Loss]:
    """Return what seems lost, most certain first. A likely loss always gets a span."""
    losses = _literal_readings(evidence) if evidence.from_chinese else []
    if risk >= _SUSPECT:
        losses += _lost_keywords(evidence, knowledge) + _flip(evidence)
    return losses or (_doubts(evidence) if risk >= _LIKELY else [])


def _fault(evidence: Evidence, start: int, end: int, reason: str) -> Fault:
    return Fault(evidence.result.source[start:end], start, end, reason)


def _literal_readings(evidence: Evidence) -> list[Loss]:
    return [
        (
            "literal-slang",
            _fault(evidence, cue.start, cue.end, f'read as "{words}", but means "{cue.entry.renderings[0]}"'),
        )
        for cue, words in evidence.literal.items()
    ]


def _lost_keywords(evidence: Evidence, knowledge: Knowledge) -> list[Loss]:
    lost: list[Cue] = evidence.lost
    if not evidence.from_chinese:
        lost = lost_cues(knowledge.cues(evidence.english.words), evidence.chinese.words)
    return [
        ("keyword-lost", _fault(evidence, cue.start, cue.end, f'nothing says "{cue.entry.renderings[0]}"'))
        for cue in sorted(lost, key=lambda cue: -cue.entry.strength)
        if cue not in evidence.literal and cue.entry.emotion != "neutral"
    ]


def _flip(evidence: Evidence) -> list[Loss]:
    if not is_flipped(evidence.chinese.emotion, evidence.english.emotion):
        return []
    source = evidence.chinese if evidence.from_chinese else evidence.english
    feelings = ("negative", "positive") if source.emotion.valence < 0 else ("positive", "negative")
    return [
        ("polarity-flip", _strongest(evidence, "the source is {} and the translation {}".format(*feelings)))
    ]


def _doubts(evidence: Evidence) -> list[Loss]:
    words = (
        [word for word in evidence.unanswered if word.end - word.start > 1] if evidence.from_chinese else []
    )
    if word := max(words, key=lambda word: word.weight, default=None):
        return [
            (
                "emotion-at-risk",
                _fault(evidence, word.start, word.end, "no usual rendering of this was found"),
            )
        ]
    return [("emotion-at-risk", _strongest(evidence, "the translation may not feel like this"))]


def _strongest(evidence: Evidence, reason: str) -> Fault:
    """Blame the source's strongest key word or, without one, all of it."""
    source = evidence.chinese if evidence.from_chinese else evidence.english
    word = max(source.emotion.keywords, key=lambda word: word.weight, default=None)
    return _fault(evidence, *((word.start, word.end) if word else (0, len(source.words))), reason)
