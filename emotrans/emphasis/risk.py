"""The chance that a translation damages the emotion."""

import math
from collections.abc import Sequence
from dataclasses import replace

import regex

from emotrans.emphasis.comparison import emotion_overlap, length_ratio
from emotrans.emphasis.evidence import Evidence, gather
from emotrans.emphasis.faults import find_losses
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import VALENCE
from emotrans.emphasis.profanity import is_profane, swears
from emotrans.emphasis.weights import load_weights, weigh
from emotrans.emphasis.wording import is_negated
from emotrans.results import Translation
from emotrans.text.clauses import width

# What the risk model never saw in a working engine's output is not left to it.
_LEAST_RISK = {"empty": 0.99, "untranslated": 0.99, "copied-source": 0.8, "loop": 0.7, "cut-off": 0.7}
_CHINESE_RUN = regex.compile(r"[\p{Han}a-z]+")
_PAUSE = regex.compile(r"[,.!?]+")


def assess(results: Sequence[Translation], knowledge: Knowledge) -> list[Translation]:
    """Add risk, faults and their flags to the results of a pair that can be scored."""
    evidence = gather(results, knowledge)
    return [
        _assessed(known, knowledge) if known else result
        for result, known in zip(results, evidence, strict=True)
    ]


def _assessed(evidence: Evidence, knowledge: Knowledge) -> Translation:
    result = evidence.result
    if result.text == result.source and not result.flags:  # there was nothing to translate
        return replace(result, risk=0.0)
    if evidence.from_chinese:
        logit = weigh(agreement_features(evidence) | word_features(evidence), load_weights("risk-zh-en"))
    else:
        logit = weigh(agreement_features(evidence), load_weights("risk-en-zh"))
    risk = max([0.5 + math.tanh(logit / 2) / 2, *(_LEAST_RISK.get(flag, 0.0) for flag in result.flags)])
    losses = find_losses(evidence, risk, knowledge)
    flags = tuple(dict.fromkeys([*result.flags, *(flag for flag, _ in losses)]))
    return replace(result, risk=round(risk, 4), flags=flags, faults=tuple(fault for _, fault in losses))


def agreement_features(evidence: Evidence) -> dict[str, float]:
    """Describe how far the two texts agree, in terms that hold in both directions."""
    groups = _feeling_features, _cue_features, _coverage_features, _omission_features
    return {"bias": 1.0} | {name: value for group in groups for name, value in group(evidence).items()}


def word_features(evidence: Evidence) -> dict[str, float]:
    """Name the words and characters themselves: some are mistranslated far more often than others."""
    runs = _CHINESE_RUN.findall(evidence.chinese.words.lower())
    groups = {
        "zh": {run[start : start + size] for run in runs for size in (1, 2) for start in range(len(run))},
        "en": evidence.said,
        "unanswered": {evidence.chinese.words[word.start : word.end] for word in evidence.unanswered},
        "unexpected": evidence.said - evidence.expectation.chances.keys(),
    }
    return {f"{group}:{name}": (len(names) + 4) ** -0.5 for group, names in groups.items() for name in names}


def _feeling_features(evidence: Evidence) -> dict[str, float]:
    chinese, english = evidence.chinese.emotion, evidence.english.emotion
    return {
        "valence_gap": abs(chinese.valence - english.valence),
        "flip": max(0.0, -chinese.valence * english.valence),
        "overlap": emotion_overlap(chinese, english),
        "intensity": chinese.intensity,
        "flattened": max(0.0, chinese.intensity - english.intensity),
        "heightened": max(0.0, english.intensity - chinese.intensity),
        **{f"feels_{label}": score for label, score in chinese.scores.items()},
    }


def _cue_features(evidence: Evidence) -> dict[str, float]:
    chinese, english = evidence.chinese.words, evidence.english.words
    lost = [cue.entry for cue in evidence.lost]
    carried = [cue.entry for cue in evidence.cues if cue not in evidence.lost]
    sworn, heard = swears(chinese, evidence.cues), is_profane(english)
    negated, denied = is_negated(chinese, "zh"), is_negated(english, "en")
    brevity = 8 / max(8, width(chinese))  # one slip weighs more in a short text
    return {
        "literal": math.log1p(len(evidence.literal)),
        "lost_slang": math.log1p(sum(bool(entry.literals) for entry in lost)),
        "lost_feeling": math.log1p(sum(entry.strength for entry in lost if entry.emotion in VALENCE)),
        "lost_other": math.log1p(sum(entry.emotion not in VALENCE for entry in lost)),
        "lost_share": len(lost) / (len(evidence.cues) + 0.5),
        "carried_slang": math.log1p(sum(bool(entry.literals) for entry in carried)),
        "carried": math.log1p(len(carried)),
        "curse_lost": float(sworn and not heard),
        "curse_added": float(heard and not sworn),
        "negation_lost": brevity * (negated and not denied),
        "negation_added": brevity * (denied and not negated),
    }


def _coverage_features(evidence: Evidence) -> dict[str, float]:
    chinese, words, unanswered = evidence.chinese, evidence.expectation.words, evidence.unanswered
    marked = {index for keyword in chinese.emotion.keywords for index in range(keyword.start, keyword.end)}
    counts = evidence.expectation.features(evidence.said)
    ratio = length_ratio(" ".join(chinese.words.split()), " ".join(evidence.english.words.split()))
    return {
        "length": math.log1p(len(words)),
        "short": max(0.0, -ratio),
        "long": max(0.0, ratio),
        "unanswered": sum(word.weight for word in unanswered) / (1 + sum(word.weight for word in words)),
        "unanswered_keywords": math.log1p(sum(word.weight for word in unanswered if word.start in marked)),
        "unexpected": counts["unexpected"] / (1 + len(evidence.said)),
        "invented_feeling": math.log1p(counts["invented_feeling"]),
        "single_characters": sum(word.end - word.start == 1 for word in words) / (1 + len(words)),
    }


def _omission_features(evidence: Evidence) -> dict[str, float]:
    """An engine drops a run of words, most often the last of an unpunctuated post."""
    longest = last = 0.0
    for word in evidence.expectation.words:
        last = max(0.0, last + (word.weight if evidence.said.isdisjoint(word.stems) else -word.weight))
        longest = max(longest, last)
    chinese, english = evidence.chinese.words, evidence.english.words
    return {
        "longest_gap": math.log1p(longest),
        "last_gap": math.log1p(last),
        "cut_short": max(0.0, math.log((width(chinese) + 4) / (width(english) + 4)) - 0.1),
        "more_clauses": math.log(
            (1 + len(_PAUSE.findall(english))) / (1 + len(_CHINESE_RUN.findall(chinese)))
        ),
    }
