"""Machine translation that keeps the feeling of a text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from emotrans.errors import EmotransError, InputError, LanguageError, ModelError
from emotrans.results import Edit, Emotion, Fault, Keyword, Translation

if TYPE_CHECKING:
    from emotrans.analyzer import Analyzer
    from emotrans.checker import Checker
    from emotrans.text.language import detect_language
    from emotrans.translator import Translator
    from emotrans.translators.backend import Backend, Hypothesis, Profile, Search

__all__ = [
    "Analyzer",
    "Backend",
    "Checker",
    "Edit",
    "Emotion",
    "EmotransError",
    "Fault",
    "Hypothesis",
    "InputError",
    "Keyword",
    "LanguageError",
    "ModelError",
    "Profile",
    "Search",
    "Translation",
    "Translator",
    "detect_language",
]

# Imported on first use, so that `import emotrans` loads no runtime.
_HOMES = {
    "Analyzer": "analyzer",
    "Checker": "checker",
    "Translator": "translator",
    "detect_language": "text.language",
    **dict.fromkeys(("Backend", "Hypothesis", "Profile", "Search"), "translators.backend"),
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'emotrans' has no attribute {name!r}")
    return getattr(import_module(f"emotrans.{_HOMES[name]}"), name)
