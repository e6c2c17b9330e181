"""The WebSocket connection below ASGI."""

import asyncio
import json

import pytest
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

from taleloom.server.uvicorn_adapter.websocket_protocol import _text_frame
from tests.raw_client.rest import Client


@pytest.mark.parametrize("size", [0, 1, 125, 126, 127, 65535, 65536, 300_000])
def test_text_is_framed_as_the_websockets_library_frames_it(size):
    text = "é" * (size // 2) + "x" * (size % 2)
    assert _text_frame(text.encode()) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


@pytest.mark.anyio
async def test_a_burst_larger_than_any_buffer_is_answered_whole(http, server):
    token = (await Client.sign_up(http, "Ada")).token
    url = server.url.replace("http", "ws") + "/graphql"
    ping = json.dumps({"type": "ping", "payload": {"padding": "x" * 2000}})
    async with connect(url, subprotocols=["graphql-transport-ws"], proxy=None) as socket:
        await socket.send(
            json.dumps({"type": "connection_init", "payload": {"authorization": f"Bearer {token}"}})
        )
        await socket.recv()

        async def send_all():
            for _ in range(3000):
                await socket.send(ping)

        async def receive_all():
            return [await socket.recv() for _ in range(3000)]

        _, answers = await asyncio.gather(send_all(), receive_all())
    assert answers == ['{"type":"pong"}'] * 3000
