"""Marian and T5 on CTranslate2."""

import math
import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import fmean

import ctranslate2

from emotrans.errors import ModelError
from emotrans.text.language import is_unspaced
from emotrans.translators.backend import Hypothesis, Profile, Search
from emotrans.translators.batching import batch_by_tokens, split_evenly, split_pieces
from emotrans.translators.checkpoint import Checkpoint
from emotrans.translators.tokenizer import END, Tokenizer

_BATCH_TOKENS = {"cpu": 1024, "cuda": 16384}  # source pieces times beam width


class CTranslate2Backend:
    """One model, set to one pair. Safe to call from several threads; it never truncates its input."""

    def __init__(
        self, checkpoint: Checkpoint, translator: ctranslate2.Translator, source: str, target: str
    ) -> None:
        self.source, self.target = source, target
        self.tokenizer = Tokenizer(checkpoint, checkpoint.prefix(source, target))
        self._checkpoint = checkpoint
        self._translator = translator
        # Half of the positions, so that a translation twice as long as its source still fits.
        self._longest_part = checkpoint.positions // 2

    @property
    def name(self) -> str:
        """The name that results carry."""
        return self._checkpoint.name

    @property
    def profile(self) -> Profile:
        """What the model was taught."""
        return self._checkpoint.profile

    @property
    def compute_type(self) -> str:
        """The arithmetic in use, such as `int8_float32`."""
        return str(self._translator.compute_type)

    def translate(self, sentences: Sequence[str], search: Search) -> list[list[Hypothesis]]:
        """Return one or more distinct hypotheses for each sentence, best first, in the order given."""
        split = [list(split_pieces(self.tokenizer.source_pieces(s), self._longest_part)) for s in sentences]
        decoded = iter(self._decode([part for parts in split for part in parts], search))
        return [self._join(list(islice(decoded, len(parts)))) for parts in split]

    def score(self, sources: Sequence[str], targets: Sequence[str]) -> list[float]:
        """Return the mean log-probability of each target's pieces, given its source."""
        split = [self._scoring_parts(*pair) for pair in zip(sources, targets, strict=True)]
        results = iter(
            self._translator.score_batch(
                [self.tokenizer.model_input(source) for parts in split for source, _ in parts],
                [target for parts in split for _, target in parts],
                max_batch_size=_BATCH_TOKENS[self._translator.device] // 4,  # holds all steps' logits at once
                batch_type="tokens",
                max_input_length=0,
            )
        )
        return [fmean(p for part in islice(results, len(parts)) for p in part.log_probs) for parts in split]

    def _scoring_parts(self, source: str, target: str) -> list[tuple[list[str], list[str]]]:
        sides = self.tokenizer.source_pieces(source), self.tokenizer.target_pieces(target)
        room = self._checkpoint.positions - len(self.tokenizer.model_input([]))
        count = max(1, math.ceil(max(map(len, sides)) / room))
        return list(zip(split_evenly(sides[0], count), split_evenly(sides[1], count), strict=True))

    def _decode(self, parts: Sequence[Sequence[str]], search: Search) -> list[list[Hypothesis]]:
        most_tokens = _BATCH_TOKENS[self._translator.device] // max(search.beam, search.candidates)
        lengths = [len(part) for part in parts]
        pending: dict[int, ctranslate2.AsyncTranslationResult] = {}
        for batch in batch_by_tokens(lengths, most_tokens, self._translator.num_translators):
            pending.update(zip(batch, self._submit([parts[index] for index in batch], search), strict=True))
        return [self._hypotheses(pending.pop(index).result()) for index in range(len(parts))]

    def _submit(
        self, parts: Sequence[Sequence[str]], search: Search
    ) -> Sequence[ctranslate2.AsyncTranslationResult]:
        results: Sequence[ctranslate2.AsyncTranslationResult] = self._translator.translate_batch(
            [self.tokenizer.model_input(part) for part in parts],
            asynchronous=True,
            beam_size=max(search.beam, search.candidates),
            num_hypotheses=search.candidates,
            no_repeat_ngram_size=3 if search.forbid_repeats else 0,
            repetition_penalty=1.2 if search.forbid_repeats else 1.0,
            max_input_length=0,
            max_decoding_length=min(self._checkpoint.positions, decoding_limit(max(map(len, parts)))),
            disable_unk=True,
            return_end_token=True,
            return_scores=True,
        )
        return results

    def _hypotheses(self, result: ctranslate2.TranslationResult) -> list[Hypothesis]:
        found = [
            Hypothesis(self.tokenizer.decode(pieces), score, finished=pieces[-1:] == [END])
            for pieces, score in zip(result.hypotheses, result.scores, strict=True)
        ]
        # A loop is very probable piece by piece, so it must not outrank a sentence that ended.
        distinct: dict[str, Hypothesis] = {}
        for hypothesis in sorted(found, key=lambda hypothesis: not hypothesis.finished):
            distinct.setdefault(hypothesis.text, hypothesis)
        return list(distinct.values())

    def _join(self, parts: list[list[Hypothesis]]) -> list[Hypothesis]:
        if len(parts) <= 1:
            return parts[0] if parts else [Hypothesis("")]
        best = [hypotheses[0] for hypotheses in parts]
        text = ("" if is_unspaced(self.target) else " ").join(h.text for h in best if h.text)
        return [Hypothesis(text, fmean(h.score for h in best), all(h.finished for h in best))]


def decoding_limit(source_pieces: int) -> int:
    """Return the most pieces that a translation may have: room for a spelt-out idiom, but not for a loop."""
    return 3 * source_pieces + 12


def open_translator(folder: Path, compute_type: str, threads: int | None) -> ctranslate2.Translator:
    """Load a converted model: on a GPU if one works, else with a single-threaded worker for each core."""
    if ctranslate2.get_cuda_device_count():
        with suppress(RuntimeError, ValueError):
            translator = ctranslate2.Translator(str(folder), "cuda", compute_type=compute_type)
            translator.translate_batch([[END]], max_decoding_length=2)  # a missing cuBLAS shows only now
            return translator
    try:
        return ctranslate2.Translator(
            str(folder), compute_type=compute_type, inter_threads=threads or _cores(), intra_threads=1
        )
    except ValueError as error:
        usable = ", ".join(sorted(ctranslate2.get_supported_compute_types("cpu")))
        raise ModelError(f"this machine cannot compute in {compute_type}; use one of {usable}") from error
    except RuntimeError as error:
        raise ModelError(f"cannot load {folder} ({error}); delete that folder to convert again") from error


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
