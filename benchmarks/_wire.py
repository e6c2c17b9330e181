"""Clients that do next to nothing, so that the servers are measured and not their readers.

They take only what the servers here send: whole text frames, pings, and answers that give their length.
"""

import asyncio
import base64
import os
from collections.abc import Callable
from typing import Any, Self
from urllib.parse import urlsplit

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
PATIENCE_SECONDS = 120


def frame(payload: bytes, opcode: int = TEXT) -> bytes:
    """Masked with zeros, which leave the payload as it is."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([0x80 | opcode]) + length + bytes(4) + payload


class Wire(asyncio.Protocol):
    """Messages wait for `receive`, until `on_message` is replaced."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self._inbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._unread = b""
        self._upgraded = False
        self.on_message: Callable[[bytes], None] = self._inbox.put_nowait

    @classmethod
    async def open(cls, url: str, path: str, protocol: str | None = None, origin: str = "127.0.0.1") -> Self:
        address = urlsplit(url)
        _, wire = await asyncio.get_running_loop().create_connection(cls, address.hostname, address.port)
        lines = [
            f"GET {path} HTTP/1.1",
            f"Host: {address.netloc}",
            f"X-Forwarded-For: {origin}",
            "Connection: Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}",
            *([f"Sec-WebSocket-Protocol: {protocol}"] if protocol else []),
        ]
        wire.transport.write("\r\n".join([*lines, "", ""]).encode())
        await wire.expect(b"HTTP/1.1 101")
        return wire

    def send(self, text: str) -> None:
        self.transport.write(frame(text.encode()))

    async def expect(self, part: bytes) -> bytes:
        async with asyncio.timeout(PATIENCE_SECONDS):
            message = await self._inbox.get()
        if part not in message:
            raise RuntimeError(f"Expected {part!r}, and got {message[:300]!r}")
        return message

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        data, at = self._unread + data, 0
        if not self._upgraded and (end := data.find(b"\r\n\r\n")) >= 0:
            self._upgraded, at = True, end + 4
            self.on_message(data[:end])
        while self._upgraded and at + 2 <= len(data):
            opcode, size, start = data[at] & 15, data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            at = start + size
            if opcode == PING:
                self.transport.write(frame(data[start:at], PONG))
            else:
                self.on_message(data[start:at])  # A close frame too, which no reader expects.
        self._unread = data[at:]


class HttpWire(asyncio.Protocol):
    """A connection that is kept alive. Each answer's body is a message."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self._unread = b""
        self.on_message: Callable[[bytes], None] = print

    @classmethod
    async def open(cls, url: str) -> Self:
        address = urlsplit(url)
        return (await asyncio.get_running_loop().create_connection(cls, address.hostname, address.port))[1]

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        self._unread += data
        head, whole, body = self._unread.partition(b"\r\n\r\n")
        if whole and len(body) == int(head.partition(b"content-length: ")[2].partition(b"\r")[0]):
            self._unread = b""
            self.on_message(body)
