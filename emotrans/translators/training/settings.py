"""What a training run is told."""

from dataclasses import dataclass

from emotrans.errors import InputError


@dataclass(frozen=True, slots=True)
class Shape:
    """The size of a new model."""

    width: int = 256
    encoder_layers: int = 6
    decoder_layers: int = 2
    source_pieces: int = 20_000  # at most; a small corpus gives fewer
    target_pieces: int = 8_000


@dataclass(frozen=True, slots=True)
class Settings:
    """How to train. The run ends after `minutes` of training if given, else after `epochs`."""

    from_scratch: bool = False  # the weights know nothing yet: Muon, a high rate and subword sampling
    epochs: float | None = None
    minutes: float | None = None
    learning_rate: float | None = None
    batch_pieces: int = 4096
    dropout: float = 0.1
    keyword_weight: float = 1.5
    renderings: bool = True
    stand_ins: bool = True
    checks: int = 10
    seed: int = 0

    def __post_init__(self) -> None:
        if self.epochs is not None and self.minutes is not None:
            raise InputError("both --epochs and --minutes are given; give one of them")
        for name in ("epochs", "minutes", "learning_rate", "batch_pieces", "keyword_weight", "checks"):
            if (value := getattr(self, name)) is not None and not 0 < value < float("inf"):
                raise InputError(f"--{name.replace('_', '-')} is {value}; make it a number above zero")
        if not 0 <= self.dropout < 1:
            raise InputError(f"--dropout is {self.dropout}; make it at least 0 and below 1")

    @property
    def peak_rate(self) -> float:
        """The learning rate between warm-up and decay."""
        return self.learning_rate or (2e-3 if self.from_scratch else 1e-4)

    @property
    def passes(self) -> float:
        """The epochs of a run that has no time limit."""
        return self.epochs or (10 if self.from_scratch else 3)
