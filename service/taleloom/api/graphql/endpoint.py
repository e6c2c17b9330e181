"""`/graphql`: HTTP, server-sent events, multipart responses, WebSockets and GraphiQL."""

from graphql import OperationType
from pydantic_core import to_json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from taleloom import web
from taleloom.api.compression import compressed
from taleloom.api.errors import as_refusal
from taleloom.api.graphql import http
from taleloom.api.graphql.documents import Rejected, UnknownHash
from taleloom.api.graphql.execution import Engine
from taleloom.api.graphql.multipart import multipart_response
from taleloom.api.graphql.sockets import Sockets
from taleloom.api.graphql.sse import stream_response
from taleloom.api.rest.requests import call_of
from taleloom.refusals import Refusal, WrongMethod
from taleloom.settings import Settings

_STREAMS = {http.EVENT_STREAM: stream_response, http.MULTIPART: multipart_response}


class Endpoint:
    def __init__(self, settings: Settings) -> None:
        self.engine = Engine(settings)
        self.sockets = Sockets(self.engine)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.sockets(scope, receive, send)
            return
        accepted = http.media_types_for(Request(scope).headers.get("accept", ""))
        try:
            response = await self._answer(Request(scope, receive), accepted)
        except ClientDisconnect:
            return
        except Exception as error:
            response = http.refusal_response(as_refusal(error), accepted[0] if accepted else None)
        await response(scope, receive, send)

    async def _answer(self, request: Request, accepted: tuple[str, ...]) -> Response:
        if http.wants_page(request):
            return web.graphiql_page()
        question, call = await http.read_question(request), call_of(request.scope)
        if not accepted:
            offered = f"{http.GRAPHQL_JSON}, {http.JSON} or {http.EVENT_STREAM}"
            raise http.NotAcceptable("not_acceptable", f"Accept must allow {offered}.")
        media_type = accepted[0]
        streaming = media_type in _STREAMS
        try:
            asked = await self.engine.prepare(
                call, question.query, question.operation_name, question.variables, question.extensions
            )
            if asked.kind is OperationType.MUTATION and request.method != "POST":
                raise WrongMethod("wrong_method", "Send a mutation with POST.")
        except (Rejected, Refusal) as error:
            if streaming:
                return _STREAMS[media_type](error, call)
            if isinstance(error, UnknownHash):  # Apollo iOS reads the errors of no other status.
                return http.answer(to_json({"errors": error.errors}), media_type)
            if isinstance(error, Refusal):
                raise
            return http.result_response({"errors": error.errors}, media_type)
        if not streaming and asked.kind is not OperationType.SUBSCRIPTION:
            response = http.result_response(await asked.answer(call), media_type)
            is_read = asked.kind is OperationType.QUERY
            return await call.meter.run(compressed(request, response)) if is_read else response
        for kind in accepted:
            if kind in _STREAMS:
                return _STREAMS[kind](asked, call)
        offered = f"{http.EVENT_STREAM} or {http.MULTIPART};subscriptionSpec=1.0"
        raise http.NotAcceptable("not_acceptable", f"A subscription takes a WebSocket, or Accept: {offered}.")
