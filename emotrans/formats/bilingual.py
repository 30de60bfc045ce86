"""What PO, XLIFF and TMX share: messages, which of them a job takes, and the note on a risky one."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import BinaryIO

from emotrans.errors import LanguageError
from emotrans.formats.cells import fault_notes
from emotrans.formats.document import Loaded, Unit
from emotrans.formats.inline import Inline, joined
from emotrans.formats.input import InputFile
from emotrans.formats.page import Patch, patched
from emotrans.results import Translation
from emotrans.text.language import normalize_code

RISKY = 0.5
_ICU = re.compile(
    r"""(?P<choice>\{\s*[\w.]+\s*,\s*(?:plural|select|selectordinal)\s*,\s*(?:offset:\s*\d+\s*)?=?[\w-]+\s*\{)
      | (?P<branch>\}\s*=?[\w-]+\s*\{) | (?P<end>\}\s*\}) | (?P<count>\#) | \{[^{}]*\} | [^{}\#]+ | .""",
    re.VERBOSE | re.DOTALL,
)


class Wording(Inline[str]):
    """One side of a message. In an ICU plural or choice, each branch is a sentence and the rest is kept."""

    def __init__(self, other_side: "Wording | None" = None) -> None:
        super().__init__(tags_are_words=False, numbers=other_side._numbers if other_side else None)
        self._choices = 0

    def add_text(self, text: str) -> None:
        for match in _ICU.finditer(text):
            self._choices += match.lastgroup == "choice"
            if match.lastgroup and self._choices:
                self.add_literal(match[0], "word" if match.lastgroup == "count" else "break")
                self._choices -= match.lastgroup == "end"
            else:
                super().add_text(match[0])


@dataclass(frozen=True, slots=True)
class Message:
    """A source text, and its translation if it has one."""

    source: Wording
    target: Wording | None
    where: str


@dataclass(frozen=True, slots=True)
class Change:
    """A new or repaired translation, ready for the file, and the note that it needs, if any."""

    text: str
    note: str


def catalogue(
    file: InputFile,
    text: str,
    messages: Iterable[Message],
    escape: Callable[[str], str],
    patch: Callable[[dict[Message, Change]], Iterable[Patch]],
    languages: tuple[str | None, str | None],
) -> Loaded:
    """Return the document. Translating takes the messages with no translation, and checking the others."""
    chosen = [message for message in messages if _is_wanted(file, message)]

    def write(results: list[Translation], output: BinaryIO) -> None:
        changes = {
            message: Change(
                joined((message.target or message.source).decode(result.text), escape), _note(result)
            )
            for message, result in zip(chosen, results, strict=True)
            if not message.target or result.text != message.target.text
        }
        output.write(patched(text, patch(changes) if changes else ()).encode())

    return Loaded([_unit(message) for message in chosen], write, *languages)


def declared_language(code: str | None) -> str | None:
    """Return the language that a file names, or None for a blank such as `LANGUAGE` or `und`."""
    try:
        return normalize_code(re.split("[@.]", code)[0]) if code and code not in ("und", "mul") else None
    except LanguageError:
        return None


def _is_wanted(file: InputFile, message: Message) -> bool:
    if file.task == "translate":
        return message.target is None and bool(message.source.text.strip())
    return message.target is not None or not file.checking


def _unit(message: Message) -> Unit:
    return message.source.unit(message.where, message.target.text if message.target else None)


def _note(result: Translation) -> str:
    risky = result.risk is not None and result.risk >= RISKY
    parts = [f"risk {result.risk:.2f} that the emotion is lost", *fault_notes(result)] if risky else []
    parts += result.flags
    if result.model is None:  # the words were somebody else's
        parts += [f"changed {edit.before!r} to {edit.after!r}" for edit in result.edits]
    return " ".join("; ".join(parts).split())
