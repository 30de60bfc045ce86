"""Language codes, and the language of a text."""

import regex

from emotrans.errors import LanguageError
from emotrans.text.protection import without_protected

_TRADITIONAL_MARKS = {"zt", "hant", "tw", "hk", "mo"}
_THREE_LETTER = {
    "ara": "ar", "ces": "cs", "chi": "zh", "cmn": "zh", "dan": "da", "deu": "de", "ell": "el", "eng": "en",
    "fin": "fi", "fra": "fr", "heb": "he", "hin": "hi", "hun": "hu", "ind": "id", "ita": "it", "jpn": "ja",
    "kor": "ko", "nld": "nl", "pol": "pl", "por": "pt", "ron": "ro", "rus": "ru", "spa": "es", "swe": "sv",
    "tha": "th", "tur": "tr", "ukr": "uk", "vie": "vi", "zho": "zh", "zt": "zh",
}  # fmt: skip
# Frequent in English, and not words of its neighbours: they spare most jobs the detector's slow start.
_ENGLISH_WORDS = frozenset(
    "the and you that this with have has had not but what they she it my your our his are were be been "
    "i'm it's don't can't i've you're would could should from about very really just how why thanks thank "
    "please sorry love hello yes of is to we i".split()
)
_SHARED_WORDS = frozenset({"of", "is", "to", "we", "i", "my", "be", "had", "has", "are"})
_COMMON = frozenset({"en", "de", "fr", "es", "it", "pt", "nl", "ru", "ar"})
_COMMON_BONUS = 8.0  # in nats; on a short text the detector cannot tell Spanish from Galician
_SAMPLE_LENGTH = 20_000
HAN = regex.compile(r"\p{Han}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_HANGUL = regex.compile(r"\p{Hangul}")
_OTHER_WORD = regex.compile(r"[\p{L}--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]]+", regex.V1)


def normalize_code(code: str) -> str:
    """Return the canonical code: `zh` (simplified), `zh-Hant`, or the bare language such as `de`."""
    parts = regex.split(r"[-_]", code.strip().lower())
    if not regex.fullmatch(r"[a-z]{2,3}", parts[0]):
        raise LanguageError(f"{code!r} is not a language code; use one such as zh, zh-Hant, en or de")
    language = _THREE_LETTER.get(parts[0], parts[0])
    if language == "zh" and "hans" not in parts and _TRADITIONAL_MARKS.intersection(parts):
        return "zh-Hant"
    return language


def base_language(code: str) -> str:
    """Return the language without its script, as models and classifiers know it."""
    return normalize_code(code).partition("-")[0]


def is_unspaced(language: str) -> bool:
    """Tell whether a language is written without spaces and with full-width punctuation."""
    return language.partition("-")[0] in ("zh", "ja")


def detect_language(text: str) -> str | None:
    """Return the base code of a text's language, or None if it has no words. Script decides first."""
    words = without_protected(text[:_SAMPLE_LENGTH])
    han, kana, hangul = (len(script.findall(words)) for script in (HAN, _KANA, _HANGUL))
    others = len(_OTHER_WORD.findall(words))
    if han + kana + hangul + others == 0:
        return None
    if han + kana + hangul >= others / 2:
        if hangul > han + kana:
            return "ko"
        return "ja" if kana > han / 4 else "zh"
    return "en" if _looks_english(words) else _ask_detector(words)


def is_written_in_target(text: str, source: str, target: str) -> bool:
    """Tell whether a segment of a `source` document is already in the target language."""
    if is_unspaced(source):
        # The closing mark is full-width by now. A word or two before one may be Chinese slang, as in TMD！
        is_sentence = len(text.split()) > 2 and all(c.isascii() for c in text if c.isalpha())
        return target == "en" and (text.isascii() or is_sentence)
    if is_unspaced(target):
        return detect_language(text) == target if HAN.search(text) else False
    if len(text.split()) < 4:
        return False
    if target == "en":
        return _looks_english(text) and _ask_detector(text) == "en"
    suspect = source == "en" and not text.isascii() and not _english_words(text)
    return suspect and _ask_detector(text) == target


def _english_words(text: str) -> list[str]:
    return [
        word for word in regex.findall(r"[\p{L}']+", text.lower().replace("’", "'")) if word in _ENGLISH_WORDS
    ]


def _looks_english(text: str) -> bool:
    found = _english_words(text)
    own = sum(word not in _SHARED_WORDS for word in found)
    total = len(text.split())
    return own >= max(1, total / 12) and len(found) >= total / 5


def _ask_detector(text: str) -> str:
    import py3langid

    scores: list[tuple[str, float]] = py3langid.rank(text)
    if scores[0][1] == scores[-1][1]:  # nothing to go by, as in "No!"
        return "en"
    # A word or two in plain ASCII, such as "Terrible!", is most often English.
    favoured = {"en"} if text.isascii() and len(text.split()) < 3 else set()
    return max(scores, key=lambda s: s[1] + _COMMON_BONUS * ((s[0] in _COMMON) + (s[0] in favoured) / 2))[0]
