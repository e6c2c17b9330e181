"""Three servers on a database of their own, and a caller who turns to another when one fails."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager

from taleloom.store.connections import connect
from tests.faults.wire import BROKEN, Connections
from tests.ops.processes import PATIENCE, Server, eventually, together

# Shorter than a freeze, so that a server wakes holding commands that were since sent elsewhere.
FIRST_TRY_SECONDS = 2
STRAYING = 0.2  # The share of requests that go to any server, and race those at the table's usual one.
MOST_PENDING = 64  # Commands that a server takes at once. Only a crowd sends it more.


class Cluster:
    def __init__(self, database, servers, chance):
        self.database = database
        self.servers = servers
        self.chance = chance
        self.connections = Connections()
        self.tally = Counter()
        self._usual_seconds = 0.0

    @property
    def outdated(self):
        """Whether an earlier release is serving."""
        return any(server.cwd for server in self.servers)

    async def any_port(self):
        return self.chance.choice(await eventually(lambda: [s.port for s in self.servers if s.port]))

    async def ask(self, token, method, path, body=None, key=None, server=None, usual=None):
        """The first answer that is not a 503: from `server`, or else from any, most often the `usual`."""
        headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
        # On a slow machine a fixed limit would have every request sent again, and make it slower still.
        seconds, loop = max(FIRST_TRY_SECONDS, 6 * self._usual_seconds), asyncio.get_running_loop()
        deadline = loop.time() + PATIENCE
        while loop.time() < deadline:
            port, start = server.port if server else await self.any_port(), loop.time()
            if usual and usual.port and self.chance.random() > STRAYING:
                port = usual.port
            usual = None
            try:
                async with asyncio.timeout(seconds):
                    status, answer = await self.connections.request(port, method, path, headers, body)
                if status != 503:
                    self._usual_seconds += (loop.time() - start - self._usual_seconds) / 100
                    return status, answer
                self.tally[f"answers of 503 {answer['code']}"] += 1
                # To a busy server, sooner than its Retry-After would only add to the load.
                await asyncio.sleep(self.chance.uniform(1, 2) if answer["code"] == "too_busy" else 0.25)
            except TimeoutError:
                self.tally["requests timed out"] += 1
                seconds *= 2
            except BROKEN:
                self.tally["requests cut off"] += 1
                await asyncio.sleep(0.01)
        raise AssertionError(f"No server answered {method} {path} in {PATIENCE} s")

    @asynccontextmanager
    async def session(self):
        connection = await connect(self.database.url, patient=True, name="harness")
        try:
            yield connection
        finally:
            await connection.close()

    async def sql(self, statement, *values):
        async with self.session() as connection:
            return [row[0] for row in await connection.fetch(statement, *values)]


@asynccontextmanager
async def three_servers(folder, database, chance, release=None):
    """`release` is the folder of an earlier one, for them to run until they are upgraded."""
    async with AsyncExitStack() as stack:
        settings = {"database_url": database.url, "log_level": "warning", "drain_seconds": 3}
        settings["max_pending_commands"] = MOST_PENDING
        # The first waits for a stalled reader, and the others drop them. The last has a tiny cache.
        servers = [
            Server(folder / "server-1.log", **settings),
            Server(folder / "server-2.log", **settings, send_seconds=1),
            Server(folder / "server-3.log", **settings, send_seconds=1, cached_tables=2),
        ]
        for server in servers:
            server.cwd = release
        cluster = Cluster(database, await together(stack, servers), chance)
        stack.callback(cluster.connections.close)
        yield cluster
