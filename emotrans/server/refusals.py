"""Errors as the protocol gives them: a status and `{"error": message}`."""

from starlette.responses import JSONResponse

from emotrans.errors import EmotransError


class Refusal(EmotransError):
    """A request that is not served, with the status that says why."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def error_reply(status: int, message: str) -> JSONResponse:
    """Return the reply to a refused or failed request."""
    printable = message.encode(errors="replace").decode()  # it may quote half of a surrogate pair
    return JSONResponse({"error": printable}, status, {"Retry-After": "5"} if status in (429, 503) else None)


def refuse_above(limit: int, found: int, what: str, remedy: str) -> None:
    """Refuse a request that is too large."""
    if found > limit:
        raise Refusal(400, f"the request has {found:,} {what} and the limit is {limit:,}; {remedy}")
