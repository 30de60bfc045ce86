"""The OpenAPI description of routes that read their own parameters, where FastAPI cannot see them."""

from typing import Any

from emotrans.server.parameters import FileParameters, Parameters
from emotrans.server.replies import Error

_ERRORS = {
    400: "A parameter is missing, wrong or beyond its limit.",
    403: "The API key, the host name or the origin is not accepted.",
    413: "The body or the file is too large.",
    429: "The queue is full.",
    500: "The server failed.",
}


def operation(name: str, summary: str | None, kind: type[Parameters], reply: object) -> dict[str, Any]:
    """Return the options of a route that takes `kind` and returns `reply`."""
    encodings = ["multipart/form-data"]
    if kind is not FileParameters:
        encodings = ["application/json", "application/x-www-form-urlencoded", *encodings]
    content = {encoding: {"schema": kind.model_json_schema()} for encoding in encodings}
    return {
        "operation_id": name,
        "summary": summary,
        "response_model": reply,
        "response_model_exclude_unset": True,
        "responses": {status: {"model": Error, "description": text} for status, text in _ERRORS.items()},
        "openapi_extra": {"requestBody": {"required": True, "content": content}},
    }
