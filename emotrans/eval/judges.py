"""The classifiers that read the sources and the translations."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from emotrans.classifiers.card import CARD, MODEL, read_card
from emotrans.classifiers.polarities import polarity_of
from emotrans.classifiers.tagger import Tagger, folder_for, load_tagger
from emotrans.errors import InputError, LanguageError, ModelError
from emotrans.eval.labels import canonical_label
from emotrans.results import POLARITIES, Emotion, Polarity


@dataclass(frozen=True, slots=True)
class Judge:
    """A classifier, and what it can tell. `labels` maps its labels to their polarities."""

    name: str
    labels: Mapping[str, Polarity | None]
    tag: Callable[[Sequence[str]], list[Emotion]]
    has_intensity: bool = False
    chooses_translations: bool = False  # `emotrans translate` selects its output with this model
    digest: str = ""  # of the weights, since a retrained classifier keeps its name

    @property
    def signature(self) -> str:
        return f"{self.name}@{self.digest}" if self.digest else self.name


def load_judges(
    languages: tuple[str, str], classifier: str | Path | None, judge: str | Path | None, labels: Sequence[str]
) -> tuple[Judge | None, Judge | None]:
    """Return the readers of the sources and of the translations: those named, or else any shipped."""
    foreign = {str(name) for name in (classifier, judge) if name and not (Path(name) / CARD).is_file()}
    if labels and str(judge) not in foreign:
        raise InputError("--judge-labels is for a Hugging Face model; name one with --judge")
    loaded = {name: _foreign_judge(name, labels if name == str(judge) else ()) for name in foreign}
    return (
        loaded.get(str(classifier)) or _own_judge(languages[0], classifier, keywords=True),
        loaded.get(str(judge)) or _own_judge(languages[1], judge, keywords=False),
    )


def _foreign_judge(name: str, labels: Sequence[str]) -> Judge:
    if Path(name).exists() and not (Path(name) / "config.json").is_file():
        raise ModelError(f"{name} has no {CARD} or config.json; name a classifier's folder")
    from emotrans.eval.huggingface import HuggingFaceJudge

    model = HuggingFaceJudge(name, labels)
    return Judge(name, {label: polarity_of(label) for label in model.labels}, model.tag)


def _own_judge(language: str, folder: str | Path | None, *, keywords: bool) -> Judge | None:
    named, shipped = Path(folder) if folder else None, folder_for(language, None)
    tagger, found = load_tagger(language, named), named or shipped
    if named and tagger is None:
        raise LanguageError(
            f"the classifier in {named} reads {read_card(named).language} and the texts are in {language}; "
            "--classifier reads the source and --judge the translations"
        )
    if tagger is None or found is None:
        return None
    card, digest = read_card(found), _digest(found)
    return Judge(
        f"{card.name} ({named})" if named else card.name,
        {canonical_label(label): polarity for label, polarity in card.labels.items()},
        partial(_tag, tagger, keywords),
        card.has_intensity,
        shipped is not None and _digest(shipped) == digest,
        digest,
    )


def _digest(folder: Path) -> str:
    return hashlib.sha256((folder / MODEL).read_bytes()).hexdigest()[:8]


def _tag(tagger: Tagger, keywords: bool, texts: Sequence[str]) -> list[Emotion]:
    emotions = tagger.tag(texts, keywords=keywords)
    return [replace(emotion, label=canonical_label(emotion.label)) for emotion in emotions]


def with_gold(emotion: Emotion | None, label: str) -> Emotion | None:
    """Let a gold label overrule what a classifier found. Intensity and key words stay as they were."""
    if not label:
        return emotion
    polarity = polarity_of(label)
    sure: dict[str, float] = {name: float(name == (polarity or "neutral")) for name in POLARITIES}
    if emotion is None:
        return Emotion(polarity or "neutral", label, 0.0, {label: 1.0}, (), sure)
    if polarity is None:  # surprise can be of either polarity
        return replace(emotion, label=label)
    return replace(emotion, label=label, polarity=polarity, polarity_scores=sure)
