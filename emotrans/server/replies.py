"""What each route returns, with the protocol's names."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from emotrans.results import Edit, Emotion, Fault

Value = TypeVar("Value")


def shaped(q: str | list[str], values: list[Value]) -> Value | list[Value]:
    """Return a list for a list of texts, and the one value for one text."""
    return values[0] if isinstance(q, str) else values


def _wire_name(name: str) -> str:
    """Spell the protocol's names in camel case, and leave those inside `emotion` as `--json` has them."""
    return name if name in Emotion.__dataclass_fields__ else to_camel(name)


class Reply(BaseModel):
    """A JSON object with camel-case names."""

    model_config = ConfigDict(alias_generator=_wire_name, populate_by_name=True)


class Error(Reply):
    """The cause and the remedy."""

    error: str


class Language(Reply):
    """A language, and those that it can be translated into."""

    code: str
    name: str
    targets: list[str]


class Detected(Reply):
    """A language, with a confidence from 0 to 100."""

    confidence: float
    language: str


class Analyzed(Reply):
    """The emotion of `q`. Offsets count Unicode code points."""

    emotion: Emotion | list[Emotion]


class Checked(Reply):
    """A translation, the emotion of its source, and the risk of damage. Each is a list when `q` is."""

    translated_text: str | list[str]
    emotion: Emotion | list[Emotion | None] | None
    risk: float | list[float | None] | None
    flags: list[str] | list[list[str]]
    edits: list[Edit] | list[list[Edit]]
    faults: list[Fault] | list[list[Fault]]


class Translated(Checked):
    """A translation. `detectedLanguage` comes with the source `auto`, and `alternatives` when asked for."""

    model: str | list[str | None] | None
    detected_language: Detected | list[Detected] | None = None
    alternatives: list[str] | list[list[str]] | None = None


class TranslatedFile(Reply):
    """Where to fetch a translated file, how many texts it had, and their highest risk."""

    translated_file_url: str
    texts: int
    risk: float | None


class FrontendSettings(Reply):
    """What a page needs to know of the server."""

    char_limit: int
    frontend_timeout: int
    api_keys: bool
    key_required: bool
    suggestions: bool
    files_translation: bool
    supported_files_format: list[str]
    language: dict[str, dict[str, str]]
    file_size_limit: int
