"""The texts under evaluation, checked for emptiness, length and language."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from emotrans.batching import checked_length
from emotrans.detection import AUTO, code_or_auto
from emotrans.errors import InputError, LanguageError
from emotrans.eval.labels import canonical_label, is_known
from emotrans.text.language import base_language, detect_language, is_unspaced

MAX_SEGMENTS = 200_000
MAX_SEGMENT_LENGTH = 10_000
_ENOUGH_TO_TELL = 120  # characters, to tell two languages of one script apart
_LANGUAGE_SAMPLE = 500


class Texts(list[str]):
    """The segments of one side, with the name by which messages call it."""

    def __init__(self, name: str, texts: Iterable[str]) -> None:
        if isinstance(texts, str):
            raise InputError(f"{name} is one string; give a list with a text for each segment")
        super().__init__()
        self.name: str = texts.name if isinstance(texts, Texts) else name
        for number, text in enumerate(texts, 1):
            if number > MAX_SEGMENTS:
                raise InputError(f"{self.name} has over {MAX_SEGMENTS:,} segments; evaluate a sample")
            if checked_length(text) > MAX_SEGMENT_LENGTH:
                raise InputError(
                    f"segment {number} of {self.name} is over {MAX_SEGMENT_LENGTH:,} characters; split it"
                )
            self.append(text)

    @property
    def filled(self) -> int:
        """The number of segments, less the blank ones at the end."""
        return next((index + 1 for index in reversed(range(len(self))) if self[index].strip()), 0)

    def sample(self) -> str:
        """Return segments from all over the texts, to tell their language by."""
        worded = [text for text in self if text.strip()]
        return "\n".join(worded[:: len(worded) // _LANGUAGE_SAMPLE + 1])


@dataclass(frozen=True, slots=True)
class Corpus:
    """Aligned texts. `labels` holds the gold label of each source, or an empty string."""

    sources: Sequence[str]
    systems: Mapping[str, Sequence[str]]
    references: Sequence[Sequence[str]]
    labels: Sequence[str]
    source: str
    target: str

    @classmethod
    def checked(
        cls,
        sources: Iterable[str],
        systems: Mapping[str, Iterable[str]],
        references: Iterable[Iterable[str]],
        labels: Iterable[str] | None,
        languages: tuple[str, str],
    ) -> Self:
        """Line the texts up, or raise an error that names the side at fault."""
        if not isinstance(systems, Mapping) or not systems:
            raise InputError("there is no system to evaluate; give a mapping from names to translations")
        originals = Texts("the source", sources)
        outputs = [Texts(f"system {name}", texts) for name, texts in systems.items()]
        wanted = [Texts(f"reference {number}", texts) for number, texts in enumerate(references, 1)]
        gold = [] if labels is None else [Texts("the list of labels", labels)]
        _line_up([originals, *outputs, *wanted, *gold])
        source, target = _languages(originals, [*wanted, *outputs], *map(code_or_auto, languages))
        known = _canonical(gold[0]) if gold else [""] * len(originals)
        return cls(originals, dict(zip(systems, outputs, strict=True)), wanted, known, source, target)


def _line_up(sides: list[Texts]) -> None:
    """Blank lines at the end of a file are no segments, unless another file has text there."""
    size = max(side.filled for side in sides)
    for side in sides:
        if not side.filled:
            raise InputError(f"{side.name} is empty; it needs a line for each segment")
    for side in sides:
        if len(side) < size:
            other = max(sides, key=lambda texts: texts.filled)
            lines = f"{len(side):,} lines" if len(side) > 1 else "1 line"
            raise InputError(
                f"{side.name} has {lines} and {other.name} has {len(other):,}; "
                "every side needs the same number, one for each segment"
            )
    for side in sides:
        del side[size:]


def _languages(originals: Texts, translations: list[Texts], source: str, target: str) -> tuple[str, str]:
    both_named = AUTO not in (source, target)
    source = _language_of([originals], source, "--from")
    target = _language_of(translations, target, "--to")
    if source == target and not both_named:
        raise LanguageError(
            f"{originals.name} and {translations[0].name} both seem to be in language {source}; "
            "check the files, or name the languages with --from and --to"
        )
    return source, target


def _language_of(sides: list[Texts], named: str, option: str) -> str:
    """Return the one language of some sides. A few words of a shared script overrule nothing."""
    found = [(side, language) for side in sides if (language := detect_language(side.sample()))]
    if named == AUTO and not found:
        raise LanguageError(f"{sides[0].name} has no words to tell its language by; name it with {option}")
    expected = found[0][1] if named == AUTO else base_language(named)
    for side, language in found:
        sure = is_unspaced(language) != is_unspaced(expected) or len(side.sample()) >= _ENOUGH_TO_TELL
        if language != expected and sure:
            witness = f"{found[0][0].name} is in {expected}" if named == AUTO else f"{option} says {expected}"
            raise LanguageError(
                f"{side.name} seems to be in language {language}, but {witness}; check the files and {option}"
            )
    return expected


def _canonical(labels: Texts) -> list[str]:
    canonical = [canonical_label(label) for label in labels]
    for number, label in enumerate(canonical, 1):
        if label and not is_known(label):
            raise InputError(
                f"line {number} of {labels.name}: {label[:40]!r} is not an emotion or a polarity; "
                "use names such as anger, joy, neutral or negative"
            )
    return canonical
