"""The route of every command. It is most of what a server is asked, so it is bare ASGI."""

from starlette.requests import ClientDisconnect
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from taleloom.api.operation import Call
from taleloom.api.operations.play import COMMANDS, command_named
from taleloom.api.rest.requests import ParameterReader, call_of

# All commands take the same parameters, so one route serves them all.
_ANY_COMMAND = COMMANDS[0]
_read_parameters = ParameterReader(_ANY_COMMAND)


async def _answer(call: Call, scope: Scope, receive: Receive) -> tuple[int, bytes]:
    name, parts = scope["path_params"]["name"], []
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        parts.append(message.get("body", b""))
        if not message.get("more_body"):
            break
    receipt = await _ANY_COMMAND.send(
        call, _read_parameters(scope), lambda rules: call.parse(command_named(rules, name), b"".join(parts))
    )
    return receipt.seq, receipt.__pydantic_serializer__.to_json(receipt)


class _Endpoint:
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        call = call_of(scope)
        seq, body = await call.meter.run(_answer(call, scope, receive))
        headers = [
            (b"cache-control", b"no-store"),
            (b"etag", b'"%d"' % seq),
            (b"content-length", b"%d" % len(body)),
            (b"content-type", b"application/json"),
        ]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})


COMMAND_ROUTE = Route("/v1/tables/{id}/commands/{name}", _Endpoint(), methods=["POST"])
