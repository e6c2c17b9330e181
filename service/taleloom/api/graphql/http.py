"""GraphQL over HTTP: reading a request, and choosing the media type and status of its answer."""

import re
from collections.abc import Mapping
from email.message import Message
from typing import Any
from urllib.parse import parse_qsl

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import from_json, to_json
from starlette.requests import Request
from starlette.responses import Response

from taleloom.api.accept import acceptable
from taleloom.api.graphql.execution import encode
from taleloom.api.nesting import require_shallow
from taleloom.refusals import Refusal, Unreadable, WrongMethod
from taleloom.validation import refusal_for

JSON = "application/json"
GRAPHQL_JSON = "application/graphql-response+json"
EVENT_STREAM = "text/event-stream"
MULTIPART = "multipart/mixed"
HTML = "text/html"

# Plain `multipart/mixed` asks for another protocol, that of `@defer`.
_SUBSCRIPTION_SPEC = re.compile(r'subscriptionspec="?1\.0', re.IGNORECASE)


class NotAcceptable(Refusal):
    status = 406


class WrongMediaType(Refusal):
    status = 415


class Question(BaseModel):
    """The parameters of one request."""

    model_config = ConfigDict(frozen=True, strict=True)

    query: str | None = Field(None, min_length=1)
    operation_name: str | None = Field(None, alias="operationName")
    variables: dict[str, Any] | None = None
    extensions: dict[str, Any] | None = None


def media_types_for(accept: str) -> tuple[str, ...]:
    """The best liked first. Only a caller who names the newer JSON type is given it on a tie."""
    order = (GRAPHQL_JSON, JSON) if GRAPHQL_JSON in accept.lower() else (JSON, GRAPHQL_JSON)
    streams = (EVENT_STREAM, MULTIPART) if _SUBSCRIPTION_SPEC.search(accept) else (EVENT_STREAM,)
    return acceptable(accept, order + streams)


def wants_page(request: Request) -> bool:
    """Whether this is a browser's visit, and no question."""
    if request.method != "GET" or "query" in request.query_params:
        return False
    return acceptable(request.headers.get("accept", ""), (JSON, HTML))[:1] == (HTML,)


async def read_question(request: Request) -> Question:
    if request.method == "POST":
        _require_json(request.headers.get("content-type", ""))
        given = _json(await request.body(), "The body")
    elif request.method == "GET":
        given = _from_url(request.scope["query_string"], request.state.services.settings.max_json_depth)
    else:
        raise WrongMethod("wrong_method", "/graphql takes POST, or GET for anything but a mutation.")
    if not isinstance(given, dict):
        raise Unreadable("invalid_request", 'Send one object, such as {"query": "{ me { name } }"}.')
    try:
        return Question.model_validate(given)
    except ValidationError as error:
        raise Unreadable("invalid_request", refusal_for(error).message) from None


def _require_json(content_type: str) -> None:
    header = Message()
    header["Content-Type"] = content_type
    if header.get_content_type() != JSON or header.get_content_charset() not in (None, "utf-8", "utf8"):
        raise WrongMediaType("wrong_media_type", f"Send JSON in UTF-8, with Content-Type: {JSON}.")


def _json(text: bytes | str, what: str) -> Any:
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Unreadable("invalid_json", f"{what} is not JSON in UTF-8: {error}.") from None


def _from_url(query_string: bytes, deepest: int) -> dict[str, Any]:
    try:
        given: dict[str, Any] = dict(parse_qsl(query_string.decode(), errors="strict"))
    except ValueError:
        raise Unreadable("invalid_request", "The URL's parameters must be percent-encoded UTF-8.") from None
    for name in given.keys() & {"variables", "extensions"}:
        require_shallow(given[name].encode(), deepest)
        given[name] = _json(given[name], name)
    return given


def answer(body: bytes, media_type: str, status: int = 200) -> Response:
    return Response(body, status, {"Cache-Control": "no-store"}, f"{media_type}; charset=utf-8")


def result_response(result: Mapping[str, Any], media_type: str) -> Response:
    """A request that never ran has no `data`. Only the newer media type lets the status say so too."""
    errors = result.get("errors")
    if not errors or result.get("data") is not None or any("path" in error for error in errors):
        return answer(encode(result), media_type)
    status = errors[0]["extensions"].get("status", 400 if media_type == GRAPHQL_JSON else 200)
    return answer(to_json({"errors": errors}), media_type, status)


def refusal_response(refusal: Refusal, media_type: str | None) -> Response:
    extensions = {"code": refusal.code, "status": refusal.status}
    if refusal.retry_after is not None:
        extensions["retryAfter"] = refusal.retry_after
    body = to_json({"errors": [{"message": refusal.message, "extensions": extensions}]})
    response = answer(body, GRAPHQL_JSON if media_type == GRAPHQL_JSON else JSON, refusal.status)
    if refusal.retry_after is not None:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if isinstance(refusal, WrongMethod):
        response.headers["Allow"] = "GET, POST"
    return response
