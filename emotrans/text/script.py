"""Simplified and traditional Chinese."""

from functools import cache

from opencc import OpenCC


@cache
def _converter(configuration: str) -> OpenCC:
    return OpenCC(configuration)


def to_simplified(text: str) -> str:
    """Return the simplified form, character for character, so that offsets hold in both."""
    if text.isascii():
        return text
    convert = _converter("t2s").convert
    simplified: str = convert(text)
    if len(simplified) == len(text):
        return simplified
    return "".join(new if len(new := convert(old)) == 1 else old for old in text)


def to_traditional(text: str) -> str:
    """Return the traditional form, with the character variants of Taiwan."""
    return str(_converter("s2tw").convert(text))
