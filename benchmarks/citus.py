"""The moves of moves.py on Citus, beside plain PostgreSQL from the same programs. It needs the extension.

A coordinator and two workers hold Citus's usual 32 shards. The figures are CPU time: the nodes share this
machine, so no gain in speed could show. An idle server still asks every shard for work that is due.
"""

import asyncio
import statistics
from collections.abc import Awaitable, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace

import psutil

from benchmarks._load import at_full_load, new_tables
from benchmarks._servers import UNREACHED, Server, run, serving, taleloom
from benchmarks.harness import duration, machine, print_table
from taleloom.store.database import Database
from tests.citus import nodes

TABLES, WARM_UP, ROUNDS, MOVES_EACH = 64, 10, 5, 20
IDLE_SECONDS = 5
SETTINGS = {"citus.shard_count": "32", "shared_buffers": "128MB"}


async def cpu_of(parts: Sequence[Server], work: Awaitable[int]) -> list[float]:
    """For each operation: the server's CPU, and that of each part's PostgreSQL."""
    task = asyncio.ensure_future(work)
    spent = await asyncio.gather(*(part.spend(task) for part in parts))
    return [spent[0].server, *(each.postgres for each in spent)]


async def main() -> bool:
    if reason := nodes.missing():
        print(f"\nThe Citus benchmark did NOT run: {reason}.")
        return True
    async with AsyncExitStack() as stack:
        plain, plain_database = await stack.enter_async_context(taleloom())
        cluster = stack.enter_context(nodes.citus(settings=SETTINGS))
        database = Database(await cluster.new_database())
        stack.push_async_callback(database.close)
        server = stack.enter_context(serving(database, **UNREACHED))
        parts = [[plain], [replace(server, postgres=psutil.Process(node.pid)) for node in cluster.nodes]]
        moves = WARM_UP + ROUNDS * MOVES_EACH
        loads = [
            await new_tables(*side, TABLES, moves) for side in ((plain, plain_database), (server, database))
        ]
        for tables in loads:
            await at_full_load(tables, WARM_UP)
        sides = list(zip(parts, loads, strict=True))
        rounds = [
            [await cpu_of(of, at_full_load(tables, MOVES_EACH)) for of, tables in sides]
            for _ in range(ROUNDS)
        ]
        idle = await asyncio.gather(*(cpu_of(of, asyncio.sleep(IDLE_SECONDS, IDLE_SECONDS)) for of in parts))
    busy = [list(map(statistics.median, zip(*side, strict=True))) for side in zip(*rounds, strict=True)]
    rows = []
    for work, (alone, (served, coordinator, *workers)) in (("A move", busy), ("A second at rest", idle)):
        figures = (*alone, served, coordinator, sum(workers))
        rows.append([work, *map(duration, figures), f"{(coordinator + sum(workers)) / alone[1]:.1f}x"])
    header = [
        "CPU for",
        "Server",
        "PostgreSQL",
        "Server on Citus",
        "Coordinator",
        "Workers",
        "Citus to plain",
    ]
    print_table(f"Citus ({machine()})", header, rows)
    return True


if __name__ == "__main__":
    run(main)
