"""Fit the risk models: `python -m emphasis.fit_risk DATA`.

A ridge regression ranks translations by the annotators' penalty; a logistic curve, fitted on its
cross-validated predictions, turns its score into the chance of any emotion error.
"""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict

from classifiers.data import Data, Row, sample
from emotrans.emphasis.dictionary import TABLE
from emotrans.emphasis.evidence import Evidence, gather
from emotrans.emphasis.glossary import load_glossary
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import VALENCE, Cue, built_in
from emotrans.emphasis.risk import agreement_features, word_features
from emotrans.emphasis.selection import Features
from emotrans.emphasis.wording import phrase_pattern
from emotrans.results import Translation

_NEGATION = re.compile(r"(?<=\b(?:do|is))n't\b|(?<=\b(?:are|was|did))n't\b| not\b| never\b")
_LEAST_USES = 3
_ALPHA = 5.0
_WORD_SCALE = 0.7
_POST_EDIT_WEIGHT, _DIALOGUE_WEIGHT = 0.15, 0.1


@dataclass(frozen=True)
class Example:
    """With a `post_edit`, the damage is that which the translation has over it."""

    source: str
    translation: str
    damage: float  # 0 for none, 1 for a critical error
    weight: float
    annotated: bool = False
    post_edit: str | None = None


def annotated(rows: Sequence[Row]) -> Iterator[Example]:
    """Yield Google's outputs with their penalties, alone and against their post-edits."""
    for row in rows:
        damage = 0.0 if not row["penalty"] else 0.45 + 0.55 * min(row["penalty"], 15) / 10
        yield Example(row["src"], row["mt"], damage, 1.0, annotated=True)
        if row["ref"]:
            yield Example(row["src"], row["mt"], damage, _POST_EDIT_WEIGHT, post_edit=row["ref"])


def spoiled(rows: Sequence[Row]) -> Iterator[Example]:
    """Yield sound dialogue lines and damaged copies: one good engine never makes the gross errors."""
    generator, lexicon = random.Random(0), built_in("zh", "en")
    plain = [entry for entry in lexicon.entries if entry.emotion in VALENCE and not entry.paraphrase]
    for row in rows:
        source, reference = row["src"], row["ref"]
        yield Example(source, reference, 0.0, _DIALOGUE_WEIGHT)
        damaged = [generator.choice(rows)["ref"]] if generator.random() < 0.08 else []
        if generator.random() < 0.4:
            damaged.append(_NEGATION.sub("", reference))
        for entry in (cue.entry for cue in lexicon.find(source) if cue.entry.emotion in VALENCE):
            opposite = generator.choice([e for e in plain if VALENCE[e.emotion] != VALENCE[entry.emotion]])
            replacement = generator.choice(
                [opposite.renderings[0], opposite.renderings[0], "ordinary", "there"]
            )
            damaged += [phrase_pattern(word).sub(replacement, reference) for word in entry.renderings]
        yield from (Example(source, text, 1.0, _DIALOGUE_WEIGHT) for text in damaged if text != reference)


def evidence_for(examples: Sequence[Example]) -> dict[tuple[str, str], Evidence]:
    """Return the evidence on each source and translation."""
    knowledge = Knowledge.load("zh", "en", load_glossary(None))
    pairs = list({(e.source, text) for e in examples for text in (e.translation, e.post_edit) if text})
    sources = list({source for source, _ in pairs})
    emotions = dict(zip(sources, knowledge.source_emotions(sources), strict=True))
    gathered = gather([Translation(*pair, None, emotions[pair[0]]) for pair in pairs], knowledge)
    evidence = {pair: known for pair, known in zip(pairs, gathered, strict=True) if known}
    posts = (evidence[e.source, e.translation] for e in examples if e.annotated)
    uses = Counter(term for post in posts for term in {cue.text for cue in post.cues})
    return {pair: as_if_unseen(known, uses) for pair, known in evidence.items()}


def as_if_unseen(evidence: Evidence, uses: Mapping[str, int]) -> Evidence:
    """Forget the slang of a single post. The lexicon drew on these posts, and knows less of any others."""

    def known(cue: Cue) -> bool:
        return uses.get(cue.text) != 1 or not cue.entry.literals

    return replace(
        evidence,
        cues=list(filter(known, evidence.cues)),
        lost=list(filter(known, evidence.lost)),
        literal={cue: words for cue, words in evidence.literal.items() if known(cue)},
    )


def described(
    example: Example, evidence: Mapping[tuple[str, str], Evidence], describe: Callable[[Evidence], Features]
) -> Features:
    own = describe(evidence[example.source, example.translation])
    better = describe(evidence[example.source, example.post_edit]) if example.post_edit else {}
    return {name: gap for name in own | better if (gap := own.get(name, 0.0) - better.get(name, 0.0))}


def fit(examples: Sequence[Example], features: Sequence[Features]) -> dict[str, float]:
    """Return weights whose sum is the logit of an emotion error."""
    uses = Counter(name for row in features for name in row)
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(
        [{k: v for k, v in row.items() if uses[k] >= _LEAST_USES} for row in features]
    )
    scales = np.array([_WORD_SCALE if ":" in name else 1.0 for name in vectorizer.feature_names_])
    table = table.multiply(scales).tocsr()
    damage, weights, real = (
        np.array([getattr(e, name) for e in examples]) for name in ("damage", "weight", "annotated")
    )
    posts = [example.source for example in examples]
    ridge = Ridge(_ALPHA, fit_intercept=False)  # a difference from a post-edit has no bias
    unseen = cross_val_predict(
        ridge, table, damage, groups=posts, cv=GroupKFold(5), params={"sample_weight": weights}
    )
    print(f"cross-validated Spearman {spearmanr(unseen[real], damage[real])[0]:.3f}")
    curve = LogisticRegression().fit(unseen[real, None], damage[real] > 0)
    ridge.fit(table, damage, sample_weight=weights)
    fitted = dict(zip(vectorizer.feature_names_, ridge.coef_ * scales * curve.coef_[0, 0], strict=True))
    fitted["bias"] += curve.intercept_[0]
    return {name: round(float(weight), 2) for name, weight in fitted.items() if abs(weight) >= 0.03}


def main(folder: str) -> None:
    data = Data(Path(folder))
    dialogue = [row for name in ("msctd", "xdailydialog") for row in data.parallel(name, "dev", "zh")]
    examples = [*annotated(data.parallel("hadqaet", "train", "zh")), *spoiled(sample(dialogue, 3000))]
    evidence = evidence_for(examples)
    models: dict[str, Callable[[Evidence], Features]] = {
        "risk-zh-en": lambda known: agreement_features(known) | word_features(known),
        "risk-en-zh": agreement_features,
    }
    for name, describe in models.items():
        features = [described(example, evidence, describe) for example in examples]
        weights = json.dumps(fit(examples, features), ensure_ascii=False, indent=0)
        TABLE.with_name(f"{name}.json").write_text(weights + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
