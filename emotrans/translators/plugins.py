"""Other engines as backends: a plain function, or an installed entry point."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint, entry_points
from threading import Lock

from emotrans.errors import ModelError
from emotrans.translators.backend import Backend, Hypothesis, Profile, Search

TranslateFunction = Callable[[list[str]], Iterable[str]]
ENTRY_POINT_GROUP = "emotrans.backends"


@dataclass(frozen=True, slots=True)
class FunctionBackend:
    """A function from sentences to sentences. It is never called from two threads at once."""

    function: TranslateFunction
    name: str
    profile: Profile = field(default_factory=Profile)
    _lock: Lock = field(default_factory=Lock)

    def translate(self, sentences: Sequence[str], search: Search) -> list[list[Hypothesis]]:
        """Return the function's one translation of each sentence."""
        with self._lock:
            translations = list(self.function(list(sentences)))
        if len(translations) != len(sentences) or not all(isinstance(text, str) for text in translations):
            raise ModelError(
                f"{self.name} must return one string for each of the {len(sentences)} sentences, "
                f"and returned {len(translations)} items"
            )
        return [[Hypothesis(text)] for text in translations]


def as_backend(engine: Backend | TranslateFunction) -> Backend:
    """Return a backend as it is, and a function wrapped as one."""
    if isinstance(engine, Backend):
        return engine
    if not callable(engine):
        raise ModelError(
            f"a {type(engine).__name__} is no model; give a name, a folder, a Backend or a function"
        )
    return FunctionBackend(engine, getattr(engine, "__name__", type(engine).__name__))


def installed_engine(name: str) -> EntryPoint | None:
    """Return the entry point under which an installed package offers an engine, if any does.

    It loads a function that takes the source and target codes and returns a backend or a function.
    """
    return None if "/" in name else next(iter(entry_points(group=ENTRY_POINT_GROUP, name=name)), None)
