"""A classifier's folder: `classifier.json`, `vocabulary.json` and `model.onnx`. None of them holds code."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from emotrans.classifiers.vocabulary import Vocabulary
from emotrans.errors import ModelError
from emotrans.results import Polarity

FORMAT_VERSION = 1
CARD, VOCABULARY, MODEL = "classifier.json", "vocabulary.json", "model.onnx"


@dataclass(frozen=True, slots=True)
class Card:
    """What a tagger must know of its network.

    `labels` gives each label's polarity, in the order of the outputs; surprise and the like have none.
    `keyword_threshold` is None where no key words were marked in the training data.
    """

    name: str
    language: str
    labels: Mapping[str, Polarity | None]
    multi_label: bool
    by_sentence: bool
    reads_targets: bool
    has_intensity: bool
    keyword_threshold: float | None
    network: Mapping[str, Any]


def write_description(folder: Path, card: Card, vocabulary: Vocabulary) -> None:
    lists = {"words": vocabulary.words, "pieces": vocabulary.pieces, "buckets": vocabulary.buckets}
    (folder / VOCABULARY).write_text(json.dumps(lists, ensure_ascii=False, separators=(",", ":")), "utf-8")
    fields = {"format_version": FORMAT_VERSION, **asdict(card)}
    (folder / CARD).write_text(json.dumps(fields, ensure_ascii=False, indent=2) + "\n", "utf-8")


def damaged(folder: Path) -> ModelError:
    return ModelError(f"the classifier in {folder} is damaged or incomplete; copy or train it again")


def read_card(folder: Path) -> Card:
    if not (folder / CARD).is_file():
        raise ModelError(f"{folder} has no {CARD}; name a folder that `emotrans train classifier` wrote")
    try:
        fields = json.loads((folder / CARD).read_bytes())
        if fields.pop("format_version") > FORMAT_VERSION:
            raise ModelError(f"the classifier in {folder} is from a newer emotrans; upgrade emotrans")
        return Card(**fields)
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise damaged(folder) from error


def read_vocabulary(folder: Path) -> Vocabulary:
    try:
        return Vocabulary(**json.loads((folder / VOCABULARY).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise damaged(folder) from error
