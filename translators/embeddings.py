"""Starting embeddings from a multilingual sentence encoder, so that translations begin close together."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
import transformers
from torch import Tensor
from torch.nn.functional import normalize

from emotrans.translators.tokenizer import WORD_START

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_NOISE = 0.4  # tells apart the pieces that the encoder sees as one


@torch.no_grad()
def starting_embeddings(pieces: Sequence[str], glosses: Mapping[str, str], width: int) -> Tensor:
    """Return a unit vector for each piece: its meaning, mixed with its gloss's, and its spelling."""
    words = [piece.removeprefix(WORD_START) for piece in pieces]
    states = _mean_states({*words, *(glosses[word] for word in words if word in glosses)})
    meanings = torch.stack([states[word] + states[glosses.get(word, word)] for word in words])
    chinese = torch.tensor([not word.isascii() for word in words])
    for language in (chinese, ~chinese):
        meanings[language] -= meanings[language].mean(0)
    left, strengths, _ = torch.linalg.svd(normalize(meanings), full_matrices=False)
    reduced = normalize(left[:, :width] * strengths[:width].sqrt())  # half whitened
    generator = torch.Generator().manual_seed(0)
    rotation, _ = torch.linalg.qr(torch.randn(width, width, generator=generator))
    noise = normalize(torch.randn(reduced.shape, generator=generator))
    spelling = torch.tensor(
        [[p[0] == WORD_START, w[:1].isupper()] for p, w in zip(pieces, words, strict=True)]
    )
    traits = torch.cat([spelling, chinese[:, None]], 1).float() - 0.5  # (pieces, 3)
    reduced[:, -3:] = 0.35 * traits
    return normalize(reduced @ rotation + _NOISE * noise)


def _mean_states(texts: set[str]) -> dict[str, Tensor]:
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(ENCODER)
    model = transformers.AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16)
    ordered = sorted(texts, key=lambda text: (len(tokenizer.tokenize(text)), text))
    states: dict[str, Tensor] = {}
    for batch in (ordered[start : start + 512] for start in range(0, len(ordered), 512)):
        inputs = tokenizer(batch, padding=True, return_tensors="pt")
        summed = (model(**inputs).last_hidden_state.float() * inputs["attention_mask"][..., None]).sum(1)
        states.update(zip(batch, normalize(summed), strict=True))
    return states
