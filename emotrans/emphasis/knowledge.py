"""What the emotion layer knows about one language pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from emotrans.classifiers.tagger import Tagger, load_tagger
from emotrans.emphasis.glossary import Glossary
from emotrans.emphasis.lexicon import Cue, Lexicon, built_in
from emotrans.emphasis.wording import negation_gap
from emotrans.errors import InputError, LanguageError
from emotrans.results import Emotion

Profanity = Literal["keep", "soften"]


@dataclass(frozen=True, slots=True)
class Knowledge:
    """The lexicon, glossary and classifiers of a pair. A language with no classifier has None."""

    source: str
    target: str
    lexicon: Lexicon
    glossary: Glossary
    source_tagger: Tagger | None
    target_tagger: Tagger | None
    soften: bool = False

    @classmethod
    def load(
        cls,
        source: str,
        target: str,
        glossary: Glossary,
        classifier: Path | None = None,
        profanity: Profanity = "keep",
    ) -> Self:
        """Gather what there is for two base language codes. `classifier` replaces that of its language."""
        if profanity not in ("keep", "soften"):
            raise InputError(f"profanity cannot be {profanity!r}; choose keep or soften")
        own = [load_tagger(language, classifier) if classifier else None for language in (source, target)]
        if classifier and not any(own):
            raise LanguageError(f"the classifier in {classifier} reads neither {source} nor {target}")
        taggers = own[0] or load_tagger(source), own[1] or load_tagger(target)
        return cls(source, target, built_in(source, target), glossary, *taggers, profanity == "soften")

    @classmethod
    def glossary_only(cls, source: str, target: str, glossary: Glossary) -> Self:
        """Return the knowledge of a plain translation."""
        return cls(source, target, Lexicon(()), glossary, None, None)

    @property
    def has_dictionary(self) -> bool:
        """Whether the shipped word table covers this pair."""
        return (self.source, self.target) == ("zh", "en")

    @property
    def scores_risk(self) -> bool:
        """Whether the risk model covers this pair."""
        return {self.source, self.target} == {"zh", "en"} and self.source_tagger is not None

    def cues(self, text: str) -> list[Cue]:
        """Return the glossary terms in a text, and the lexicon's entries that do not overlap them."""
        terms = self.glossary.terms.find(text) if self.glossary.terms.entries else []
        ours = self.lexicon.find(text) if self.lexicon.entries else []
        free = [cue for cue in ours if all(cue.end <= term.start or term.end <= cue.start for term in terms)]
        return sorted(terms + free, key=lambda cue: cue.start)

    def negation_gap(self, source: str, translation: str) -> int:
        """Count the negations that a translation adds or drops; 0 for any pair but Chinese and English."""
        texts = {self.source: source, self.target: translation}
        return negation_gap(texts["zh"], texts["en"]) if texts.keys() == {"zh", "en"} else 0

    def source_emotions(self, texts: Sequence[str]) -> Sequence[Emotion | None]:
        """Tag source texts, with their key words."""
        return self.source_tagger.tag(texts) if self.source_tagger else [None] * len(texts)

    def target_emotions(self, texts: Sequence[str]) -> Sequence[Emotion | None]:
        """Tag translations, where there is a source emotion to compare them with."""
        if not (self.source_tagger and self.target_tagger):
            return [None] * len(texts)
        return self.target_tagger.tag(texts, keywords=False)
