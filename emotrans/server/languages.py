"""Languages as the protocol has them: listed with names, and detected with a confidence."""

import math
from collections.abc import Iterable

import py3langid

from emotrans.server.catalogue import Pair
from emotrans.server.replies import Detected, Language
from emotrans.text.language import detect_language
from emotrans.text.protection import without_protected

NAMES = {
    "af": "Afrikaans", "ar": "Arabic", "az": "Azerbaijani", "bg": "Bulgarian", "bn": "Bengali",
    "ca": "Catalan", "cs": "Czech", "cy": "Welsh", "da": "Danish", "de": "German", "el": "Greek",
    "en": "English", "eo": "Esperanto", "es": "Spanish", "et": "Estonian", "eu": "Basque", "fa": "Persian",
    "fi": "Finnish", "fr": "French", "ga": "Irish", "gl": "Galician", "he": "Hebrew", "hi": "Hindi",
    "hr": "Croatian", "hu": "Hungarian", "id": "Indonesian", "is": "Icelandic", "it": "Italian",
    "ja": "Japanese", "ko": "Korean", "lt": "Lithuanian", "lv": "Latvian", "ms": "Malay",
    "nb": "Norwegian Bokmål", "nl": "Dutch", "no": "Norwegian", "pl": "Polish", "pt": "Portuguese",
    "ro": "Romanian", "ru": "Russian", "sk": "Slovak", "sl": "Slovenian", "sq": "Albanian", "sr": "Serbian",
    "sv": "Swedish", "sw": "Swahili", "th": "Thai", "tl": "Tagalog", "tr": "Turkish", "uk": "Ukrainian",
    "ur": "Urdu", "vi": "Vietnamese", "zh": "Chinese", "zh-Hans": "Chinese (Simplified)",
    "zh-Hant": "Chinese (Traditional)",
}  # fmt: skip
# Weblate uses only codes that are listed, and its releases spell Chinese differently.
_SPELLINGS = {"zh": ("zh", "zh-Hans", "zh-Hant")}
_KNOWN_BY_SCRIPT = ("zh", "ja", "ko")
_SAMPLE_LENGTH = 2_000


def listing(pairs: Iterable[Pair]) -> list[Language]:
    """List both sides of every pair: a language that is only a target has no targets."""
    targets: dict[str, list[str]] = {}
    for source, target in pairs:
        targets.setdefault(source, []).extend(_SPELLINGS.get(target, [target]))
        targets.setdefault(target, [])
    return [
        Language(code=code, name=NAMES.get(code, code), targets=sorted(targets[language]))
        for language in sorted(targets)
        for code in _SPELLINGS.get(language, [language])
    ]


def detected(text: str, wordless: str = "en") -> Detected:
    """Return a text's language; for one with no words, `wordless` with no confidence."""
    language = detect_language(text)
    confidence = _confidence(without_protected(text[:_SAMPLE_LENGTH]), language) if language else 0.0
    return Detected(confidence=round(100 * confidence, 1), language=language or wordless)


def _confidence(text: str, language: str) -> float:
    if language in _KNOWN_BY_SCRIPT:
        letters = [character for character in text if character.isalpha()]
        return sum(not letter.isascii() for letter in letters) / max(1, len(letters))
    scores: dict[str, float] = {c: score for c, score in py3langid.rank(text) if c in NAMES or c == language}
    lead = scores.pop(language) - max(scores.values())  # in nats, over the likeliest other language
    return 0.5 + math.tanh(lead / 2) / 2
