"""What a network is made of."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from emotrans.errors import InputError

ARCHITECTURES = ("tb-lstm", "on-lstm-ls", "at-bilstm", "lstm", "cnn", "lstm-cnn", "bi-lstm", "att-bi-lstm")
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_RANGES = {
    "embedding_size": (4, 1024), "hidden_size": (8, 1024), "topics": (0, 500), "layers": (1, 8),
    "dropout": (0, 0.9), "word_dropout": (0, 0.9),
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class NetworkConfig:
    """Sizes and switches. A switch that an architecture lacks is ignored."""

    architecture: str = "tb-lstm"
    embedding_size: int = 128
    hidden_size: int = 128
    dropout: float = 0.3
    word_dropout: float = 0.15
    # For every architecture: pieces of words beside the words, and a linear n-gram model beside the network.
    pieces: bool = True
    ngrams: bool = True
    # TB-LSTM. No topics means no topic attention.
    topics: int = 20
    # ON-LSTM-LS.
    layers: int = 3
    ordered: bool = True
    attention: bool = True
    label_semantics: bool = True
    label_expansion: bool = True
    # AT-BiLSTM.
    tf_idf: bool = True

    def __post_init__(self) -> None:
        if self.architecture not in ARCHITECTURES:
            raise InputError(
                f"there is no architecture {self.architecture!r}; use {', '.join(ARCHITECTURES)}"
            )
        for name, (lowest, highest) in _RANGES.items():
            if not lowest <= getattr(self, name) <= highest:
                raise InputError(f"{name} is {getattr(self, name)}; use a value from {lowest} to {highest}")
        if self.hidden_size % 8:
            raise InputError(f"hidden_size is {self.hidden_size}; use a multiple of 8")


def parse_config(architecture: str, settings: Iterable[str]) -> NetworkConfig:
    """Return the defaults, changed by settings such as `topics=10` or `label_expansion=off`."""
    values: dict[str, Any] = asdict(NetworkConfig(architecture.lower()))
    for setting in settings:
        name, _, value = setting.lower().partition("=")
        name = name.strip().replace("-", "_")
        if name not in values:
            raise InputError(f"there is no setting {name!r}; use {', '.join(list(values)[1:])}")
        try:
            kind = type(values[name])
            values[name] = _SWITCHES[value.strip()] if kind is bool else kind(value)
        except (KeyError, ValueError):
            raise InputError(f"{setting!r} has no valid value; write it like {name}={values[name]}") from None
    return NetworkConfig(**values)
