"""Choosing the encoding of a file. A refusal is better than a misreading."""

from emotrans.errors import InputError

_READ = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5hkscs"]
# Known only to be refused: damaged UTF-8 is valid in these too, and a short file in one passes for Chinese.
_REFUSED = [*(f"cp{page}" for page in (874, 932, 949, *range(1250, 1257))), "euc-jp", "koi8-r"]
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso-8859-1": "cp1252"}
_LEAST_CONFIDENCE = 0.005  # a few Chinese words score ten times this, and damaged UTF-8 a fifth of it


def choose_encoding(sample: bytes, declared: str | None = None) -> str:
    """Return the encoding to read a file in: UTF-8, unless its sample or its declaration shows another.

    What a file declares counts only after Unicode: editors convert files and leave the declaration.
    """
    import chardet

    if b"\0" not in sample:  # ASCII lines tell nothing, and many of them outweigh the rest
        sample = b"".join(line for line in sample.splitlines(keepends=True) if not line.isascii())
    found = chardet.detect(
        sample, max_bytes=len(sample) + 1, compat_names=False, include_encodings=_READ + _REFUSED
    )
    guess = found["encoding"] or "utf-8"
    if declared and not (guess.startswith("utf") or declared.lower().startswith("utf")):
        return known_encoding(declared)
    if guess in _READ and found["confidence"] >= _LEAST_CONFIDENCE:
        return "cp950" if guess == "big5hkscs" else guess
    return "utf-8"


def known_encoding(name: str) -> str:
    """Return the codec for a name that a user or a file gave."""
    try:
        "".encode(name)
    except (LookupError, UnicodeError):
        raise InputError(
            f"{name!r} is not an encoding; use one such as utf-8, gb18030, big5 or cp1252"
        ) from None
    return _SUPERSETS.get(name.lower(), name)
