"""What it costs to have more than one server on a database.

One table is followed by its 4 players and by spectators, first all on one server, and then with the
spectators shared among three. Moves go to the first, at a steady pace. All three listen
throughout. Also, 64 tables play on the first at
full load, while a second server follows none of them. What that one uses at rest is taken off.
"""

import asyncio
import statistics
from contextlib import ExitStack
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from benchmarks._load import Playing, _mutation, at_full_load, delays_at, follow, median_of, new_tables
from benchmarks._servers import UNREACHED, Server, Spent, postgres, run, serving
from benchmarks._stock import NAMES, add_spectators, bots_play, seat_four
from benchmarks.harness import Check, duration, print_table, verdicts
from taleloom.store.database import Database

SPECTATORS, ROUNDS, MOVES, MOVES_A_SECOND = 60, 5, 60, 40
TABLES, MOVES_EACH = 64, 30


async def followed_on(servers: list[Server], database: Database, seed: int) -> Playing:
    table, cached = await seat_four(database, Random(seed))
    seq = cached.table.seq
    wires = [await follow(servers[0], table, player, seq) for player in range(1, len(NAMES) + 1)]
    for server, number in zip(cycle(servers), await add_spectators(database, table, SPECTATORS)):
        wires.append(await follow(server, table, number, seq))
    moves = enumerate(islice(bots_play(cached, Random(1)), (ROUNDS + 1) * MOVES))
    script = [
        (wires[player - 1], _mutation(table, command, id), 2 + len(wires) * len(outcome.records))
        for id, (player, command, outcome) in moves
    ]
    return Playing(wires, iter(script), b'"extensions"')


async def spent_by_each(servers: list[Server], work: "asyncio.Task[int]") -> list[Spent]:
    return await asyncio.gather(*(server.spend(work) for server in servers))


async def one_table(servers: list[Server], database: Database) -> None:
    async def paced(table: Playing, delays: list[float]) -> int:
        delays += await delays_at(MOVES_A_SECOND, [table], MOVES)
        return MOVES

    sides = [servers[:1], servers]
    tables = [await followed_on(side, database, 10 + len(side)) for side in sides]
    delays: list[list[float]] = [[], []]
    spent: list[list[Spent]] = [[], []]
    for table in tables:
        await at_full_load([table], MOVES)
    for _ in range(ROUNDS):
        for side, table, own_delays, own in zip(sides, tables, delays, spent, strict=True):
            each = await spent_by_each(side, asyncio.create_task(paced(table, own_delays)))
            own.append(replace(each[0], server=sum(one.server for one in each)))
    centiles, medians = [statistics.quantiles(each, n=100) for each in delays], list(map(median_of, spent))
    rows = [
        ["p50 from command to last delivery", *(duration(each[49]) for each in centiles)],
        ["p99", *(duration(each[98]) for each in centiles)],
        ["CPU for each move, of all the servers that follow", *(duration(each.server) for each in medians)],
        ["PostgreSQL's CPU for each move", *(duration(each.postgres) for each in medians)],
    ]
    title = f"One table with {SPECTATORS} spectators, at {MOVES_A_SECOND} moves a second"
    print_table(title, ["Figure", "On one server", "On three"], rows)


async def bystander(playing: Server, idle: Server, database: Database) -> Check:
    tables = await new_tables(playing, database, TABLES, (ROUNDS + 1) * MOVES_EACH)
    await at_full_load(tables, MOVES_EACH)
    moves = TABLES * ROUNDS * MOVES_EACH
    work = asyncio.create_task(at_full_load(tables, ROUNDS * MOVES_EACH))
    played, heard = await spent_by_each([playing, idle], work)
    rested = await idle.spend(asyncio.sleep(played.wall * moves, moves))
    rows = [["While they play", duration(heard.server)], ["For as long at rest", duration(rested.server)]]
    print_table("A server that follows none of 64 tables", ["Figure", "CPU for each of their moves"], rows)
    extra = max(heard.server - rested.server, 0)
    return Check(
        "CPU for another server's move", extra, "that server's", played.server, duration, at_most=0.05
    )


async def main() -> bool:
    async with postgres() as (process, database):
        with ExitStack() as stack:
            started = (stack.enter_context(serving(database, **UNREACHED)) for _ in range(3))
            servers = [replace(server, postgres=process) for server in started]
            check = await bystander(servers[0], servers[1], database)
            await one_table(servers, database)
    return verdicts("Many servers", [check])


if __name__ == "__main__":
    run(main)
