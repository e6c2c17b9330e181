"""The processes under test, and the CPU that they use."""

import asyncio
import gc
import resource
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

import psutil
import uvloop

from taleloom.cli.local_server import local_server
from taleloom.settings import Settings
from taleloom.store.database import Database
from taleloom.store.embedded import EmbeddedPostgres
from taleloom.store.migrate import migrate

# Requests are counted and timed as ever, against limits that they cannot reach even on a busy machine.
UNREACHED = {"sign_in_seconds": 120} | dict.fromkeys(
    (name for name in Settings.model_fields if name.endswith(("_per_minute", "_per_hour"))), 10**12
)


@dataclass(frozen=True)
class Spent:
    """Seconds for each operation: on the clock, and of the server's and PostgreSQL's CPU."""

    wall: float
    server: float
    postgres: float


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process
    postgres: psutil.Process | None = None

    async def spend(self, work: Awaitable[int]) -> Spent:
        """`work` returns how many operations it did."""
        before = self._clocks()
        count = await work
        return Spent(*((end - start) / count for start, end in zip(before, self._clocks(), strict=True)))

    @property
    def memory(self) -> int:
        return self.process.memory_info().rss

    def _clocks(self) -> tuple[float, float, float]:
        backends = [self.postgres, *self.postgres.children()] if self.postgres else []
        return time.perf_counter(), _cpu(self.process), sum(map(_cpu, backends))


def _own_cpu(process: psutil.Process) -> float:
    if sys.platform != "linux":
        return sum(process.cpu_times()[:2])
    # Linux has a clock for each process, which counts nanoseconds. The usual figure moves in steps of 10 ms.
    return time.clock_gettime(~process.pid << 3 | 2)


def _cpu(process: psutil.Process) -> float:
    with suppress(psutil.NoSuchProcess, OSError):
        ended = sum(process.cpu_times()[2:4])  # That of children who have ended.
        return _own_cpu(process) + ended
    return 0


@asynccontextmanager
async def postgres() -> AsyncIterator[tuple[psutil.Process, Database]]:
    """A migrated PostgreSQL, with fsync on."""
    with TemporaryDirectory() as folder, EmbeddedPostgres(Path(folder)) as running:
        await migrate(running.url)
        database = Database(running.url)
        try:
            yield psutil.Process(running.pid), database
        finally:
            await database.close()


@contextmanager
def serving(database: Database, **settings: object) -> Iterator[Server]:
    with local_server(database_url=database.url, **settings) as running:
        yield Server(running.url, psutil.Process(running.process.pid))


@asynccontextmanager
async def taleloom(**settings: object) -> AsyncIterator[tuple[Server, Database]]:
    """One server process, on a PostgreSQL of its own."""
    async with postgres() as (process, database):
        with serving(database, **UNREACHED | settings) as server:
            yield replace(server, postgres=process), database


@contextmanager
def peer(*command: str) -> Iterator[Server]:
    """A program that prints its port, or a line that ends with its address, once it is listening."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            port = int(process.stdout.readline().rpartition(":")[2])
            yield Server(f"http://127.0.0.1:{port}", psutil.Process(process.pid))
        finally:
            process.kill()


def run(main: Callable[[], Coroutine[Any, Any, bool]]) -> NoReturn:
    """Exit 1 unless `main` says that every target was met."""
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65536) if hard > 0 else 65536, hard))
    gc.disable()  # A pause here would be counted as the server's delay.
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        raise SystemExit(0 if runner.run(main()) else 1)
