"""Gives each request an id, a line in the log, a count in the metrics and a span."""

import logging
import re
from collections.abc import Awaitable
from http import HTTPMethod
from random import getrandbits
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from taleloom import logs, metrics, traces
from taleloom.api import anonymity
from taleloom.traces.interface import NO_SPAN

logger = logging.getLogger(__name__)

HEADER = b"x-request-id"
UNANSWERED = 499  # As nginx logs a caller who hung up first.

# Callers put tokens in the wrong places, so what they send is logged only if it is shaped like an id.
# Every token has an underscore.
_REQUEST_ID = re.compile(rb"[A-Za-z0-9.:=-]{1,128}")
_TABLE_ID = re.compile(r"tbl_[0-9a-f]{25}")
_METHODS = frozenset(HTTPMethod)
_TRACED = ("/v1/", "/graphql")
_PROBES = frozenset({"/healthz", "/readyz", "/metrics"})


def _id_of(scope: Scope) -> bytes:
    for name, value in scope["headers"]:
        if name == HEADER and _REQUEST_ID.fullmatch(value):
            return bytes(value)
    return b"%032x" % getrandbits(128)


def _route_of(scope: Scope) -> str:
    """The route's pattern, never the path that was sent."""
    return str(getattr(scope.get("route"), "path", "other"))


def _log(scope: Scope, origin: logs.Origin, kind: str, start: float, **fields: object) -> None:
    if not logger.isEnabledFor(logging.INFO):
        return
    if _TABLE_ID.fullmatch(table_id := scope.get("path_params", {}).get("id", "")):
        fields["table_id"] = table_id
    client = scope["client"][0] if scope.get("client") and not origin.anonymous else None
    milliseconds = round((perf_counter() - start) * 1000, 2)
    logs.write("info", kind, **fields, duration_ms=milliseconds, client=client)


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        start, request_id = perf_counter(), _id_of(scope)
        origin = logs.Origin(request_id.decode(), anonymous=anonymity.in_path(scope["path"]))
        logs.origin.set(origin)
        if scope["type"] == "websocket":
            metrics.WEBSOCKETS.inc()
            try:
                await self._app(scope, receive, send)
            finally:
                metrics.WEBSOCKETS.dec()
                _log(scope, origin, "websocket", start, route=_route_of(scope))
            return
        method = scope["method"] if scope["method"] in _METHODS else "other"
        status = UNANSWERED

        def send_with_id(message: Message) -> Awaitable[None]:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message.get("headers", ()), (HEADER, request_id)]
                metrics.count_request(method, _route_of(scope), status, perf_counter() - start)
            return send(message)

        traced = scope["path"].startswith(_TRACED)
        with traces.tracer.request(method, scope["headers"]) if traced else NO_SPAN as span:
            try:
                await self._app(scope, receive, send_with_id)
            finally:
                route = _route_of(scope)
                span.answered(method, route, status)
                if status != 200 or route not in _PROBES:
                    _log(scope, origin, "request", start, method=method, route=route, status=status)
