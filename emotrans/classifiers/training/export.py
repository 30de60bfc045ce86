"""Writes a trained network as a classifier folder."""

import copy
import io
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from emotrans.classifiers.card import CARD, MODEL, Card, write_description
from emotrans.classifiers.networks.network import Network
from emotrans.classifiers.networks.parts import NgramModel, WordVectors
from emotrans.classifiers.networks.tb_lstm import TopicAttention
from emotrans.classifiers.passages import COLUMNS
from emotrans.classifiers.vocabulary import Vocabulary


class _ByteTable(nn.Module):
    """An embedding table in 8 bits. The arithmetic stays in floats, so batch mates change nothing."""

    codes: Tensor
    scales: Tensor

    def __init__(self, table: nn.Module) -> None:
        super().__init__()
        [weights] = (weights.detach() for weights in table.parameters())
        scales = (weights.abs().amax(1, keepdim=True) / 127).clamp(min=1e-6).half()
        self.register_buffer("codes", (weights / scales).round().clamp(-127, 127).to(torch.int8))
        self.register_buffer("scales", scales)

    def forward(self, ids: Tensor) -> Tensor:
        return self.codes[ids].float() * self.scales[ids].float()


class _Served(nn.Module):
    """The network as the runtime sees it, with probabilities in place of logits."""

    def __init__(self, network: Network, multi_label: bool) -> None:
        super().__init__()
        self.network, self.multi_label = copy.deepcopy(network), multi_label
        for module in list(self.network.modules()):
            if isinstance(module, WordVectors | NgramModel):
                module.table = _ByteTable(module.table)
            elif isinstance(module, TopicAttention):
                module.freeze()

    def forward(self, rows: Tensor, layout: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        views, keywords = self.network(rows, layout)
        logits = self.network.combine(views)
        labels = logits[:, :-1]
        scores = labels.sigmoid() if self.multi_label else labels.softmax(-1)
        return scores, logits[:, -1].sigmoid(), keywords.sigmoid()


def _to_onnx(module: nn.Module) -> bytes:
    by_word, by_passage = {0: "sentences", 1: "words"}, {0: "passages"}
    axes = {"rows": by_word, "layout": by_passage | {1: "parts"}}
    outputs = {"scores": by_passage, "intensities": by_passage, "keywords": by_word}
    inputs = (torch.ones(3, 5, COLUMNS, dtype=torch.long), torch.arange(3).unsqueeze(1))
    model = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter keeps LSTMs and loops as single operators over any length.
        torch.onnx.export(
            module.eval(),
            inputs,
            model,  # type: ignore[arg-type]
            input_names=list(axes),
            output_names=list(outputs),
            dynamic_axes=axes | outputs,
            opset_version=17,
            dynamo=False,
        )
    return model.getvalue()


def export(network: Network, vocabulary: Vocabulary, card: Card, folder: Path) -> None:
    """The card is written last, so a folder that was left half done does not load."""
    model = _to_onnx(_Served(network, card.multi_label))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / CARD).unlink(missing_ok=True)
    (folder / MODEL).write_bytes(model)
    write_description(folder, card, vocabulary)
