"""Fit the selector on HADQAET train and dialogue: `python -m emphasis.fit_selector DATA MODEL`.

MODEL must not have been trained on those pairs, or its candidates would be unrealistically good.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from classifiers.data import Data, Row, sample
from emotrans.emphasis.dictionary import TABLE
from emotrans.emphasis.glossary import load_glossary
from emotrans.emphasis.knowledge import Knowledge
from emotrans.emphasis.lexicon import feeling_stems
from emotrans.emphasis.selection import Features, soundest, wording_features
from emotrans.emphasis.wording import stems
from emotrans.pipeline import Pipeline
from emotrans.results import Emotion
from emotrans.translators.decoding import Decoder
from emotrans.translators.loading import load_backend

Pool = list[tuple[Features, float]]
Floats = NDArray[np.float64]
_GOLD_VALENCE = {"joy": 1, "anger": -1, "sadness": -1, "fear": -1}
# Word overlap with a reference hardly notices a dropped "not" or broken grammar, so these are bounded.
_AT_MOST = {
    "negation": -2.0,
    "overstated": -3.0,
    "profanity": -1.0,
    "literal": -1.0,
    "invented_feeling": -1.0,
}
_AT_LEAST = {"score": 2.0, "consensus": 0.5, "carried": 2.0, "preferred": 2.0}
_RIDGE = 2.0
_SCORE_SCALE = 10  # nor does overlap notice fluency; chosen on dev


def worth(text: str, felt: Emotion | None, row: Row) -> float:
    """Score a candidate against its post's reference and label. The benchmark's judges play no part."""
    grams, feelings = _grams(text), set(stems(text)) & feeling_stems()
    wording = (len(grams & _grams(row["ref"])) - 0.2 * len(grams)) / 10
    feeling = len(feelings.intersection(stems(row["ref"]))) - 0.3 * len(feelings)
    polarity = _GOLD_VALENCE.get(row.get("emotion", ""), 0) * felt.valence if felt else 0.0
    return wording + 2 * feeling + 0.7 * polarity


def _grams(text: str) -> set[str]:
    letters = text.replace(" ", "").lower()
    return {letters[start : start + size] for size in (3, 5) for start in range(len(letters) - size + 1)}


def pools(pipeline: Pipeline, rows: Sequence[Row]) -> Iterator[Pool]:
    """Yield the features and worth of the candidates for each segment in doubt."""
    knowledge, emphasiser = pipeline.knowledge, pipeline.emphasiser
    emotions = knowledge.source_emotions([row["src"] for row in rows])
    items = [
        (row, passage)
        for row, emotion in zip(rows, emotions, strict=True)
        for passage in pipeline.passages(pipeline.take_apart(row["src"]), emotion)
    ]
    widened = zip(items, map(soundest, emphasiser.pools([passage for _, passage in items])), strict=True)
    doubtful = [(*item, pool) for item, pool in widened if len(pool) > 1]
    texts = list({candidate.draft.text for *_, pool in doubtful for candidate in pool})
    felt = dict(zip(texts, knowledge.target_emotions(texts), strict=True))
    for row, passage, pool in doubtful:
        described = zip(pool, wording_features(passage, pool, knowledge), strict=True)
        yield [(features, worth(c.draft.text, felt[c.draft.text], row)) for c, features in described]


def fit(examples: Sequence[Pool]) -> dict[str, float]:
    """Return the weights that maximise the expected worth of a softmax choice."""
    names = sorted({name for pool in examples for features, _ in pool for name in features})
    table = np.array(
        [[features.get(name, 0.0) for name in names] for pool in examples for features, _ in pool]
    )
    worths = np.array([value for pool in examples for _, value in pool])
    sizes = np.array([len(pool) for pool in examples])
    starts = np.cumsum(sizes) - sizes

    def loss(weights: Floats) -> tuple[float, Floats]:
        merits = table @ weights
        shares = np.exp(merits - np.repeat(np.maximum.reduceat(merits, starts), sizes))
        shares /= np.repeat(np.add.reduceat(shares, starts), sizes)
        expected = np.add.reduceat(shares * worths, starts)
        slope = table.T @ (shares * (worths - np.repeat(expected, sizes)))
        return _RIDGE * weights @ weights - expected.sum(), 2 * _RIDGE * weights - slope

    bounds = [(_AT_LEAST.get(name), _AT_MOST.get(name)) for name in names]
    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    found[names.index("score")] *= _SCORE_SCALE
    return {name: round(float(weight), 2) for name, weight in zip(names, found, strict=True)}


def main(folder: str, model: str) -> None:
    data = Data(Path(folder))
    rows = data.parallel("hadqaet", "train", "en")
    # Dialogue keeps the weights from suiting emotional posts alone.
    rows += sample(data.parallel("msctd", "dev", "en"), 2000) + sample(
        data.parallel("xdailydialog", "dev", "en"), 1000
    )
    knowledge = Knowledge.load("zh", "en", load_glossary(None))
    weights = fit(
        list(pools(Pipeline(Decoder(load_backend(model, "zh", "en"), "en"), knowledge, "en"), rows))
    )
    TABLE.with_name("selector-zh-en.json").write_text(json.dumps(weights, indent=1) + "\n")
    print(weights)


if __name__ == "__main__":
    main(*sys.argv[1:])
