"""GraphQL over WebSockets, in the graphql-transport-ws protocol.

A socket that we close has `code: sentence` as its reason. Clients reconnect by themselves after 1013.
"""

import asyncio
import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from json.encoder import encode_basestring_ascii
from typing import Any

from graphql import OperationType
from pydantic_core import to_json
from starlette.types import Message, Receive, Scope, Send

from taleloom import logs, traces
from taleloom.api import anonymity
from taleloom.api.errors import as_refusal
from taleloom.api.graphql.documents import UnknownHash, hash_in
from taleloom.api.graphql.execution import Engine, Request, encode, errors_for, failure
from taleloom.api.nesting import require_shallow
from taleloom.api.rest.requests import call_of
from taleloom.api.sender import Sender, slow_reader
from taleloom.refusals import Refusal, TooMany, Unauthorized, Unavailable

PROTOCOL = "graphql-transport-ws"
LEGACY_PROTOCOL = "graphql-ws"
# An ASGI extension of our server's: a function that sends text at once if the socket has room, and says so.
WRITE_NOW = "taleloom.write_now"
LONGEST_ID = 128
LONGEST_REASON = 123  # All that a close frame holds.

TRY_AGAIN = 1013
BAD_REQUEST = 4400
UNAUTHORIZED = 4401
FORBIDDEN = 4403
WRONG_PROTOCOL = 4406
SIGN_IN_TIMEOUT = 4408
ID_IN_USE = 4409
SECOND_INIT = 4429
INTERNAL = 4500

# This parser lets a lone surrogate through, so that half an emoji fails its operation alone.
_DECODER = json.JSONDecoder(parse_constant=int)


class Closing(Exception):
    def __init__(self, number: int, code: str, sentence: str) -> None:
        reason = f"{code}: {sentence}".encode()[:LONGEST_REASON].decode(errors="ignore")
        self.message: Message = {"type": "websocket.close", "code": number, "reason": reason}

    @classmethod
    def of(cls, refusal: Refusal) -> "Closing":
        number = TRY_AGAIN if isinstance(refusal, TooMany | Unavailable) else INTERNAL
        return cls(FORBIDDEN if isinstance(refusal, Unauthorized) else number, refusal.code, refusal.message)


def _invalid(sentence: str) -> Closing:
    return Closing(BAD_REQUEST, "invalid_message", sentence)


def _parse(text: str | None, deepest: int) -> dict[str, Any]:
    if text is None:
        raise _invalid("Send JSON in text frames.")
    try:
        require_shallow(text.encode(), deepest)
    except Refusal as refusal:
        raise Closing(BAD_REQUEST, refusal.code, refusal.message) from None
    try:
        message = _DECODER.decode(text)
    except ValueError:
        raise Closing(BAD_REQUEST, "invalid_json", "Each message is one JSON object.") from None
    if type(message) is not dict or not isinstance(message.get("payload"), dict | None):
        raise _invalid("Each message is an object, and so is its payload.")
    return message


def _id_in(message: dict[str, Any]) -> str:
    found = message.get("id")
    if type(found) is not str or not 0 < len(found) <= LONGEST_ID:
        raise _invalid(f"An id is a string of 1 to {LONGEST_ID} characters.")
    return found


def _authorization_in(payload: dict[str, Any]) -> object:
    """Clients put it at the top, or among `headers`."""
    named = {name.lower(): value for name, value in payload.items()}
    if "authorization" not in named and type(headers := named.get("headers")) is dict:
        named = {name.lower(): value for name, value in headers.items()}
    return named.get("authorization")


