"""Play many tables through a series of faults, then check all that happened."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from benchmarks._release import built_release
from taleloom.engine.registry import GAMES
from tests.faults.cluster import three_servers
from tests.faults.faults import FAULTS, upgrade
from tests.faults.history import check
from tests.faults.players import Table
from tests.faults.standby import primary_and_standby
from tests.ops.processes import eventually

LEAST_BETWEEN_FAULTS = 50  # Commands, so that each fault strikes a service that is at work again.
CATCH_UP_SECONDS = 120


@dataclass(frozen=True)
class Plan:
    commands: int
    faults: int
    tables: int
    seed: int = 0  # Of the harness's choices. Timing and the servers' dice differ from run to run.
    kinds: tuple[Callable, ...] = FAULTS  # Each comes once, in any order, before any comes again.
    # Called with a folder. A context manager, whose value has a `url` and whatever those faults need.
    database: Callable = primary_and_standby
    upgrade: bool = False  # Begin on the last release. The upgrade is then the first of the faults.


class Run:
    def __init__(self, cluster, tables):
        self.cluster, self.tables = cluster, tables
        self.tally = cluster.tally
        self.faults = Counter()
        self._playing = True
        self._due = 0

    async def play(self, striking):
        async with asyncio.TaskGroup() as group:
            readers = [group.create_task(reader.run()) for table in self.tables for reader in table.readers]
            players = [
                group.create_task(self._repeat(act, pause))
                for table in self.tables
                for act, pause in ((table.move, 0), (table.say, 0.1), (table.roll, 0.1))
            ]
            await striking
            self._playing = False
            await asyncio.wait(players)
            # A reader that never catches up is for the check to report.
            with suppress(AssertionError):
                await eventually(self._all_caught_up, CATCH_UP_SECONDS)
            for reader in readers:
                reader.cancel()

    async def check(self):
        """Everything that is wrong. Views come from servers that have played, and servers that replayed."""
        broken = []
        for table in self.tables:
            aftermath = await table.aftermath()
            self.tally["events"] += len(aftermath.stored)
            self.tally["events delivered"] += sum(map(len, table.history.streams.values()))
            broken += [(table.id, *found) for found in check(table.history, aftermath)]
        for server in self.cluster.servers:
            broken += [(server.log_file.name, "log", line) for line in server.log() if "errors" in line]
        return broken

    def _all_caught_up(self):
        return all(reader.cursor >= table.acknowledged for table in self.tables for reader in table.readers)

    async def _repeat(self, act, pause):
        while self._playing:
            await act()
            # Ahead of the plan, players slow down and leave the CPU to whatever is restarting.
            slowly = self.tally["commands"] > self._due
            await asyncio.sleep(self.cluster.chance.uniform(0, 1 if slowly else pause))

    async def strike(self, plan, report, enough):
        bag = [upgrade] if plan.upgrade else []
        share = -(-plan.commands // (plan.faults + 1))
        for number in range(1, plan.faults + 1):
            await self.play_until(number * share)
            if enough.is_set() or any(table.history.surprises for table in self.tables):
                return
            self._due += share // 2
            bag = bag or self.cluster.chance.sample(plan.kinds, len(plan.kinds))
            fault = bag.pop()
            report(f"{time.strftime('%X')} {self.tally['commands']:>7} commands, {number}: {fault.__name__}")
            await fault(self.cluster, self.tables)
            self.faults[fault.__name__] += 1
        await self.play_until(plan.commands)

    async def play_until(self, commands):
        self._due = max(commands, self.tally["commands"] + LEAST_BETWEEN_FAULTS)
        await eventually(lambda: self.tally["commands"] >= self._due, seconds=3600)


@asynccontextmanager
async def played(folder, plan, report, enough):
    """A finished run, with its servers still up. It ends early at a wrong answer, or once `enough` is set."""
    release = built_release() if plan.upgrade else None
    with plan.database(folder) as database:
        async with three_servers(folder, database, Random(plan.seed), release) as cluster:
            async with cluster.servers[0].http() as http:
                games = islice(cycle(GAMES), plan.tables)
                tables = [await Table.open(cluster, http, game) for game in games]
            run = Run(cluster, tables)
            await run.play(run.strike(plan, report, enough))
            yield run
