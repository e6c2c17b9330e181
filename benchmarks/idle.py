"""The server's resident memory under 10,000 idle subscriptions, each with its own user and socket.

They follow 2,000 tables, and the cost of caching those is counted in. Then the sockets are cut with no
goodbye, and a second crowd comes and goes. Last, one crowd comes to a server with two workers, whose memory
is added up without their supervisor's.
"""

import asyncio
from dataclasses import replace
from random import Random
from typing import NamedTuple

import httpx
import psutil

from benchmarks._load import follow
from benchmarks._servers import Server, run, taleloom
from benchmarks._stock import Seated, add_spectators, copy, play_to, seat_four
from benchmarks._wire import Wire
from benchmarks.harness import Check, print_table, size, verdicts, whole
from taleloom.server import gc_tuning

TABLES, READERS, EVENTS = 2000, 5, 30
MOST_BYTES, MOST_KEPT, SETTLING_SECONDS = 50_000, 1.3, 20


async def subscribe(server: Server, tables: list[Seated], readers: int, seq: int) -> list[Wire]:
    wires = []
    for start in range(0, len(tables), 20):
        pairs = [(table, 1 + number) for table in tables[start : start + 20] for number in range(readers)]
        wires += await asyncio.gather(*(follow(server, *pair, seq) for pair in pairs))
    return wires


async def subscriptions(server: Server) -> float:
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        lines = (await http.get(f"{server.url}/metrics")).text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("taleloom_subscriptions "))


async def cut(wires: list[Wire]) -> None:
    for wire in wires:
        wire.transport.abort()
    await asyncio.sleep(0.1)


def serving_processes(server: Server) -> list[psutil.Process]:
    workers = [child for child in server.process.children() if "--multiprocessing-fork" in child.cmdline()]
    return workers or [server.process]


def memory(server: Server) -> int:
    return sum(process.memory_info().rss for process in serving_processes(server))


async def until_idle(server: Server) -> None:
    """So that memory is not read in the middle of a worker's sweep."""
    before = float("-inf")
    for _ in range(SETTLING_SECONDS):
        spent = sum(sum(process.cpu_times()[:2]) for process in serving_processes(server))
        if spent - before < 0.2:
            return
        before = spent
        await asyncio.sleep(2)


class Crowd(NamedTuple):
    """The server's memory and its count of subscriptions, with the sockets open and once they are cut."""

    full: int
    counted: float
    after: int
    left: float


async def crowd(server: Server, tables: list[Seated], seq: int) -> Crowd:
    wires = await subscribe(server, tables, READERS, seq)
    await asyncio.sleep(3)  # The gauge is read every two seconds.
    full, counted = memory(server), await subscriptions(server)
    await cut(wires)
    for _ in range(SETTLING_SECONDS):
        await asyncio.sleep(1)
        if not await subscriptions(server):
            break
    await asyncio.sleep(3 * gc_tuning.LOOK_SECONDS)
    await until_idle(server)
    return Crowd(full, counted, memory(server), await subscriptions(server))


async def measure(name: str, workers: int, times: int) -> list[Check]:
    chance = Random(1)
    async with taleloom(workers=workers) as (server, database):
        first, cached = await seat_four(database, chance)
        await add_spectators(database, first, 1)
        await play_to(database, cached, EVENTS, chance)
        tables, seq = await copy(database, first, TABLES, chance), cached.table.seq
        await cut(await subscribe(server, [first], 1, seq))
        empty = memory(server)
        crowds = [await crowd(server, tables, seq) for _ in range(times)]
    rows = [[str(number), size(each.full), size(each.after)] for number, each in enumerate(crowds, 1)]
    print_table(f"Resident memory of {name}, from {size(empty)}", ["Crowd", "Connected", "Cut"], rows)
    one, last, asked = crowds[0], crowds[-1], TABLES * READERS
    kept = max(each.after for each in crowds)
    checks = [
        Check("Subscriptions open", one.counted, "asked for", asked, whole, at_least=1),
        Check("Memory for each", (one.full - empty) / asked, "allowed", MOST_BYTES, size, at_most=1),
        Check("Subscriptions left once cut", last.left, "before", asked, whole, at_most=0),
        Check("Memory once cut", kept, "before", empty, size, at_most=MOST_KEPT),
    ]
    return [replace(check, work=f"{name.capitalize()}: {check.work}") for check in checks]


async def main() -> bool:
    alone = await measure("one process", workers=1, times=2)
    return verdicts("Idle subscriptions", alone + await measure("two workers", workers=2, times=1))


if __name__ == "__main__":
    run(main)
