"""Runs an exported network with ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from emotrans.classifiers.card import MODEL, damaged, read_card, read_vocabulary
from emotrans.classifiers.passages import WORD, Passage, Span, batches, collate, encode
from emotrans.classifiers.vocabulary import PADDING
from emotrans.text.words import split_words

Floats = NDArray[np.float32]
_WORDS_PER_BATCH = 1500


class Reading(NamedTuple):
    """A network's outputs for one passage, all from 0 to 1."""

    passage: Passage
    scores: Floats  # [labels]
    intensity: float
    keywords: Floats  # [words]


class Runtime:
    """One loaded classifier. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        self.card, self.vocabulary = read_card(folder), read_vocabulary(folder)
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        # Spinning threads would take the cores from the translator.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            model = (folder / MODEL).read_bytes()
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise damaged(folder) from error
        self._inputs = [entry.name for entry in self._session.get_inputs()]

    def encode(self, text: str, target: Span | None = None) -> list[Passage]:
        words = split_words(text, self.vocabulary.dictionary)
        return encode(text, words, self.vocabulary, by_sentence=self.card.by_sentence, target=target)

    def read(self, texts: Sequence[Sequence[Passage]]) -> list[list[Reading]]:
        """Return a reading for each passage of each text."""
        passages = [passage for text in texts for passage in text]
        readings: dict[int, Reading] = {}
        for indexes in batches(passages, range(len(passages)), _WORDS_PER_BATCH):
            readings.update(zip(indexes, self._read_batch([passages[i] for i in indexes]), strict=True))
        in_order = (readings[index] for index in range(len(passages)))
        return [[next(in_order) for _ in text] for text in texts]

    def _read_batch(self, passages: Sequence[Passage]) -> list[Reading]:
        rows, layout = collate(passages)
        arrays = {"rows": rows, "layout": layout}
        scores, intensities, keywords = self._session.run(None, {name: arrays[name] for name in self._inputs})
        ends = np.cumsum([len(passage.words) for passage in passages])
        by_passage = np.split(keywords[rows[..., WORD] != PADDING], ends[:-1])
        return list(map(Reading, passages, scores, intensities.tolist(), by_passage))
