"""Any Hugging Face text-classification model as a judge. Importing this module imports torch."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Any

import torch
import transformers

from emotrans.classifiers.polarities import polarity_of
from emotrans.errors import InputError, LanguageError, ModelError
from emotrans.eval.labels import canonical_label, is_known
from emotrans.results import POLARITIES, Emotion

_LONGEST_WINDOW = 512
_WINDOWS_AT_ONCE = 16
_MOST_UNKNOWN = 0.25


class HuggingFaceJudge:
    """A model by hub name or folder. `labels` names its outputs in order, if it does not."""

    def __init__(self, name: str, labels: Sequence[str] = ()) -> None:
        self.name = name
        self._turn = Lock()  # a tokeniser cannot serve two threads, and torch uses every core anyway
        self._tokenizer, self._model = _load(name)
        own = [label for _, label in sorted(self._model.config.id2label.items())]
        if labels and len(labels) != len(own):
            raise InputError(f"the judge {name} has {len(own)} labels and {len(labels)} were named")
        self.labels = [canonical_label(label) for label in labels or own]
        if len(own) < 2 or not any(map(is_known, self.labels)):
            raise ModelError(
                f"the labels of the judge {name} ({', '.join(self.labels[:5])}) are not feelings; "
                "name them in order, such as --judge-labels negative,positive"
            )

    def tag(self, texts: Sequence[str]) -> list[Emotion]:
        """Return the emotion of each text. A long text is read in windows, which count by their length."""
        with self._turn:
            return self._tag(texts) if texts else []

    def _tag(self, texts: Sequence[str]) -> list[Emotion]:
        longest = min(self._tokenizer.model_max_length, _LONGEST_WINDOW)
        encoded = self._tokenizer(
            list(texts), truncation=True, max_length=longest, return_overflowing_tokens=True
        )
        windows = encoded["input_ids"]
        self._refuse_unreadable(windows)
        owners = torch.tensor(encoded["overflow_to_sample_mapping"])
        weights = torch.tensor([[max(len(window), 1)] for window in windows], dtype=torch.float32)
        totals = torch.zeros(len(texts), len(self.labels)).index_add(0, owners, self._read(windows) * weights)
        scores = totals / torch.zeros(len(texts), 1).index_add(0, owners, weights)
        return [
            self._emotion(row) if text.strip() else self._emotion([0.0] * len(row))
            for text, row in zip(texts, scores.tolist(), strict=True)
        ]

    @torch.inference_mode()
    def _read(self, windows: list[list[int]]) -> torch.Tensor:
        several = self._model.config.problem_type == "multi_label_classification"
        scores = torch.zeros(len(windows), len(self.labels))
        order = sorted((index for index, ids in enumerate(windows) if ids), key=lambda at: len(windows[at]))
        step = _WINDOWS_AT_ONCE if self._model.config.pad_token_id is not None else 1
        for start in range(0, len(order), step):
            batch = order[start : start + step]
            ids = {"input_ids": [windows[index] for index in batch]}
            logits = self._model(**self._tokenizer.pad(ids, padding=step > 1, return_tensors="pt")).logits
            scores[batch] = logits.sigmoid() if several else logits.softmax(-1)
        return scores

    def _refuse_unreadable(self, windows: list[list[int]]) -> None:
        """A model does not declare its language, but its vocabulary gives a foreign script away."""
        unknown = sum(window.count(self._tokenizer.unk_token_id) for window in windows)
        tokens = sum(map(len, windows)) - len(windows) * self._tokenizer.num_special_tokens_to_add()
        if unknown > max(_MOST_UNKNOWN * tokens, len(windows)):
            raise LanguageError(
                f"the judge {self.name} does not know {unknown / tokens:.0%} of the words that it was given; "
                "name a judge for their language"
            )

    def _emotion(self, row: list[float]) -> Emotion:
        scores: defaultdict[str, float] = defaultdict(float)
        polarities: dict[str, float] = dict.fromkeys(POLARITIES, 0.0)
        for label, score in zip(self.labels, row, strict=True) if any(row) else [("neutral", 1.0)]:
            scores[label] += score / (sum(row) or 1)
            polarities[polarity_of(label) or "neutral"] += score / (sum(row) or 1)
        label = max(scores, key=scores.__getitem__)
        polarity = polarity_of(label) or max(POLARITIES, key=polarities.__getitem__)
        return Emotion(polarity, label, 1 - scores.get("neutral", 0.0), dict(scores), (), polarities)


def _load(name: str) -> tuple[Any, Any]:
    # Otherwise a checkpoint without safetensors starts a conversion on the hub.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    try:
        with _quiet():
            model, loaded = transformers.AutoModelForSequenceClassification.from_pretrained(
                name, trust_remote_code=False, dtype=torch.float32, output_loading_info=True
            )
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except Exception as error:  # The hub's, safetensors' and transformers' errors share no narrower base.
        reason = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"cannot load the judge {name}; name a text-classification model or its folder ({reason})"
        ) from error
    if loaded["missing_keys"]:  # transformers has filled them with random numbers
        raise ModelError(f"{name} has no trained classification head; name a text-classification model")
    return tokenizer, model.eval()


@contextmanager
def _quiet() -> Iterator[None]:
    logging: Any = transformers.logging
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
