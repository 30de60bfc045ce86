"""Who may use a server, and how much of it."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Limits:
    """What a request is refused beyond."""

    characters: int = 20_000  # in all texts of a request
    texts: int = 500
    alternatives: int = 10
    body_bytes: int = 2**20
    requests: int = 128  # waiting or running
    body_seconds: float = 30
    file_bytes: int = 10 * 2**20
    unzipped_bytes: int = 50 * 2**20
    file_characters: int = 500_000
    files: int = 4  # waiting or running
    download_seconds: float = 600
    download_bytes: int = 200 * 2**20  # in all translated files that are kept


@dataclass(frozen=True, slots=True)
class Settings:
    """`hosts` are the server's names besides localhost; `origins` the sites whose pages may call it."""

    api_key: str | None = field(default=None, repr=False)
    hosts: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    limits: Limits = field(default_factory=Limits)
