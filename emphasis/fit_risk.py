"""Fit the risk models: `python -m emphasis.fit_risk DATA`.

A ridge regression ranks translations by the annotators' penalty; a logistic curve, fitted on its
cross-validated predictions, turns its score into the chance of any emotion error.
"""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
from emotrans.emphasis.lexicon import VALENCE, built_in
from emotrans.emphasis.risk import agreement_features, word_features
from emotrans.emphasis.wording import phrase_pattern
from emotrans.results import Translation

_NEGATION = re.compile(r"(?<=\b(?:do|is))n't\b|(?<=\b(?:are|was|did))n't\b| not\b| never\b")
_LEAST_USES = 3
_ALPHA = 6.0
_WORD_SCALE = 0.8


@dataclass(frozen=True)
class Example:
    source: str
    translation: str
    damage: float  # 0 for none, 1 for a critical error
    weight: float
    annotated: bool = False


def annotated(rows: Sequence[Row]) -> Iterator[Example]:
    """Yield Google's outputs with their penalties, and the post-edits as sound."""
    for row in rows:
        damage = 0.0 if not row["penalty"] else 0.45 + 0.55 * min(row["penalty"], 15) / 10
        yield Example(row["src"], row["mt"], damage, 1.0, annotated=True)
        if row["ref"]:
            yield Example(row["src"], row["ref"], 0.0, 0.3)


def spoiled(rows: Sequence[Row]) -> Iterator[Example]:
    """Yield sound dialogue lines and damaged copies: one good engine never makes the gross errors."""
    generator, lexicon = random.Random(0), built_in("zh", "en")
    plain = [entry for entry in lexicon.entries if entry.emotion in VALENCE and not entry.paraphrase]
    for row in rows:
        source, reference = row["src"], row["ref"]
        yield Example(source, reference, 0.0, 0.3)
        damaged = [generator.choice(rows)["ref"]] if generator.random() < 0.08 else []
        if generator.random() < 0.4:
            damaged.append(_NEGATION.sub("", reference))
        for entry in (cue.entry for cue in lexicon.find(source) if cue.entry.emotion in VALENCE):
            opposite = generator.choice([e for e in plain if VALENCE[e.emotion] != VALENCE[entry.emotion]])
            replacement = generator.choice(
                [opposite.renderings[0], opposite.renderings[0], "ordinary", "there"]
            )
            damaged += [phrase_pattern(word).sub(replacement, reference) for word in entry.renderings]
        yield from (Example(source, text, 1.0, 0.3) for text in damaged if text != reference)


def evidence_for(examples: Sequence[Example]) -> list[Evidence]:
    knowledge = Knowledge.load("zh", "en", load_glossary(None))
    sources = list({example.source for example in examples})
    emotions = dict(zip(sources, knowledge.source_emotions(sources), strict=True))
    results = [Translation(e.source, e.translation, None, emotions[e.source]) for e in examples]
    return [evidence for evidence in gather(results, knowledge) if evidence]


def fit(examples: Sequence[Example], features: Sequence[dict[str, float]]) -> dict[str, float]:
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
    unseen = cross_val_predict(
        Ridge(_ALPHA), table, damage, groups=posts, cv=GroupKFold(5), params={"sample_weight": weights}
    )
    print(f"cross-validated Spearman {spearmanr(unseen[real], damage[real])[0]:.3f}")
    curve = LogisticRegression().fit(unseen[real, None], damage[real] > 0)
    ridge = Ridge(_ALPHA).fit(table, damage, sample_weight=weights)
    fitted = dict(zip(vectorizer.feature_names_, ridge.coef_ * scales * curve.coef_[0, 0], strict=True))
    fitted["bias"] += ridge.intercept_ * curve.coef_[0, 0] + curve.intercept_[0]
    return {name: round(float(weight), 2) for name, weight in fitted.items() if abs(weight) >= 0.03}


def main(folder: str) -> None:
    data = Data(Path(folder))
    dialogue = [row for name in ("msctd", "xdailydialog") for row in data.parallel(name, "dev", "zh")]
    examples = [*annotated(data.parallel("hadqaet", "train", "zh")), *spoiled(sample(dialogue, 3000))]
    evidence = evidence_for(examples)
    shared = [agreement_features(item) for item in evidence]
    worded = [features | word_features(item) for features, item in zip(shared, evidence, strict=True)]
    for name, features in (("risk-zh-en", worded), ("risk-en-zh", shared)):
        weights = json.dumps(fit(examples, features), ensure_ascii=False, indent=0)
        TABLE.with_name(f"{name}.json").write_text(weights + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
