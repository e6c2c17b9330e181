"""Two servers on three Patroni nodes, with synchronous replication. Play goes on throughout."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial
from random import Random

import pytest

from taleloom.engine.registry import GAMES
from taleloom.store.connections import connect
from tests.faults.cluster import Cluster
from tests.faults.players import Table
from tests.faults.run import Run
from tests.faults.standby import IN_MID_COMMIT
from tests.ops.patroni import three_nodes
from tests.ops.processes import Server, eventually, frozen, together

pytestmark = [pytest.mark.anyio, pytest.mark.deploy]


async def kill_in_mid_commit(patroni, primary, standby):
    """A frozen standby holds a commit that the primary has written, and has yet to acknowledge."""
    sql = await connect(patroni.url)
    receiver = await connect(
        f"{patroni.url.partition('@')[0]}@127.0.0.1:{standby.port}/postgres", patient=True
    )
    with frozen(await receiver.fetchval("SELECT pid FROM pg_stat_wal_receiver")):
        await eventually(lambda: sql.fetchval(IN_MID_COMMIT))
        primary.kill()
    sql.terminate()
    receiver.terminate()


async def switch_over(patroni, primary, standby):
    asked = {"leader": primary.name, "candidate": standby.name}
    assert (await patroni.ask(primary, "POST", "/switchover", json=asked)).is_success


async def test_no_acknowledged_command_is_lost_and_every_stream_resumes(tmp_path):
    async with AsyncExitStack() as stack:
        patroni = stack.enter_context(three_nodes())
        await patroni.settled()
        servers = await together(
            stack, [Server(tmp_path / f"{n}.log", database_url=patroni.url) for n in (1, 2)]
        )
        cluster = Cluster(patroni, servers, Random(0))
        stack.callback(cluster.connections.close)
        async with servers[0].http() as http:
            tables = [await Table.open(cluster, http, game) for game in GAMES]

        async def strike():
            for fault in (switch_over, kill_in_mid_commit):
                primary, standby = await patroni.settled()
                await run.play_until(0)
                striking = asyncio.create_task(fault(patroni, primary, standby))
                await eventually(partial(promoted, patroni, primary))
                began = time.monotonic()
                await asyncio.gather(*(table.say() for table in tables))
                print(f"{fault.__name__}: play resumed {time.monotonic() - began:.2f} s after the promotion")
                await striking
            primary.start()
            await patroni.settled()
            await run.play_until(0)

        run = Run(cluster, tables)
        await run.play(strike())
        assert await run.check() == []
        assert cluster.tally["answers of 503 database_unavailable"] > 0


async def promoted(patroni, former):
    return await patroni.answering("primary") not in (None, former)
