"""A WebSocket below ASGI: writes are gathered, and one that takes nothing is cut."""

import asyncio
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

from taleloom.api.graphql.sockets import WRITE_NOW

MOST_GATHERED_BYTES = 16 * 1024
MOST_FRAGMENTS = 1024
MOST_UNREAD_PONGS = 100


class _Gathering:
    """A transport that sends what was written in one turn of the loop with one system call."""

    __slots__ = ("_held", "_later", "_transport", "_unsent")

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._later = asyncio.get_running_loop().call_soon
        self._unsent = b""
        self._held = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._later(self._flush)
        self._unsent += data
        if len(self._unsent) > MOST_GATHERED_BYTES:
            self._flush()  # So that a full transport gets to pause the writer.

    def pause_reading(self) -> None:
        """uvicorn asks for this after every message, at two system calls each. See `data_received`."""

    def hold_reading(self) -> None:
        if not self._transport.is_closing():
            self._transport.pause_reading()
            self._held = True

    def resume_reading(self) -> None:
        if self._held:
            self._held = False
            self._transport.resume_reading()

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        data, self._unsent = self._unsent, b""
        if data and not self._transport.is_closing():
            self._transport.write(data)


def _text_frame(text: bytes) -> bytes:
    """Whole and unmasked, as in RFC 6455, 5.2."""
    if (size := len(text)) < 126:
        return b"\x81%c%s" % (size, text)
    return (b"\x81\x7e" + size.to_bytes(2) if size < 2**16 else b"\x81\x7f" + size.to_bytes(8)) + text


class GatheringWebSocket(WebSocketsSansIOProtocol):
    """A move is several messages to each player, and sending them costs more than making them."""

    _unread_pongs = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._gathering = _Gathering(transport)
        super().connection_made(cast(asyncio.Transport, self._gathering))

    def data_received(self, data: bytes) -> None:
        behind = self.read_paused  # The application has yet to take what came before.
        super().data_received(data)
        if behind and self.read_paused:
            self._gathering.hold_reading()

    def handle_cont(self, event: Frame) -> None:
        super().handle_cont(event)
        if len(self.frames) > MOST_FRAGMENTS:  # The limit on a message's size does not count empty ones.
            self.frames = [b"".join(self.frames)]

    def handle_ping(self) -> None:
        """A pong does not wait for room as a message does, so a client that only pings would fill memory."""
        self._unread_pongs = 0 if self.writable.is_set() else self._unread_pongs + 1
        if self._unread_pongs > MOST_UNREAD_PONGS:
            self.transport.abort()
        else:
            super().handle_ping()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][WRITE_NOW] = {"write": self._write_now}

    def _write_now(self, text: bytes) -> bool:
        if not (self.close_sent or self.disconnected) and self.writable.is_set():
            self._gathering.write(_text_frame(text))
            return True
        return False
