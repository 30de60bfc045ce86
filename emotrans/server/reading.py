"""Reading a request's parameters from its query string and its body: JSON, a form or multipart."""

import asyncio
import json
import secrets
from collections.abc import AsyncGenerator, Iterable
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from pydantic import ValidationError
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from emotrans.server.parameters import Parameters
from emotrans.server.refusals import Refusal
from emotrans.server.settings import Settings

Asked = TypeVar("Asked", bound=Parameters)
_MOST_FIELDS = 1_000


async def read_parameters(request: Request, kind: type[Asked], settings: Settings, most_bytes: int) -> Asked:
    """Return what a request asks for, or refuse it. The body overrides the query string."""
    body = await _read_body(request, most_bytes, settings.limits.body_seconds)
    try:
        given = _form(request.scope["query_string"]) | await _fields(request, body)
    except (ValueError, RecursionError, MultiPartException):
        raise Refusal(400, "the request cannot be read; send a JSON object or a form, in UTF-8") from None
    _check_key(given.pop("api_key", None), settings.api_key)
    # Clients send null or an empty string for an option that is not set. An empty text is a text.
    texts = ("q", "translation")
    present = {name: v for name, v in given.items() if v is not None and (v != "" or name in texts)}
    try:
        asked = kind.model_validate(present)
    except ValidationError as error:
        raise Refusal(400, _explained(error)) from None
    asked.check(settings.limits)
    return asked


async def _read_body(request: Request, most_bytes: int, seconds: float) -> bytes:
    too_large = Refusal(413, f"the request is larger than the limit of {most_bytes:,} bytes; split it")
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    raise too_large
    except TimeoutError:
        raise Refusal(408, f"the request did not arrive within {seconds:g} seconds; send it again") from None
    return bytes(body)


async def _fields(request: Request, body: bytes) -> dict[str, Any]:
    kind = request.headers.get("content-type", "").lower()
    if not body:
        return {}
    if kind.startswith("multipart/"):
        parser = MultiPartParser(request.headers, _as_stream(body), max_files=1, max_fields=_MOST_FIELDS)
        parser.spool_max_size = len(body)  # an upload that is refused never reaches the disk
        return _gathered((await parser.parse()).multi_items())
    if "json" not in kind and not body.startswith(b"{"):
        return _form(body)
    # Subtitle Edit leaves out the comma before its key, and does not escape tabs.
    found = json.loads(body.replace(b'" "api_key":', b'", "api_key":'), strict=False)
    if not isinstance(found, dict):
        raise ValueError
    return found


def _form(encoded: bytes) -> dict[str, Any]:
    # Starlette's parser reads UTF-8 that is not percent-encoded, as `curl -d` sends it, as Latin-1.
    fields = parse_qsl(encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=_MOST_FIELDS)
    return _gathered(fields)


def _gathered(fields: Iterable[tuple[str, object]]) -> dict[str, Any]:
    """Make a list of a repeated field, so that no text is dropped."""
    values: dict[str, list[object]] = {}
    for name, value in fields:
        values.setdefault(name, []).append(value)
    return {name: own[0] if len(own) == 1 else own for name, own in values.items()}


async def _as_stream(body: bytes) -> AsyncGenerator[bytes, None]:
    yield body


def _check_key(given: object, key: str | None) -> None:
    offered = given.encode(errors="replace") if isinstance(given, str) else b""
    if key and not secrets.compare_digest(offered, key.encode()):
        raise Refusal(403, "the API key is missing or wrong; send this server's key as api_key")


def _explained(error: ValidationError) -> str:
    first = error.errors()[0]
    name = first["loc"][0]
    if first["type"] == "missing":
        return f"the parameter {name} is missing; see /openapi.json"
    if name == "file":
        return "the parameter file must be an upload; send multipart/form-data"
    return f"the parameter {name} is not valid: {first['msg'].lower()}"
