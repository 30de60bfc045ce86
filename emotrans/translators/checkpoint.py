"""What a transformers folder says of its model, read without loading the weights."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emotrans.errors import LanguageError, ModelError
from emotrans.text.language import base_language
from emotrans.translators.backend import Profile
from emotrans.translators.profile import read_json_object, read_profile

WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")  # in order of preference
TOKENIZER_FILES = {"marian": ("source.spm", "target.spm", "vocab.json"), "t5": ("spiece.model",)}
LANGUAGE_TOKEN = re.compile(r">>[\w-]+<<")
_SMALL_MODEL_CLAUSE = 12


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """A Marian or T5 model in a folder."""

    name: str
    folder: Path
    family: str  # "marian" or "t5"
    source: str | None  # None where the model has several languages, or does not say
    target: str | None
    prefixes: dict[tuple[str | None, str], str]  # pair -> what asks for it; a source of None is any
    positions: int
    separate_vocabs: bool
    profile: Profile

    @property
    def pairs(self) -> tuple[tuple[str, str], ...]:
        """The pairs that the model names on both sides."""
        pairs = [(source or self.source, target) for source, target in self.prefixes]
        if self.target:
            pairs = [(self.source, self.target)]
        return tuple((source, target) for source, target in pairs if source)

    def prefix(self, source: str, target: str) -> str:
        """Return what must precede a sentence to ask for this pair, or refuse the pair."""
        if self.source in (None, source) and self.target in (None, target):
            for pair in ((source, target), (None, target)):
                if pair in self.prefixes:
                    return self.prefixes[pair]
            if self.family == "marian" and (self.target or not self.prefixes):
                return ""
        raise LanguageError(
            f"{self.name} translates {self._offer()}, not {source}-{target}; "
            "name another model, or set the languages with --from and --to"
        )

    def _offer(self) -> str:
        if self.pairs:
            return ", ".join(map("-".join, self.pairs))
        if self.source:
            return f"from {self.source}"
        targets = self.target or ", ".join(target for _, target in self.prefixes)
        return f"into {targets}" if targets else "no pair that its config.json names"


def read_checkpoint(folder: Path, name: str) -> Checkpoint:
    """Describe the model in a folder, whose weights may be yet to come."""
    config = read_config(folder, name)
    family = config["model_type"]
    for file in TOKENIZER_FILES[family]:
        if not (folder / file).is_file():
            raise ModelError(f"{name} has no {file}; put the model's tokeniser files in {folder}")
    path = folder / "tokenizer_config.json"
    settings = read_json_object(path) if family == "marian" and path.is_file() else {}
    return Checkpoint(
        name=name,
        folder=folder,
        family=family,
        source=_single_language(settings.get("source_lang")),
        target=_single_language(settings.get("target_lang")),
        prefixes=_task_prefixes(config) if family == "t5" else _language_tokens(folder),
        positions=config.get("max_position_embeddings") or config.get("n_positions") or 512,
        separate_vocabs=bool(settings.get("separate_vocabs")),
        profile=read_profile(folder, _default_profile(config)),
    )


def read_config(folder: Path, name: str) -> dict[str, Any]:
    """Return the configuration of a model whose family we can run."""
    if not (folder / "config.json").is_file():
        raise ModelError(f"{folder} has no config.json; name a Marian or T5 folder saved by transformers")
    config = read_json_object(folder / "config.json")
    if config.get("model_type") not in tuple(TOKENIZER_FILES):
        raise ModelError(
            f"{name} is a model of type {config.get('model_type') or 'unknown'}; "
            "name a Marian (OPUS-MT) or T5 model saved by transformers"
        )
    return config


def find_weights(folder: Path) -> Path | None:
    """Return the file that holds the folder's weights."""
    return next((folder / file for file in WEIGHT_FILES if (folder / file).is_file()), None)


def _single_language(label: object) -> str | None:
    """Return None for groups such as `mul`, `ROMANCE` or `en+fr`, and for codes that we cannot compare."""
    last = str(label or "").rpartition("/")[2]  # some checkpoints give a path that ends in the code
    try:
        code = base_language(last)
    except LanguageError:
        return None
    return code if len(code) == 2 else None


def _task_prefixes(config: dict[str, Any]) -> dict[tuple[str | None, str], str]:
    tasks = config.get("task_specific_params") or {}
    return {
        (pair[1], pair[2]): task["prefix"].strip()
        for name, task in tasks.items()
        if (pair := re.fullmatch(r"translation_([a-z]+)_to_([a-z]+)", name)) and "prefix" in task
    }


def _language_tokens(folder: Path) -> dict[tuple[str | None, str], str]:
    tokens: Iterable[str] = filter(LANGUAGE_TOKEN.fullmatch, read_json_object(folder / "vocab.json"))
    prefixes: dict[tuple[str | None, str], str] = {}
    # The shortest token is the language in its usual script, but Chinese has to name its own.
    for token in sorted(tokens, key=lambda token: (token != ">>cmn_Hans<<", len(token), token)):
        prefixes.setdefault((None, _single_language(token[2:-2]) or token[2:-2]), token)
    return prefixes


def _default_profile(config: dict[str, Any]) -> Profile:
    """Models narrower than OPUS-MT drop parts of a long sentence, so they get short clauses."""
    return Profile(clause_length=_SMALL_MODEL_CLAUSE) if config.get("d_model", 512) < 512 else Profile()
