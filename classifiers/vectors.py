"""The shipped models' vocabulary and first vectors: Word2Vec for words, and BERT's embeddings for pieces."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from emotrans.classifiers.training.corpus import build_vocabulary, count_words
from emotrans.classifiers.training.priors import VECTOR_SCALE, word2vec
from emotrans.classifiers.vocabulary import Vocabulary

SIZE = 128
_WORDS, _BUCKETS = {"zh": 36_000, "en": 18_000}, {"zh": 1 << 18, "en": 1 << 17}


def _bert_embeddings(model: str) -> dict[str, Tensor]:
    names = Path(hf_hub_download(model, "vocab.txt")).read_text(encoding="utf-8").split("\n")
    with safe_open(hf_hub_download(model, "model.safetensors"), "pt") as weights:
        table = weights.get_tensor("bert.embeddings.word_embeddings.weight")
    return dict(zip(names, table, strict=False))


def principal_components(table: Tensor, size: int) -> Tensor:
    centred = table - table.mean(0)
    reduced = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -size:]
    return torch.nn.functional.normalize(reduced) * math.sqrt(size) * VECTOR_SCALE


def _pretrain(texts: Sequence[str], language: str, bert: str) -> tuple[Vocabulary, Tensor]:
    counts, embeddings = count_words(texts), _bert_embeddings(bert)
    everything = Vocabulary([], list(embeddings), 1)
    used = {piece for word in counts for piece in everything.pieces_of(word)}
    pieces = [
        piece for index, piece in enumerate(embeddings, everything.size - len(embeddings)) if index in used
    ]
    vocabulary = build_vocabulary(counts, _WORDS[language], _BUCKETS[language], pieces)
    vectors = word2vec(texts, vocabulary, SIZE, seed=1, workers=2)
    vectors[-len(pieces) :] = principal_components(torch.stack([embeddings[piece] for piece in pieces]), SIZE)
    return vocabulary, vectors


def pretrained(texts: Sequence[str], language: str, bert: str, work: Path) -> tuple[Vocabulary, Tensor]:
    """Return the vocabulary and its vectors, which are made once and kept in `work`."""
    listing, table = work / f"{language}-vocabulary.json", work / f"{language}-vectors.safetensors"
    if not table.exists():
        vocabulary, vectors = _pretrain(texts, language, bert)
        work.mkdir(parents=True, exist_ok=True)
        listing.write_text(json.dumps([vocabulary.words, vocabulary.pieces, vocabulary.buckets]))
        save_file({"vectors": vectors}, table)
    return Vocabulary(*json.loads(listing.read_text())), load_file(table)["vectors"]
