"""Subscribers, who resume on any server from the last event they saw and never drop a repeat."""

import asyncio
import json
from contextlib import suppress

from websockets import ConnectionClosed, InvalidHandshake
from websockets.asyncio.client import connect

from tests.faults.history import glance
from tests.faults.wire import BROKEN, begin, narrow_socket, next_chunk

EVENTS = (
    "subscription($id: ID!, $after: Int) { tableEvents(tableId: $id, after: $after) { seq type summary } }"
)


class Reader:
    transport: str

    def __init__(self, cluster, table, player):
        self.cluster, self.table = cluster, table
        self.authorization = f"Bearer {table.tokens[player]}"
        self.seen = table.history.streams[self.transport, player] = []
        self.resumed = 0
        self.reading = asyncio.Event()
        self.reading.set()

    @property
    def cursor(self):
        return self.seen[-1][0] if self.seen else 0

    async def run(self):
        while True:
            with suppress(*BROKEN, ConnectionClosed, InvalidHandshake):
                await self.follow(await narrow_socket(await self.cluster.any_port()))
            self.resumed += 1
            self.cluster.tally["streams resumed"] += 1
            await asyncio.sleep(0.25)

    def ended(self, status, reason):
        if status not in (429, 503):
            self.table.history.surprises.append(f"a {self.transport} stream ended with {reason}")


class ServerSentReader(Reader):
    transport = "server-sent"

    async def follow(self, socket):
        reader, writer = await asyncio.open_connection(sock=socket, limit=16384)
        try:
            headers = {"Authorization": self.authorization, "Last-Event-ID": self.cursor}
            status, head = await begin(reader, writer, "GET", f"{self.table.path}/stream", headers)
            if status != 200:
                self.ended(status, head)
                return
            rest = b""
            while await self.reading.wait() and (chunk := await next_chunk(reader)):
                *messages, rest = (rest + chunk).split(b"\n\n")
                for message in messages:
                    self.take(message)
        finally:
            writer.transport.abort()

    def take(self, message):
        if data := message.partition(b"data: ")[2]:
            value = json.loads(data)
            if message.startswith(b"event: refusal"):
                self.ended(value["status"], value)
            else:
                self.seen.append(glance(value))


class WebSocketReader(Reader):
    transport = "WebSocket"

    async def follow(self, socket):
        options = {"subprotocols": ["graphql-transport-ws"], "max_queue": 1, "ping_interval": None}
        peer = await connect("ws://127.0.0.1/graphql", sock=socket, proxy=None, **options)
        try:
            hello = {"type": "connection_init", "payload": {"authorization": self.authorization}}
            await peer.send(json.dumps(hello))
            await peer.recv()
            payload = {"query": EVENTS, "variables": {"id": self.table.id, "after": self.cursor}}
            await peer.send(json.dumps({"type": "subscribe", "id": "1", "payload": payload}))
            while await self.reading.wait():
                message = json.loads(await peer.recv())
                if message["type"] == "complete":
                    return
                payload = message["payload"]
                if errors := payload if message["type"] == "error" else payload.get("errors"):
                    self.ended(errors[0]["extensions"].get("status"), errors)
                    return
                self.seen.append(glance(payload["data"]["tableEvents"]))
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code in (4400, 4401, 4403, 4500):
                self.ended(None, closed.rcvd)  # A client gives up on these.
            raise
        finally:
            peer.transport.abort()
