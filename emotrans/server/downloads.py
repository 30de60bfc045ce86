"""Translated files, kept in memory for a while under names that cannot be guessed."""

import asyncio
import secrets
import time
from dataclasses import dataclass, field
from urllib.parse import quote

from starlette.responses import Response

from emotrans.server.refusals import Refusal
from emotrans.server.settings import Limits

_FETCHED_WITHIN = 5.0  # seconds, by a client that is going to


@dataclass(slots=True)
class Download:
    """A translated file."""

    name: str
    content: bytes
    made: float = field(default_factory=time.monotonic)
    fetched: bool = False


class Downloads:
    """The files that wait to be fetched. Only the event loop touches it."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._kept: dict[str, Download] = {}

    @property
    def expected(self) -> bool:
        """Whether a client is likely to ask for its file any moment now."""
        recent = time.monotonic() - _FETCHED_WITHIN
        return any(not file.fetched and file.made > recent for file in self._kept.values())

    def refuse_if_full(self) -> None:
        """Refuse a new file before the work, rather than drop a finished one."""
        if sum(len(file.content) for file in self._kept.values()) >= self._limits.download_bytes:
            raise Refusal(429, "the server holds as many translated files as it may; try again later")

    def keep(self, file: Download) -> str:
        """Return the token that fetches a file until it expires."""
        token = secrets.token_urlsafe(24)
        self._kept[token] = file
        asyncio.get_running_loop().call_later(self._limits.download_seconds, self._kept.pop, token)
        return token

    def fetch(self, token: str) -> Response:
        """Return a file as an attachment: a translated page must never run as a page of this server."""
        if not (file := self._kept.get(token)):
            seconds = self._limits.download_seconds
            raise Refusal(
                404, f"there is no such file; they are kept for {seconds:g} seconds, so send it again"
            )
        file.fetched = True
        disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return Response(file.content, 200, {"Content-Disposition": disposition}, "application/octet-stream")
