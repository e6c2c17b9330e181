"""What every HTTP request passes through: limits on its body, and errors turned into problems."""

from collections.abc import Awaitable

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from taleloom import metrics
from taleloom.api.errors import as_refusal
from taleloom.api.nesting import require_shallow
from taleloom.api.rest.commands import COMMAND_ROUTE
from taleloom.api.rest.problems import problem_response
from taleloom.refusals import NotFound, TooLarge, WrongMethod
from taleloom.tables.overload import too_busy

_TOO_BUSY = problem_response(too_busy())


async def refuse_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if error.status_code != WrongMethod.status:
        return problem_response(
            NotFound("no_such_route", "There is no such route. /openapi.json lists them.")
        )
    allowed = (error.headers or {}).get("Allow", "GET")
    response = problem_response(WrongMethod("wrong_method", f"This route takes {allowed}."))
    response.headers["Allow"] = allowed
    return response


class RequestGuard:
    def __init__(self, app: ASGIApp, max_body_bytes: int) -> None:
        self._app = app
        self._max_body_bytes = max_body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        app, (match, found) = self._app, COMMAND_ROUTE.matches(scope)
        if match is Match.FULL:  # A command needs nothing of the router, nor of the layers before it.
            app = COMMAND_ROUTE.app
            scope.update(found, route=COMMAND_ROUTE)
            if scope["state"]["services"].commands.full:
                # The sooner it is refused, the more time is left for those that are not.
                metrics.count_command("too_busy")
                await send(
                    {"type": "http.response.start", "status": 503, "headers": [*_TOO_BUSY.raw_headers]}
                )
                await send({"type": "http.response.body", "body": _TOO_BUSY.body})
                return
        received, started = bytearray(), False

        async def receive_capped() -> Message:
            message = await receive()
            received.extend(message.get("body", b""))
            if len(received) > self._max_body_bytes:
                raise TooLarge("body_too_large", f"A request's body may have {self._max_body_bytes:,} bytes.")
            if received and not message.get("more_body"):
                require_shallow(bytes(received), scope["state"]["services"].settings.max_json_depth)
                received.clear()  # An event stream lasts.
            return message

        def send_noting_start(message: Message) -> Awaitable[None]:
            nonlocal started
            started = True
            return send(message)

        try:
            await app(scope, receive_capped, send_noting_start)
        except ClientDisconnect:
            pass
        except Exception as error:
            if started:
                raise  # Cuts the connection, so that no client takes a part for the whole.
            await problem_response(as_refusal(error))(scope, receive, send)
