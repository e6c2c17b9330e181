"""What goes wrong. Each returns once it is over; finding the way back is left to the servers."""

import asyncio
import signal

from tests.faults.cluster import MOST_PENDING
from tests.ops.full_disk import FILL, MAKE_ROOM
from tests.ops.processes import eventually, frozen, ready, taleloom

FLOOD = 40  # Long lines: several times what a stalled reader's socket holds.
CROWD = 2 * MOST_PENDING

CUT = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'taleloom-listen'"


async def kill_a_server(cluster, tables):
    server = cluster.chance.choice(cluster.servers)
    assert await server.stop(signal.SIGKILL) == -signal.SIGKILL
    await server.start()


async def drain_a_server(cluster, tables):
    server = cluster.chance.choice(cluster.servers)
    assert await server.stop(signal.SIGTERM) == 0
    await server.start()


async def freeze_a_server(cluster, tables):
    with frozen(cluster.chance.choice(cluster.servers).process.pid):
        await asyncio.sleep(cluster.chance.uniform(2.5, 5))


async def kill_postgres(cluster, tables):
    cluster.database.primary.crash()
    await asyncio.sleep(cluster.chance.uniform(0, 1.5))
    await asyncio.to_thread(cluster.database.primary.start)


async def freeze_postgres(cluster, tables):
    with frozen(cluster.database.primary.pid):
        await asyncio.sleep(cluster.chance.uniform(2.5, 5))


async def fail_over(cluster, tables):
    await cluster.database.fail_over()


async def fill_the_disk(cluster, tables):
    """Every table must stay readable meanwhile."""
    async with cluster.session() as sql:
        await sql.execute(FILL)
        await eventually(lambda: _none_ready(cluster.servers))
        for table in tables:
            await table.read(0)
        await asyncio.sleep(cluster.chance.uniform(0.5, 1.5))
        await sql.execute(MAKE_ROOM)
    await eventually(lambda: ready(*cluster.servers))


async def _none_ready(servers):
    return not any([await ready(server) for server in servers])


async def overload_a_server(cluster, tables):
    """Each command of the crowd is sent to that server until it is taken."""
    server, busy = cluster.chance.choice(cluster.servers), "answers of 503 too_busy"
    before = cluster.tally[busy]

    async def crowd():
        await asyncio.gather(*(tables[n % len(tables)].say(server=server) for n in range(CROWD)))
        return cluster.tally[busy] > before

    await eventually(crowd)


async def upgrade(cluster, tables):
    """As docs/operating.md says: back up, stop every server, and start the new release, which migrates."""
    servers = cluster.servers
    backup = servers[0].log_file.with_name("before-the-upgrade.backup")
    finished = await asyncio.to_thread(taleloom, "backup", backup, database_url=cluster.database.url)
    assert finished.returncode == 0, finished.stderr
    assert await asyncio.gather(*(server.stop() for server in servers)) == [0] * len(servers)
    for table in tables:
        (table.history.upgraded,) = await cluster.sql(
            "SELECT max(seq) FROM events WHERE table_id = $1", table.id
        )
    for server in servers:
        server.cwd = None
    await asyncio.gather(*(server.start() for server in servers))


async def cut_listen(cluster, tables):
    await eventually(lambda: cluster.sql(CUT))


async def stall_readers(cluster, tables):
    """Play must go on at their table meanwhile."""
    table = cluster.chance.choice(tables)
    resumed = sum(reader.resumed for reader in table.readers)
    for reader in table.readers:
        reader.reading.clear()
    for _ in range(FLOOD // 4):
        await asyncio.gather(*(table.say("語" * 3900) for _ in range(4)))
    await asyncio.sleep(cluster.chance.uniform(1.5, 3))
    flooded = table.acknowledged
    for reader in table.readers:
        reader.reading.set()
    await eventually(lambda: all(reader.cursor >= flooded for reader in table.readers))
    cluster.tally["streams dropped for stalling"] += sum(reader.resumed for reader in table.readers) - resumed


# An upgrade is not among them, since it can come only once, and first.
FAULTS = (
    kill_a_server,
    kill_postgres,
    cut_listen,
    freeze_a_server,
    stall_readers,
    freeze_postgres,
    drain_a_server,
    fail_over,
    fill_the_disk,
    overload_a_server,
)
