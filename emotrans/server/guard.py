"""What stands before every route: it keeps other sites out, and users' text out of the log."""

import asyncio
import logging
import traceback
from contextlib import suppress
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from emotrans.errors import InputError, LanguageError
from emotrans.server.refusals import Refusal, error_reply
from emotrans.server.settings import Settings

_log = logging.getLogger("emotrans.server")
_DISCARDING_SECONDS = 5
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """ASGI middleware that refuses what a browser was tricked into sending, and turns errors into replies."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings
        self._names = {"localhost", *(name.lower() for name in settings.hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        exchange = _Exchange(receive, send)
        try:
            self._check_host(Headers(scope=scope))
            if scope["path"] != "/" and not scope["path"].startswith("/download_file/"):  # links lead there
                self._check_origin(Headers(scope=scope))
            await self._app(scope, exchange.receive, exchange.send)
        except ClientDisconnect:
            pass
        except Exception as error:
            await exchange.refuse(*_answer_to(error))
        return None

    def _check_host(self, headers: Headers) -> None:
        """Stop DNS rebinding: a site can point its own name at this server, but the name gives it away."""
        host = headers.get("host", "localhost").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if not (self._settings.api_key or name in self._names or _is_address(name)):
            raise Refusal(403, f"this server does not answer to {name}; start it with --allow-host {name}")

    def _check_origin(self, headers: Headers) -> None:
        """Stop other sites' forms and images, which browsers send without asking for CORS."""
        origin, site = headers.get("origin"), headers.get("sec-fetch-site")
        if site:
            own = site in ("same-origin", "none")
        else:
            own = origin is None or origin.partition("://")[2] == headers.get("host")
        if not (own or origin in self._settings.origins or "*" in self._settings.origins):
            raise Refusal(403, "pages of other sites may not call this server; start it with --allow-origin")


class _Exchange:
    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._unread = True

    async def receive(self) -> Message:
        message = await self._receive()
        self._unread = message.get("more_body", False)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_HEADERS)
        await self._send(message)

    async def refuse(self, status: int, cause: str) -> None:
        """Answer at once, then discard the body: a client that is cut off while sending sees no answer."""
        reply = error_reply(status, cause)
        await self.send({"type": "http.response.start", "status": status, "headers": reply.raw_headers})
        await self.send({"type": "http.response.body", "body": reply.body, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(_DISCARDING_SECONDS):
                while self._unread:
                    await self.receive()
        await self.send({"type": "http.response.body"})


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _answer_to(error: Exception) -> tuple[int, str]:
    if isinstance(error, Refusal):
        return error.status, str(error)
    if isinstance(error, InputError | LanguageError):
        return 400, str(error)
    # The message of an exception may quote a user's text. Its type and its frames cannot.
    frames = "".join(traceback.format_tb(error.__traceback__))
    _log.error("A request failed with %s at:\n%s", type(error).__name__, frames.rstrip())
    return 500, f"the server failed with {type(error).__name__}; its log says where"
