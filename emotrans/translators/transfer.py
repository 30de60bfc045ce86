"""Downloading one file from the hub with bounded waiting.

`hf_hub_download` will not do: the environment overrides its timeouts, and it retries a broken transfer
without end, so a user behind a firewall would never reach the fallback.
"""

import hashlib
import re
import threading
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import HfFileMetadata, constants, get_hf_file_metadata, get_session, hf_hub_url
from huggingface_hub.errors import EntryNotFoundError, GatedRepoError, RepositoryNotFoundError
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn, TransferSpeedColumn

from emotrans.translators.failures import HubError

_ATTEMPTS = 3


@dataclass(frozen=True, slots=True)
class Transfer:
    """How to download."""

    patience: float  # seconds of silence from the hub before giving up
    progress: bool

    def look_up(self, name: str, file: str) -> HfFileMetadata | None:
        """Return a file's size and checksum, or None if the hub does not have it."""
        if constants.HF_HUB_OFFLINE:
            raise HubError("HF_HUB_OFFLINE is set")
        answer: Future[HfFileMetadata] = Future()

        def ask() -> None:
            try:
                answer.set_result(get_hf_file_metadata(hf_hub_url(name, file), timeout=self.patience + 1))
            except Exception as error:
                answer.set_exception(error)

        # A socket's timeout starts again for each address of the host, and does not cover the name look-up.
        threading.Thread(target=ask, daemon=True).start()
        try:
            return answer.result(self.patience)
        except Exception as error:
            absent = isinstance(error, EntryNotFoundError | RepositoryNotFoundError) or _status(error) == 404
            if absent and not isinstance(error, GatedRepoError):
                return None
            raise HubError(_reason(error)) from error

    def download(self, name: str, destination: Path) -> bool:
        """Download the file of that name, resuming an earlier try. Return False if the hub lacks it."""
        remote = self.look_up(name, destination.name)
        if remote is None:
            return False
        version = hashlib.sha256(str(remote.etag).encode()).hexdigest()[:12]
        part = destination.with_name(f"{destination.name}.{version}.part")
        part.touch()
        self._complete(hf_hub_url(name, destination.name), part, remote.size)
        _verify(part, remote)
        part.replace(destination)
        return True

    def _complete(self, url: str, part: Path, size: int | None) -> None:
        for attempts_left in reversed(range(_ATTEMPTS)):
            before = part.stat().st_size
            try:
                if before != size:
                    self._append(url, part, size)
                return
            except OSError:  # the disk's fault: the HTTP client has its own errors
                raise
            except Exception as error:
                if not attempts_left or part.stat().st_size == before or _is_timeout(error):
                    raise HubError(_reason(error) if _status(error) else "the download broke off") from error

    def _append(self, url: str, part: Path, size: int | None) -> None:
        headers = {**build_hf_headers(), "Accept-Encoding": "identity"}
        if have := part.stat().st_size:
            headers["Range"] = f"bytes={have}-"
        request = get_session().stream(
            "GET", url, headers=headers, timeout=self.patience, follow_redirects=True
        )
        with request as response, self._bar(size) as bar:
            response.raise_for_status()
            with part.open("ab" if response.status_code == 206 else "wb") as file:
                task = bar.add_task("", total=size)
                for chunk in response.iter_bytes():
                    file.write(chunk)
                    bar.update(task, completed=file.tell())

    def _bar(self, size: int | None) -> Progress:
        columns = BarColumn(), DownloadColumn(), TransferSpeedColumn(), TimeRemainingColumn()
        shown = self.progress and (size or 0) > 5_000_000
        return Progress(*columns, console=Console(stderr=True, quiet=not shown), disable=not shown)


def _verify(part: Path, remote: HfFileMetadata) -> None:
    intact = remote.size in (None, part.stat().st_size)
    if intact and re.fullmatch(r"[0-9a-f]{64}", remote.etag or ""):  # large files are named by their SHA-256
        with part.open("rb") as file:
            intact = hashlib.file_digest(file, "sha256").hexdigest() == remote.etag
    if not intact:
        part.unlink()
        raise HubError("the download was damaged on the way")


def _status(error: Exception) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _is_timeout(error: Exception) -> bool:
    return "Timeout" in type(error).__name__  # the hub's releases differ in their HTTP client


def _reason(error: Exception) -> str:
    if status := _status(error):
        return f"the hub refused with HTTP {status}"
    return "the hub did not answer in time" if _is_timeout(error) else "the hub cannot be reached"
