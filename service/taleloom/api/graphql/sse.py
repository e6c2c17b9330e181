"""GraphQL over server-sent events, one connection for each operation."""

from collections.abc import AsyncGenerator

from graphql import OperationType
from pydantic_core import to_json

from taleloom.api.event_stream import EventStream
from taleloom.api.graphql.execution import Request, encode, failure
from taleloom.api.operation import Call
from taleloom.refusals import Unavailable

_COMPLETE = b"event: complete\ndata:\n\n"


def _frame(result: bytes) -> bytes:
    return b"event: next\ndata: %s\n\n" % result


def _ending(error: Exception | None) -> bytes:
    if isinstance(error, Unavailable):
        # Clients take `complete` as final, and come back by themselves only to a stream that ends without it.
        return f": {error.code}: {error.message}\n\n".encode()
    return (_frame(to_json(failure(error))) if error else b"") + _COMPLETE


async def results_of(request: Request | Exception, call: Call) -> AsyncGenerator[bytes, None]:
    if isinstance(request, Exception):
        raise request  # The protocol wants these in the stream, since EventSource cannot read a 400.
    if request.kind is not OperationType.SUBSCRIPTION:
        yield encode(await request.answer(call))
        return
    async with request.following(call) as values:
        while True:
            try:
                yield request.render(call, await anext(values))
            except StopAsyncIteration:
                return


def stream_response(request: Request | Exception, call: Call) -> EventStream:
    return EventStream(results_of(request, call), _frame, _ending, call.services.settings.send_seconds)
