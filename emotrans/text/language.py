"""Language codes, and the language of a text."""


import regex

from emotrans.errors import LanguageError

_TRADITIONAL_MARKS = {"zt", "hant", "tw", "hk", "mo"}
_THREE_LETTER = {
    "ara": "ar", "ces": "cs", "chi": "zh", "cmn": "zh", "dan": "da", "deu": "de", "ell": "el", "eng": "en",
    "fin": "fi", "fra": "fr", "heb": "he", "hin": "hi", "hun": "hu", "ind": "id", "ita": "it", "jpn": "ja",
    "kor": "ko", "nld": "nl", "pol": "pl", "por": "pt", "ron": "ro", "rus": "ru", "spa": "es", "swe": "sv",
    "tha": "th", "tur": "tr", "ukr": "uk", "vie": "vi", "zho": "zh", "zt": "zh",
}  # fmt: skip
_HAN = regex.compile(r"\p{Han}")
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
