"""A batch callable for Ray Data, for corpora beyond one machine. Ray does all of the scheduling."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emotrans.emphasis.knowledge import Profanity
from emotrans.errors import InputError
from emotrans.results import Translation
from emotrans.text.language import base_language
from emotrans.translator import Translator
from emotrans.translators.loading import load_backend

Batch = Mapping[str, NDArray[Any]]
_TEXT_COLUMNS = ("translation", "polarity", "emotion", "keywords", "flags")
_NUMBER_COLUMNS = ("intensity", "risk")


class TranslateBatch:
    """Adds a translation and its emotion to each row. Ray builds one for each worker, so one model load.

    The model and the source language must be named: left to themselves, two workers might choose differently.
    """

    def __init__(
        self,
        column: str,
        *,
        model: str | Path,
        source: str,
        target: str = "en",
        glossary: str | Path | None = None,
        profanity: Profanity = "keep",
        threads: int = 1,
    ) -> None:
        self._column = column
        backend = load_backend(model, base_language(source), base_language(target), threads=threads)
        self._translator = Translator(source, target, model=backend, glossary=glossary, profanity=profanity)

    def __call__(self, batch: Batch) -> Batch:
        """Return the batch with our columns added. An empty cell gives an empty translation."""
        if self._column not in batch:
            raise InputError(f"there is no column {self._column!r}; choose from {', '.join(batch)}")
        if taken := [name for name in _TEXT_COLUMNS + _NUMBER_COLUMNS if name in batch]:
            raise InputError(
                f"the rows already have a column {taken[0]!r}; rename it, so that it is not lost"
            )
        texts = map(_text_of, batch[self._column])
        rows = [_cells(result) for result in self._translator.translate_many(texts)]
        # Fixed types, or a batch of empty rows would change the schema of the output.
        texts_added = {name: np.array([row[name] for row in rows], dtype=object) for name in _TEXT_COLUMNS}
        numbers = {name: np.array([row[name] for row in rows], dtype=np.float64) for name in _NUMBER_COLUMNS}
        return {**batch, **texts_added, **numbers}


def _text_of(cell: object) -> str:
    """Arrow gives an empty cell as None, and pandas as NaN."""
    return "" if cell is None or (isinstance(cell, float) and math.isnan(cell)) else str(cell)


def _cells(result: Translation) -> dict[str, str | float | None]:
    emotion = result.emotion
    return {
        "translation": result.text,
        "polarity": emotion.polarity if emotion else "",
        "emotion": emotion.label if emotion else "",
        "keywords": json.dumps(
            [word.text for word in emotion.keywords] if emotion else [], ensure_ascii=False
        ),
        "flags": json.dumps(result.flags),
        "intensity": emotion.intensity if emotion else None,
        "risk": result.risk,
    }
