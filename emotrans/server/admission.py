"""How many requests are at work, and dropping the work of a client that has left."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request

from emotrans.server.refusals import Refusal

Result = TypeVar("Result")


class Places:
    """A count of accepted requests. Only the event loop touches it."""

    def __init__(self, limit: int, what: str) -> None:
        self.taken = 0
        self.closed = False
        self._limit, self._what = limit, what

    @contextmanager
    def take(self) -> Iterator[None]:
        """Hold a place for one request, or refuse it at once."""
        if self.closed:
            raise Refusal(503, "the server is shutting down; try again when it is back")
        if self.taken >= self._limit:
            raise Refusal(429, f"the server is at its limit of {self._limit} {self._what}; try again shortly")
        self.taken += 1
        try:
            yield
        finally:
            self.taken -= 1


async def while_connected(request: Request, work: Awaitable[Result]) -> Result:
    """Await the work for a request whose body has been read; cancel it if the client hangs up."""
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(_departure(request))
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
