"""Tables that play over WebSockets, each sending a move once all of its readers have seen the last."""

import asyncio
import json
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import cache
from itertools import islice
from random import Random
from typing import Any

from graphql import get_named_type, is_leaf_type

from benchmarks._servers import Server, Spent
from benchmarks._stock import NAMES, Seated, bots_play, seat_four
from benchmarks._wire import PATIENCE_SECONDS, HttpWire, Wire, frame
from taleloom.api.graphql.schema import graphql_schema
from taleloom.api.graphql.strawberry_adapter import core_schema
from taleloom.api.graphql.types import AS_GRAPHQL
from taleloom.api.names import operation_name, public_name
from taleloom.engine.action_schemas import spell
from taleloom.engine.registry import GAMES
from taleloom.kit.commands import Command
from taleloom.store.database import Database
from taleloom.tables.cache import CachedTable

Move = tuple[
    Wire | HttpWire, bytes, int
]  # Who sends what, and how many messages come back over all the sockets.


class Playing:
    """One table. `failure` is what only a message about a failure would hold."""

    def __init__(self, wires: Sequence[Wire | HttpWire], moves: Iterator[Move], failure: bytes) -> None:
        self._moves = moves
        self._failure = failure
        self._due = 0
        self._seen: asyncio.Future[None] = asyncio.Future()
        self._surprise = self.last_message = b""
        for wire in wires:
            wire.on_message = self._hear

    async def move(self) -> int:
        wire, message, self._due = next(self._moves)
        count, self._seen = self._due, asyncio.Future()
        wire.transport.write(message)
        await self._seen
        if self._surprise:
            raise RuntimeError(f"The server sent {self._surprise[:300]!r}")
        return count

    def _hear(self, message: bytes) -> None:
        self._due -= 1
        if self._due < 0 or self._failure in message:
            self._surprise = self._surprise or message
        if (self._surprise or not self._due) and not self._seen.done():
            self.last_message = message
            self._seen.set_result(None)


async def at_full_load(tables: Sequence[Playing], moves_each: int) -> int:
    async def play(table: Playing) -> None:
        for _ in range(moves_each):
            await table.move()

    async with asyncio.timeout(PATIENCE_SECONDS):
        await asyncio.gather(*map(play, tables))
    return moves_each * len(tables)


async def delays_at(rate: float, tables: Sequence[Playing], moves_each: int) -> list[float]:
    """From each command to its last delivery. One held up by the move before counts from when it was due."""
    gap, began, delays, chance = len(tables) / rate, time.perf_counter(), [], Random(1)

    async def play(table: Playing, phase: float) -> None:
        for number in range(moves_each):
            start = began + (number + phase) * gap
            if (early := start - time.perf_counter()) > 0:
                await asyncio.sleep(early)
                start = time.perf_counter()
            await table.move()
            delays.append(time.perf_counter() - start)

    async with asyncio.timeout(PATIENCE_SECONDS):
        await asyncio.gather(*(play(table, chance.random()) for table in tables))
    return delays


async def take_turns(
    sides: Sequence[tuple[Server, Sequence[Playing]]], rounds: int, moves_each: int, warm_up: int
) -> list[Spent]:
    """The medians for each side. They take turns, so that a busy spell of the machine falls on all alike."""
    for _, tables in sides:
        await at_full_load(tables, warm_up)
    taken = [
        [await server.spend(at_full_load(tables, moves_each)) for server, tables in sides]
        for _ in range(rounds)
    ]
    return [median_of(side) for side in zip(*taken, strict=True)]


def median_of(rounds: Sequence[Spent]) -> Spent:
    return Spent(*map(statistics.median, zip(*map(astuple, rounds), strict=True)))


def every_field(kind: Any, but: Any = ()) -> str:
    inner = {name: get_named_type(field.type) for name, field in kind.fields.items() if name not in but}
    return " ".join(
        name if is_leaf_type(of) else f"{name} {{ {every_field(of)} }}" for name, of in inner.items()
    )


@cache
def _following(game: str = "tarot_holdem") -> str:
    """Every field of every event that the game has."""
    types: Any = core_schema(graphql_schema()).type_map
    names = map(public_name, GAMES[game].events.values())
    own = {name: every_field(types[name], but=types["Event"].fields) for name in names}
    fragments = " ".join(f"... on {name} {{ {fields} }}" for name, fields in own.items() if fields)
    return (
        "subscription ($id: ID!, $after: Int) { tableEvents(tableId: $id, after: $after) "
        f"{{ {every_field(types['Event'])} {fragments} }} }}"
    )


def asking(id: str, query: str, /, **variables: Any) -> str:
    return json.dumps({"id": id, "type": "subscribe", "payload": {"query": query, "variables": variables}})


async def sign_in(server: Server, token: str, address: str = "127.0.0.1") -> Wire:
    wire = await Wire.open(server.url, "/graphql", "graphql-transport-ws", address)
    wire.send(json.dumps({"type": "connection_init", "payload": {"authorization": f"Bearer {token}"}}))
    await wire.expect(b"connection_ack")
    return wire


async def follow(server: Server, table: Seated, number: int, seq: int, document: str = "") -> Wire:
    """A socket whose subscription is known to be live, since it has had the table's last event."""
    message = asking("events", document or _following(), id=table.id, after=seq - 1)  # Slow the first time.
    wire = await sign_in(server, table.token(number))
    wire.send(message)
    await wire.expect(b'"seq":%d,' % seq)
    return wire


def _mutation(table: Seated, command: Command, id: int, game: str = "tarot_holdem") -> bytes:
    name, body = (
        AS_GRAPHQL.field(operation_name(GAMES[game], command.tag)),
        spell(command, AS_GRAPHQL),
    )
    if not body:
        return frame(
            asking(str(id), f"mutation ($id: ID!) {{ {name}(tableId: $id) {{ seq }} }}", id=table.id).encode()
        )
    kind = f"{public_name(type(command), 'Input')}!"
    query = f"mutation ($id: ID!, $input: {kind}) {{ {name}(tableId: $id, input: $input) {{ seq }} }}"
    return frame(asking(str(id), query, id=table.id, input=body).encode())


async def scripted(
    server: Server,
    table: Seated,
    cached: CachedTable,
    moves: int,
    chance: Random,
    spectators: Sequence[int] = (),
) -> Playing:
    """Whole scenes, worked out beforehand from the table's seeds, so that choosing costs the run nothing."""
    readers, wires = [*range(1, len(NAMES) + 1), *spectators], []
    for start in range(0, len(readers), 100):
        batch = readers[start : start + 100]
        wires += await asyncio.gather(*(follow(server, table, number, cached.table.seq) for number in batch))
    # The sender gets `next` and `complete`, and everyone gets each event.
    script = [
        (wires[player - 1], _mutation(table, command, id), 2 + len(wires) * len(outcome.records))
        for id, (player, command, outcome) in enumerate(islice(bots_play(cached, chance), moves))
    ]
    return Playing(wires, iter(script), b'"extensions"')


async def new_tables(server: Server, database: Database, count: int, moves: int) -> list[Playing]:
    chance = Random(1)
    return [await scripted(server, *await seat_four(database, chance), moves, chance) for _ in range(count)]
