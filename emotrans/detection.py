"""Settling the language of a stream once, from its first words."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from emotrans.text.language import normalize_code

AUTO = "auto"
Batch = TypeVar("Batch")
Language = TypeVar("Language")


def code_or_auto(code: str) -> str:
    """Return a canonical language code, or `auto`."""
    return AUTO if code.strip().lower() == AUTO else normalize_code(code)


def with_language(
    pending: Iterable[Batch], decide: Callable[[Batch], Language | None]
) -> Iterator[tuple[Batch, Language | None]]:
    """Pair each batch with the stream's language, which is None until a batch holds words."""
    language: Language | None = None
    for batch in pending:
        language = language or decide(batch)
        yield batch, language
