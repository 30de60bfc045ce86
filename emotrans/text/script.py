"""Simplified and traditional Chinese."""

from functools import cache

import regex
from opencc import OpenCC

# OpenCC leaves the particle 著 alone, because simplified Chinese keeps it in words about writing and fame.
_PARTICLE = regex.compile(r"(?<![显名原土巨卓专编所昭合译论遗拙])著(?![名作称者述书有])")


@cache
def _converter(configuration: str) -> OpenCC:
    return OpenCC(configuration)


def to_simplified(text: str) -> str:
    """Return the simplified form, character for character, so that offsets hold in both."""
    if text.isascii():
        return text
    convert = _converter("t2s").convert
    simplified: str = convert(text)
    if len(simplified) != len(text):
        simplified = "".join(new if len(new := convert(old)) == 1 else old for old in text)
    return _PARTICLE.sub("着", simplified).replace("妳", "你").replace("牠", "它")


def to_traditional(text: str) -> str:
    """Return the traditional form, with the character variants of Taiwan."""
    return str(_converter("s2tw").convert(text))
