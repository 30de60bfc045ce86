"""Choosing the encoding of a file. A refusal is better than a misreading."""

import regex

from emotrans.errors import InputError

_UNICODE = ["ascii", "utf_8", "utf_16", "utf_32"]
_UNMARKED = ["utf_16_le", "utf_16_be"]
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso-8859-1": "cp1252"}
_JUDGED_LENGTH = 2000
_NOT_TEXT = regex.compile(r"[^\P{Cc}\s]|\p{Cn}|\p{Co}")
_HAN = regex.compile(r"\p{Han}")
_WORDING = regex.compile(r"[\p{L}\p{C}--\p{ASCII}]", regex.V1)
# An accented letter and the letter after it often form a valid Chinese character.
_HAN_INSIDE_WORD = regex.compile(r"(?<=[A-Za-z])\p{Han}(?!\p{Han})|(?<!\p{Han})\p{Han}(?=[A-Za-z])")
_COMMON_SHARE = 0.75


def choose_encoding(sample: bytes, language: str | None, declared: str | None = None) -> str | None:
    """Return the encoding that the sample is in, or None if no likely one fits.

    What a file declares counts only after Unicode: editors convert files and leave the declaration.
    """
    from charset_normalizer import from_bytes

    chinese = ["gb18030", "cp950"] if language == "zh-Hant" else ["gb18030"]
    candidates = ["utf_16", "utf_32", *_UNMARKED] if b"\0" in sample else [*_UNICODE, *chinese]
    # The library's own bar for odd text is lifted: it turns away one in ten files of real posts.
    matches = from_bytes(sample, cp_isolation=candidates, threshold=1000, preemptive_behaviour=False)
    readings = {name: match for match in matches for name in match.could_be_from_charset}
    valid = [name for name in candidates if name in readings]
    if valid and valid[0] in _UNICODE:
        return "utf_8" if valid[0] == "ascii" else valid[0]
    if declared and not declared.lower().startswith("utf"):
        return known_encoding(declared)
    return next((name for name in valid if _is_plausible(str(readings[name]), name)), None)


def _is_plausible(text: str, encoding: str) -> bool:
    """Nearly any bytes are valid in these encodings, but a misreading is full of rare characters."""
    from emotrans.text.script import to_simplified

    if encoding in _UNMARKED and ("\n" not in text or _NOT_TEXT.search(text)):
        return False
    wording = (_HAN if encoding in _UNMARKED else _WORDING).findall(text)
    judged = to_simplified("".join(wording[:_JUDGED_LENGTH]))
    # GB 2312 lists the 3,755 commonest characters first.
    common = sum(b"\xb0" <= character.encode("gb2312", "ignore") < b"\xd8" for character in judged)
    return common >= _COMMON_SHARE * len(judged) and 2 * len(_HAN_INSIDE_WORD.findall(text)) <= len(wording)


def known_encoding(name: str) -> str:
    """Return the codec for a name that a user or a file gave."""
    try:
        "".encode(name)
    except (LookupError, UnicodeError):
        raise InputError(
            f"{name!r} is not an encoding; use one such as utf-8, gb18030, big5 or cp1252"
        ) from None
    return _SUPERSETS.get(name.lower(), name)
