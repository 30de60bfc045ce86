"""English profanity: finding it, and saying the same more mildly."""

from collections.abc import Sequence

import regex

from emotrans.emphasis.lexicon import Cue

# Longer phrases first, so that each replacement stays grammatical.
_MILDER = [
    (r"what the (?:fuck|hell)", "what on earth"),
    (r"(?<=\b(?:who|why|how|where|when) )the (?:fuck|hell)", "on earth"),
    (r"the (?:fuck|hell) (?=up|out|off|away|down)", ""),
    (r"(?:fuck|piss) off|(?:fuck|screw) you|go fuck yourself|go to hell", "get lost"),
    (r"fucked up", "messed up"),
    (r"fuck up", "mess up"),
    (r"pissed(?: off)?", "furious"),
    (r"sons? of (?:a )?bitch(?:es)?|motherfuckers?|fuckers?|asshole|bastard|bitch|cunt|dickhead", "jerk"),
    (r"assholes|bastards|bitches|cunts", "jerks"),
    (r"holy (?:shit|fuck|crap)", "oh my gosh"),
    (r"(?<=\bgive a )(?:shit|fuck|damn)", "hoot"),
    (r"bullshit", "nonsense"),
    (r"shitty|crappy", "lousy"),
    (r"(?:mother)?fuck(?:ing|in')", "freaking"),
    (r"fucked", "ruined"),
    (r"(?<=(?:^|[.,!?] |\boh ))shit(?=[.,!]|$)", "darn"),
    (r"shit|crap", "junk"),
    (r"(?:god ?)?damn(?:ed)?|fuck", "darn"),
    (r"dammit|(?:god)?damnit|wtf", "darn it"),
    (r"ass", "butt"),
]
_PROFANITY = regex.compile("(?i)\\b(?:" + "|".join(f"({pattern})" for pattern, _ in _MILDER) + ")(?!\\B)")
_CHINESE = regex.compile(
    r"(?i)[他你尼]妈|妈的|[我卧握]?[操艹肏](?![作场心纵练控办])|[卧我]槽|我[靠草日]|[傻煞装牛二苦逗懵][逼比b]|该死|混蛋|王八|"
    r"婊|贱|屌|屎|屁|狗[娘日]|杂种|畜生|见鬼|去死|滚|鸡巴|fuck|shit|damn|bitch"
)


def is_profane(text: str) -> bool:
    """Tell whether a text, English or Chinese, swears."""
    return bool(_PROFANITY.search(text) or (not text.isascii() and _CHINESE.search(text)))


def swears(source: str, cues: Sequence[Cue]) -> bool:
    """Tell whether a source swears, openly or in the homophones and abbreviations that the lexicon knows."""
    return any(cue.entry.profane for cue in cues) or is_profane(source)


def soften(text: str) -> str:
    """Replace each English profanity with a mild phrase that fits in its place."""
    return _PROFANITY.sub(lambda match: in_case_of(match[0], _MILDER[(match.lastindex or 1) - 1][1]), text)


def in_case_of(old: str, new: str) -> str:
    """Write a replacement with the capitals of what it replaces."""
    if len(old) > 4 and old.isupper():
        return new.upper()
    return new[:1].upper() + new[1:] if old[:1].isupper() else new
