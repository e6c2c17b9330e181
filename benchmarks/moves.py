"""What a move costs, beside release 0.1.0, boardgame.io and Colyseus.

Each has 64 tables of 4 players, who follow their table over one WebSocket each. A table's next move goes when
all have seen the last. We and 0.1.0 play whole scenes of Tarot Hold'em, with commands by WebSocket and by
REST. We check a token, flush each move to disk, answer it, and send every field of each of its events. The
others play one small bet over and over, and check no stored token. Colyseus plays once in memory, and once
with a batched commit before it sends anything. Delays are taken at half of 0.1.0's rate at full load.
"""

import statistics
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

import httpx
from sqlalchemy import text

from benchmarks._boardgame import boardgame, new_match
from benchmarks._colyseus import colyseus, new_room
from benchmarks._load import Playing, delays_at, take_turns
from benchmarks._release import built_release, release
from benchmarks._scripted import Scripts
from benchmarks._servers import Server, postgres, run, taleloom
from benchmarks.harness import Check, duration, print_table, verdicts, whole
from taleloom.store.database import Database

TABLES, WARM_UP, ROUNDS, MOVES_EACH, PACED_ROUNDS, PACED = 64, 60, 7, 30, 3, 20
MOVES = WARM_UP + ROUNDS * MOVES_EACH + PACED_ROUNDS * PACED
WAYS = ("WebSocket", "REST")

Side = tuple[Server, Sequence[Playing]]

_STORED = text("""
SELECT (SELECT count(*) FROM events) AS events, pg_current_wal_lsn() - '0/0' AS wal,
    pg_total_relation_size('events') AS log,
    pg_total_relation_size('snapshots') + pg_total_relation_size('entries') AS beside
""")


async def stored(database: Database) -> list[float]:
    return [float(figure) for figure in (await database(_STORED))[0]]


async def seated(server: Server, new: Callable[[Server, httpx.AsyncClient, int], Awaitable[Playing]]) -> Side:
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as lobby:
        return server, [await new(server, lobby, MOVES) for _ in range(TABLES)]


async def all_sides(stack: AsyncExitStack, ours: Server, database: Database) -> dict[str, Side]:
    old, old_url = stack.enter_context(release())
    releases = {
        "Ours": (ours, Scripts(Path(__file__).parents[1], database.url, 2 * TABLES, MOVES)),
        "0.1.0": (old, Scripts(built_release(), old_url, 2 * TABLES, MOVES)),
    }
    process, theirs = await stack.enter_async_context(postgres())
    committing = replace(stack.enter_context(colyseus(theirs.url)), postgres=process)
    peers = {
        "boardgame.io": await seated(stack.enter_context(boardgame()), new_match),
        "Colyseus": await seated(stack.enter_context(colyseus(None)), new_room),
        "Colyseus, committing": await seated(committing, new_room),
    }
    sides: dict[str, Side] = {
        f"{name}, {way}": (server, await scripts.connect(server, TABLES, rest=way == "REST"))
        for way in WAYS
        for name, (server, scripts) in releases.items()
    }
    return sides | peers


def print_stored(events: float, wal: float, log: float, beside: float) -> None:
    rows = [
        ["Events for each move", f"{events / (len(WAYS) * TABLES * MOVES):.2f}"],
        ["Bytes of log for each event, with its index", whole(log / events)],
        ["Bytes of snapshots and piles for each event", whole(beside / events)],
        ["Bytes of write-ahead log for each event", whole(wal / events)],
    ]
    print_table("What we store", ["Figure", "Ours"], rows)


async def main() -> bool:
    async with taleloom() as (server, database), AsyncExitStack() as stack:
        sides = await all_sides(stack, server, database)
        before = await stored(database)
        spent = dict(
            zip(sides, await take_turns([*sides.values()], ROUNDS, MOVES_EACH, WARM_UP), strict=True)
        )
        delays: dict[str, list[float]] = {name: [] for name in sides}
        for _ in range(PACED_ROUNDS):
            for name, (_, tables) in sides.items():
                peak = 1 / spent["0.1.0, REST" if name.endswith("REST") else "0.1.0, WebSocket"].wall
                delays[name] += await delays_at(peak / 2, tables, PACED)
        grown = [b - a for a, b in zip(before, await stored(database), strict=True)]

    centiles = {name: statistics.quantiles(each, n=100) for name, each in delays.items()}
    rows = [
        [
            *(name, whole(1 / each.wall), duration(each.server)),
            *(duration(each.postgres) if each.postgres else "", *map(duration, centiles[name][49::49])),
        ]
        for name, each in spent.items()
    ]
    header = ["Server", "Moves a second", "Its CPU", "PostgreSQL's CPU", "p50", "p99"]
    print_table(f"A move, with {TABLES} tables of 4", header, rows)
    print_stored(*grown)

    checks = []
    for way in WAYS:
        ours, old = f"Ours, {way}", f"0.1.0, {way}"
        figures = {
            "Server CPU": (spent[ours].server, spent[old].server, 0.5),
            "PostgreSQL's CPU": (spent[ours].postgres, spent[old].postgres, 0.6),
            "p50": (centiles[ours][49], centiles[old][49], 0.5),
        }
        checks += [
            Check(f"{work}, {way}", figure, "0.1.0", yardstick, duration, at_most=target)
            for work, (figure, yardstick, target) in figures.items()
        ]
    cpu, goal = spent["Ours, WebSocket"].server, spent["boardgame.io"].server
    checks.append(Check("Server CPU, WebSocket", cpu, "boardgame.io", goal, duration, at_most=1))
    return verdicts("Moves", checks)


if __name__ == "__main__":
    run(main)