class Sockets:
    """The ASGI application."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.open: Counter[tuple[str, str]] = Counter()  # By address until signed in, then by caller.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        # No cookie signs anyone in, so a page on any origin may connect: it has nothing to borrow.
        # The legacy one is accepted only to be closed: a client that fails the handshake reads no reason.
        protocol = next((each for each in (PROTOCOL, LEGACY_PROTOCOL) if each in scope["subprotocols"]), None)
        await send({"type": "websocket.accept", "subprotocol": protocol})
        await Socket(self, scope, send).run(receive, protocol)


class Socket:
    __slots__ = (
        "_call",
        "_closing",
        "_counted_as",
        "_maybe_anonymous",
        "_named",
        "_operations",
        "_sender",
        "_sockets",
        "_task",
        "_write_now",
    )

    def __init__(self, sockets: Sockets, scope: Scope, send: Send) -> None:
        self._sockets = sockets
        self._call = call_of(scope)
        self._sender = Sender(send, sockets.engine.settings.send_seconds, lambda: self._drop(slow_reader()))
        extension = (scope.get("extensions") or {}).get(WRITE_NOW)
        self._write_now: Callable[[bytes], bool] = extension["write"] if extension else lambda _: False
        self._operations: dict[str, asyncio.Task[None]] = {}
        self._counted_as: tuple[str, str] | None = None
        self._closing: Closing | None = None
        self._task = asyncio.current_task()
        self._maybe_anonymous = self._named = False  # Whether any of its operations was each of these.

    async def run(self, receive: Receive, protocol: str | None) -> None:
        try:
            if protocol == LEGACY_PROTOCOL:
                sentence = (
                    f"{protocol} is the legacy protocol. Use {PROTOCOL} (Apollo Kotlin: GraphQLWsProtocol)."
                )
                raise Closing(WRONG_PROTOCOL, "wrong_protocol", sentence)
            if protocol is None:
                raise Closing(WRONG_PROTOCOL, "wrong_protocol", f"Ask for the subprotocol {PROTOCOL}.")
            await self._sign_in(receive)
            while True:
                await self._obey(await self._next(receive))
        except OSError:
            pass
        except Closing as closing:
            self._closing = closing.with_traceback(None)
        except asyncio.CancelledError:
            if self._closing is None or self._task is None or self._task.uncancel():
                raise
        except Exception as error:
            self._closing = Closing.of(as_refusal(error))
        finally:
            # Some clients open a socket for one operation, and the socket's line would then name its sender.
            logs.set_anonymous(self._maybe_anonymous and not self._named)
            for task in self._operations.values():
                task.cancel()
            try:
                await self._sender.close(self._closing.message if self._closing else None)
            finally:
                self._count_as(None)

    def _drop(self, refusal: Refusal) -> None:
        if self._task and self._closing is None:
            self._closing = Closing.of(refusal)
            self._task.cancel()

    def _count_as(self, who: tuple[str, str] | None) -> int:
        counts = self._sockets.open
        if self._counted_as:
            counts[self._counted_as] -= 1
            if not counts[self._counted_as]:
                del counts[self._counted_as]
        self._counted_as = who
        if who is None:
            return 0
        counts[who] += 1
        return counts[who]

    async def _next(self, receive: Receive) -> dict[str, Any]:
        """The next message that is not a ping or a pong."""
        while True:
            frame = await receive()
            if frame["type"] != "websocket.receive":
                raise ConnectionResetError
            message = _parse(frame.get("text"), self._sockets.engine.settings.max_json_depth)
            kind = message.get("type")
            if kind in ("subscribe", "complete", "connection_init"):
                return message
            if kind not in ("ping", "pong"):
                raise _invalid("A message's type is connection_init, subscribe, complete, ping or pong.")
            del frame, message
            if kind == "ping":
                await self._send(b'{"type":"pong"}')

    async def _sign_in(self, receive: Receive) -> None:
        settings, call = self._sockets.engine.settings, self._call
        call.admit(signed_in=False)
        if self._count_as(("address", call.address)) > settings.max_unsigned_sockets:
            raise TooMany("too_many_sockets", "Too many sockets from your address have yet to sign in.")
        try:
            async with asyncio.timeout(settings.sign_in_seconds):
                message = await self._next(receive)
        except TimeoutError:
            sentence = f"Send connection_init within {settings.sign_in_seconds:g} seconds."
            raise Closing(SIGN_IN_TIMEOUT, "sign_in_timeout", sentence) from None
        if message["type"] != "connection_init":
            raise Closing(UNAUTHORIZED, "no_token", "Send connection_init first, and wait for its ack.")
        if (authorization := _authorization_in(message.get("payload") or {})) is not None:
            call = self._call = replace(call, authorization=authorization)
        if self._count_as(("caller", (await call.caller()).id)) > settings.max_sockets_per_caller:
            most = settings.max_sockets_per_caller
            raise TooMany("too_many_sockets", f"You may have {most} sockets. One carries many subscriptions.")
        await self._send(b'{"type":"connection_ack"}')

    async def _obey(self, message: dict[str, Any]) -> None:
        if message["type"] == "connection_init":
            raise Closing(SECOND_INIT, "invalid_message", "Send connection_init only once.")
        id, operations = _id_in(message), self._operations
        if message["type"] == "complete":
            if task := operations.pop(id, None):
                task.cancel()
            return
        payload = message.get("payload") or {}
        query = payload.get("query")
        if not (
            (type(query) is str or (query is None and hash_in(payload.get("extensions"))))
            and isinstance(payload.get("operationName"), str | None)
            and isinstance(payload.get("variables"), dict | None)
        ):
            raise _invalid("A payload has query as text, and may have operationName and variables.")
        self._maybe_anonymous |= anonymity.in_document(query)
        if id in operations:
            raise Closing(ID_IN_USE, "id_in_use", "An operation with that id is still running.")
        most = self._sockets.engine.settings.max_operations_per_socket
        if len(operations) >= most:
            refusal = TooMany("too_many_operations", f"A socket may run {most} at once. Complete one first.")
            await self._send(_error(id, refusal))
        else:
            operations[id] = asyncio.create_task(self._operate(id, payload))

    async def _operate(self, id: str, payload: dict[str, Any]) -> None:
        logs.begin_operation()
        # The server raises RuntimeError if it has closed the connection itself.
        with suppress(OSError, RuntimeError), traces.tracer.request("WebSocket /graphql"):
            head = b'{"id":%s,"type":' % encode_basestring_ascii(id).encode()
            try:
                request = await self._sockets.engine.prepare(
                    self._call,
                    payload.get("query"),
                    payload.get("operationName"),
                    payload.get("variables"),
                    payload.get("extensions"),
                )
                self._named |= not request.anonymous
                payload.clear()  # It may be large, and a subscription lasts.
                if request.kind is OperationType.SUBSCRIPTION:
                    result = await self._follow(request, head)
                else:
                    result = await request.answer(self._call)
                text = b'%s"next","payload":%s}' % (head, encode(result)) if result else b""
            except Unavailable as refusal:
                # Clients take `error` and `complete` as final, and subscribe again only after a close.
                self._drop(refusal)
                return
            except UnknownHash as unknown:
                # Apollo Kotlin looks for it in a result, and at once tries again under the same id.
                # It takes `error` as final, and a `complete` would race with that try and end it.
                del self._operations[id]
                await self._send(b'%s"next","payload":%s}' % (head, to_json({"errors": unknown.errors})))
                return
            except Exception as error:
                last = _error(id, error)
            else:
                if text:
                    await self._send(text)
                last = head + b'"complete"}'
            await self._send(last)
            del self._operations[id]

    async def _follow(self, request: Request, head: bytes) -> dict[str, Any] | None:
        """Send each value, and return the error that ended them."""
        head += b'"next","payload":'
        call, render, write_now = copy(self._call), request.render, self._write_now

        def deliver(value: object) -> bool:
            try:
                return write_now(b"%s%s}" % (head, render(self._call, value)))
            except Exception:
                return False  # The stream then yields it, and the error is met again below.

        call.deliver = deliver
        async with request.following(call) as values:
            while True:
                try:
                    text = b"%s%s}" % (head, render(call, await anext(values)))
                except StopAsyncIteration:
                    return None
                except Unavailable:
                    raise
                except Exception as error:
                    return failure(error)
                try:
                    await self._send(text)
                except (OSError, RuntimeError):
                    return None
                del text

    async def _send(self, text: bytes) -> None:
        if not self._write_now(text):
            await self._sender.send({"type": "websocket.send", "text": text.decode()})


def _error(id: str, error: Exception) -> bytes:
    message = {"id": id, "type": "error", "payload": errors_for(error)}
    return json.dumps(message, separators=(",", ":")).encode()
