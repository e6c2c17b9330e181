"""A route for each operation."""

from collections import defaultdict
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from taleloom.api.compression import compressed
from taleloom.api.operation import Call, Operation
from taleloom.api.operations import OPERATIONS
from taleloom.api.operations.play import CommandOperation
from taleloom.api.rest import reference
from taleloom.api.rest.commands import COMMAND_ROUTE
from taleloom.api.rest.reads import answer_read
from taleloom.api.rest.requests import ParameterReader, call_of
from taleloom.api.rest.streaming import STREAMING
from taleloom.errors import GameError
from taleloom.models import Model
from taleloom.tables.views import Receipt, TableView

Endpoint = Callable[[Request], Awaitable[Response]]

ROUTED = [operation for operation in (*OPERATIONS, *STREAMING) if operation.route]


def _respond(result: Model | Response | None, status: int) -> Response:
    if isinstance(result, Response):
        return result
    if result is None:
        return Response(status_code=status)
    headers = {"Cache-Control": "no-store"}
    if isinstance(result, TableView | Receipt):
        headers["ETag"] = f'"{result.seq}"'
    return Response(result.__pydantic_serializer__.to_json(result), status, headers, "application/json")


def _without_body(streaming: Response) -> Response:
    """A stream that nobody can read would hold the connection, and the client's next request, for ever."""
    response = Response(status_code=streaming.status_code)
    response.raw_headers = streaming.raw_headers
    return response


def _metered(answer: Callable[[Request, Call], Awaitable[Response]]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        call = call_of(request.scope)
        return await call.meter.run(answer(request, call))

    return endpoint


def _endpoint(by_method: dict[str, Operation]) -> Endpoint:
    readers = {method: ParameterReader(operation) for method, operation in by_method.items()}

    async def endpoint(request: Request, call: Call) -> Response:
        method = "GET" if request.method == "HEAD" else request.method
        operation = by_method[method]
        body = await request.body() if operation.body else b""
        result = await operation.run(call, readers[method](request.scope), body)
        if request.method == "HEAD" and isinstance(result, Response):
            return _without_body(result)
        if method == "GET" and isinstance(result, Model):
            return await answer_read(request, result)
        if method == "GET" and isinstance(result, StreamingResponse):  # A long read, never a live stream.
            return await compressed(request, result)
        return _respond(result, operation.status)

    return _metered(endpoint)


def rest_routes() -> list[Route]:
    paths: dict[str, dict[str, Operation]] = defaultdict(dict)
    for operation in ROUTED:
        if operation.route and not isinstance(operation, CommandOperation):
            method, path = operation.route.split()
            if paths[path].setdefault(method, operation) is not operation:
                raise GameError(f"A game's pile would take the route {operation.route}. Rename the pile.")
    routes = [Route(path, _endpoint(by_method), methods=list(by_method)) for path, by_method in paths.items()]
    return [COMMAND_ROUTE, *routes, *reference.ROUTES]
