"""Words that carry feeling, how to render them, and where they occur in a text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

import regex

from emotrans.emphasis.wording import phrase_pattern, says_any, shares_a_root, stems

_DATA = Path(__file__).with_name("data")
_HERE = "\ue010"  # stands for the occurrence under test in an entry's context patterns
_CONTEXT = 40
_SPACED_LETTER = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}]")
VALENCE = {"happiness": 1, "like": 1, "anger": -1, "sadness": -1, "fear": -1, "disgust": -1}


@dataclass(frozen=True, slots=True)
class Entry:
    """One row of the lexicon or of a user's glossary; `data/README.md` describes the fields."""

    terms: tuple[str, ...]
    renderings: tuple[str, ...]
    emotion: str = "neutral"
    strength: int = 1
    paraphrase: str = ""
    profane: tuple[str, ...] = ()
    literals: tuple[tuple[str, str], ...] = ()  # a mistranslation, and its replacement if not the rendering
    applies: str = ""
    unless: str = ""
    required: bool = False  # a glossary term: its rendering must appear as written
    guessed: bool = False  # the rendering is a model's, in a language whose inflection we do not know

    @property
    def can_be_forced(self) -> bool:
        """Whether the rendering stands alone. Degree words and pronouns depend too much on the grammar."""
        return self.required or (self.emotion != "neutral" and bool(stems(self.renderings[0])))

    def is_carried_by(self, translation: str) -> bool:
        """Tell whether a translation says what this entry means."""
        if self.required:
            return bool(phrase_pattern(self.renderings[0]).search(translation))
        if self.guessed:
            return shares_a_root(translation, self.renderings[0])
        if not stems(self.renderings[0]):  # 宝宝 for "I": any pronoun will do, or none
            return not self.literal_in(translation)
        return says_any(translation, self.renderings + self.profane)

    def literal_in(self, translation: str) -> tuple[regex.Match[str], str] | None:
        """Return the first known mistranslation in a translation, with its replacement."""
        lowered = translation.lower()
        for literal, replacement in self.literals:
            if literal.lower() in lowered and (match := phrase_pattern(literal).search(translation)):
                return match, replacement
        return None

    def mistranslation_in(self, translation: str) -> tuple[regex.Match[str], str] | None:
        """Return `literal_in`, unless the feeling is there too and the word may render something else."""
        if not (found := self.literal_in(translation)):
            return None
        match = found[0]
        is_common = match[0].islower() and " " not in match[0]
        rest = f"{translation[: match.start()]} {translation[match.end() :]}"
        return None if is_common and says_any(rest, self.renderings + self.profane) else found

    def rendering(self, *, soften: bool) -> str:
        """Return the best rendering in a register."""
        return self.renderings[0] if soften or not self.profane else self.profane[0]


@dataclass(frozen=True, slots=True)
class Cue:
    """An occurrence of an entry in a text."""

    entry: Entry
    text: str
    start: int
    end: int


class Lexicon:
    """Entries, searched by longest match."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)
        self._by_term = {_fold(term): entry for entry in self.entries for term in entry.terms}
        lengths: defaultdict[str, set[int]] = defaultdict(set)
        for term in self._by_term:
            lengths[term[0]].add(len(term))
        self._lengths = {first: sorted(known, reverse=True) for first, known in lengths.items()}

    def find(self, text: str) -> list[Cue]:
        """Return the entries that apply in a text, in order and without overlap."""
        folded = _fold(text)
        cues: list[Cue] = []
        free_from = 0
        for start, character in enumerate(folded):
            if start >= free_from and character in self._lengths and (cue := self._at(text, folded, start)):
                cues.append(cue)
                free_from = cue.end
        return cues

    def _at(self, text: str, folded: str, start: int) -> Cue | None:
        for length in self._lengths[folded[start]]:
            end = start + length
            entry = self._by_term.get(folded[start:end]) if end <= len(text) else None
            if entry and not _splits_a_word(folded, start, end) and _fits_context(entry, folded, start, end):
                return Cue(entry, text[start:end], start, end)
        return None


def lost_cues(cues: Iterable[Cue], translation: str) -> list[Cue]:
    """Return the cues that nothing in a translation answers."""
    return [cue for cue in cues if not cue.entry.is_carried_by(translation)]


@cache
def feeling_stems() -> frozenset[str]:
    """Return the stems of the English words that render an emotional entry on their own."""
    emotional = (entry for entry in built_in("zh", "en").entries if entry.emotion != "neutral")
    renderings = (stems(english) for entry in emotional for english in entry.renderings + entry.profane)
    return frozenset(words[0] for words in renderings if len(words) == 1)


@cache
def built_in(source: str, target: str) -> Lexicon:
    """Return the shipped lexicon for a pair. English to Chinese reads the ordinary words backwards."""
    if (source, target) == ("zh", "en"):
        # Emoticons are protected, so they never reach a model and need no rendering.
        tables = [path for path in sorted(_DATA.glob("*.tsv")) if path.stem != "emoticons"]
        return Lexicon(entry for table in tables for entry in _read(table))
    if (source, target) == ("en", "zh"):
        return Lexicon(_reversed(built_in("zh", "en").entries))
    return Lexicon(())


def _read(table: Path) -> Iterator[Entry]:
    for line in table.read_text("utf-8").splitlines()[1:]:
        terms, emotion, strength, paraphrase, renderings, profane, literals, applies, unless = line.split(
            "\t"
        )
        mistakes = tuple(
            (wrong, right) for wrong, _, right in (item.partition(">") for item in _items(literals))
        )
        yield Entry(
            _items(terms),
            _items(renderings),
            emotion,
            int(strength),
            paraphrase,
            _items(profane),
            mistakes,
            applies,
            unless,
        )


def _items(cell: str) -> tuple[str, ...]:
    return tuple(cell.split("|")) if cell else ()


def _reversed(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Make an entry of each English word that is the first rendering of an emotional Chinese one."""
    chinese: defaultdict[str, list[str]] = defaultdict(list)
    heads: dict[str, Entry] = {}
    for entry in entries:
        for english in entry.renderings + entry.profane:
            chinese[english] += [*entry.terms, entry.paraphrase] if entry.paraphrase else entry.terms
        if entry.emotion != "neutral" and not entry.paraphrase and len(entry.terms[0]) > 1:
            heads.setdefault(entry.renderings[0], entry)
    for english, head in heads.items():
        entry = Entry((english,), (head.terms[0], *chinese[english]), head.emotion, head.strength)
        yield replace(entry, unless="~ (?:a|an|the|this|that)\\b") if english == "like" else entry


def _fold(text: str) -> str:
    """Lower the case without changing the length, which `İ` would."""
    return text.replace("İ", "I").lower()


def _splits_a_word(text: str, start: int, end: int) -> bool:
    def joined(left: str, right: str) -> bool:
        return (left + right).isdecimal() or bool(_SPACED_LETTER.match(left) and _SPACED_LETTER.match(right))

    return (start > 0 and joined(text[start - 1], text[start])) or (
        end < len(text) and joined(text[end - 1], text[end])
    )


def _fits_context(entry: Entry, text: str, start: int, end: int) -> bool:
    if not (entry.applies or entry.unless):
        return True
    context = f"{text[max(0, start - _CONTEXT) : start]}{_HERE}{text[end : end + _CONTEXT]}"
    if entry.unless and _context_pattern(entry.unless).search(context):
        return False
    return not entry.applies or bool(_context_pattern(entry.applies).search(context))


@lru_cache(maxsize=2048)
def _context_pattern(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern.replace("~", _HERE))
