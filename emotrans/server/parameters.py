"""What each route takes. Parameters that are not listed, such as a model's name, are ignored."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WithJsonSchema
from starlette.datastructures import UploadFile

from emotrans.batching import checked_length
from emotrans.detection import AUTO, code_or_auto
from emotrans.server.refusals import refuse_above
from emotrans.server.settings import Limits
from emotrans.text.language import normalize_code

Texts = Annotated[str | list[str], Field(description="A text or a list of texts.")]
Source = Annotated[
    str, Field(max_length=35, description="A language code, or auto."), AfterValidator(code_or_auto)
]
Target = Annotated[str, Field(max_length=35, description="A language code."), AfterValidator(normalize_code)]
Plain = Annotated[bool, Field(description="Translate without the emotion layer.")]
Name = Annotated[str | None, Field(max_length=200)]


def listed(texts: str | list[str]) -> list[str]:
    """Return one text, or several, as a list."""
    return [texts] if isinstance(texts, str) else texts


class Parameters(BaseModel):
    """What every route that does work takes."""

    model_config = ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True)

    api_key: str = Field("", description="Needed if the server was started with a key.")

    def check(self, limits: Limits) -> None:
        """Refuse a request that is beyond the limits."""


class TextParameters(Parameters):
    """A request about texts."""

    q: Texts

    def check(self, limits: Limits) -> None:
        refuse_above(limits.texts, len(listed(self.q)), "texts", "send fewer at a time")
        length = sum(map(checked_length, self._all_texts()))
        refuse_above(limits.characters, length, "characters", "send less at a time, or send a file")

    def _all_texts(self) -> list[str]:
        return listed(self.q)


class TranslateParameters(TextParameters):
    """A request to translate."""

    source: Source = AUTO
    target: Target
    format: Literal["text", "html"] = "text"
    alternatives: int = Field(0, ge=0, description="The most other translations to give for each text.")
    plain: Plain = False

    def check(self, limits: Limits) -> None:
        super().check(limits)
        refuse_above(limits.alternatives, self.alternatives, "alternatives", "ask for fewer")


class AnalyzeParameters(TextParameters):
    """A request to tag emotion."""

    source: Source = AUTO
    aspect: Name = Field(None, description="Give the polarity toward this phrase.")


class CheckParameters(TextParameters):
    """A request to check the translations of `q`."""

    translation: Texts
    source: Source = AUTO
    target: Source = AUTO
    fix: bool = Field(False, description="Repair what is safe to.")

    def _all_texts(self) -> list[str]:
        return listed(self.q) + listed(self.translation)


class FileParameters(Parameters):
    """A request to translate a file, whose extension gives its format."""

    file: Annotated[UploadFile, WithJsonSchema({"type": "string", "format": "binary"})]
    source: Source = AUTO
    target: Target
    plain: Plain = False
    column: Name = Field(None, description="Tables: the column with the texts, by name or number.")
    sheet: Name = Field(None, description="XLSX: the sheet with the texts.")
    encoding: Name = Field(None, description="For a file that is not UTF-8, UTF-16 or GB18030.")
