"""Running the application on uvicorn."""

import logging
import os
import signal
import socket

import uvicorn
from fastapi import FastAPI

from emotrans.errors import InputError

_LONGEST_HEAD = 2**19  # bytes: some clients put the text into the query string
_LAST_REPLIES = 30  # seconds for clients to read them


class Server(uvicorn.Server):
    """Keeps listening until accepted work is done, since a translated file takes a second request."""

    def __init__(self, app: FastAPI) -> None:
        config = uvicorn.Config(
            app,
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # it would hold query strings, with texts and keys
            server_header=False,
            h11_max_incomplete_event_size=_LONGEST_HEAD,
            timeout_graceful_shutdown=_LAST_REPLIES,
        )
        super().__init__(config)
        logging.getLogger("uvicorn.access").disabled = True  # whatever handlers it is given later
        self._service = app.state.service

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._service.finish(lambda: self.force_exit)
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. Port 0 takes any free one."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(
            f"cannot listen on {host}:{port} ({reason}); give another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # else each reply waits 40 ms for an ACK
    return listener


def address_of(listener: socket.socket) -> str:
    """Return the URL of a listening socket."""
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until SIGINT or SIGTERM, then finish what was accepted. A second SIGINT ends the wait."""
    logging.basicConfig(format="emotrans: %(message)s")
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # it quotes bytes of malformed bodies
    server = Server(app)
    for number in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises the signal again once it is done
        signal.signal(number, lambda *_: setattr(server, "should_exit", True))
    server.run([listener])
