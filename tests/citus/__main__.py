"""The fault run on Citus: a coordinator and two workers, and a third that is added during play."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from tests.citus import nodes
from tests.faults import faults
from tests.faults.command import command_for
from tests.faults.run import Plan
from tests.ops.processes import frozen

SHARDS_BY_NODE = "SELECT count(*) FROM citus_shards WHERE table_name = 'tables'::regclass GROUP BY nodename"
HOMES = """
SELECT groupid FROM unnest($1::text[]) WITH ORDINALITY AS asked(id, n), pg_dist_placement
WHERE shardid = get_shard_id_for_distribution_column('tables', id) ORDER BY n
"""


@dataclass
class Distributed:
    citus: nodes.Citus
    url: str

    @property
    def primary(self):
        return self.citus.nodes[0]


@contextmanager
def distributed(folder):
    with nodes.citus() as citus, ThreadPoolExecutor() as thread:
        yield Distributed(citus, thread.submit(asyncio.run, citus.new_database()).result())


async def _move(cluster, tables, statement):
    """How many of the tables in play went to another node."""
    ids, before = [table.id for table in tables], cluster.tally["commands"]
    homes = await cluster.sql(HOMES, ids)
    await cluster.sql(statement)
    moved = sum(old != new for old, new in zip(homes, await cluster.sql(HOMES, ids), strict=True))
    cluster.tally["tables moved in play"] += moved
    cluster.tally["commands while shards moved"] += cluster.tally["commands"] - before
    return moved


async def add_a_worker_and_rebalance(cluster, tables):
    citus = cluster.database.citus
    await citus.add_worker()
    await _move(cluster, tables, "SELECT rebalance_table_shards(rebalance_strategy => 'by_shard_count')")
    assert len(await cluster.sql(SHARDS_BY_NODE)) == len(citus.nodes) - 1


async def move_a_table_in_play(cluster, tables):
    """A rebalance may happen to move only shards where nobody plays."""
    shard = f"get_shard_id_for_distribution_column('tables', '{cluster.chance.choice(tables).id}')"
    move = f"""
        SELECT citus_move_shard_placement(shardid, here.nodeid, (
            SELECT max(nodeid) FROM pg_dist_node WHERE groupid NOT IN (0, here.groupid)))
        FROM pg_dist_placement JOIN pg_dist_node here USING (groupid) WHERE shardid = {shard}"""
    assert await _move(cluster, tables, move)


async def kill_a_worker(cluster, tables):
    worker = cluster.chance.choice(cluster.database.citus.nodes[1:])
    worker.crash()
    await asyncio.sleep(cluster.chance.uniform(0, 1.5))
    await asyncio.to_thread(worker.start)


async def freeze_a_worker(cluster, tables):
    with frozen(cluster.chance.choice(cluster.database.citus.nodes[1:]).pid):
        await asyncio.sleep(cluster.chance.uniform(2.5, 5))


KINDS = (
    *(add_a_worker_and_rebalance, move_a_table_in_play, kill_a_worker, freeze_a_worker),
    *(faults.kill_postgres, faults.freeze_postgres, faults.cut_listen),
    *(faults.kill_a_server, faults.freeze_a_server, faults.drain_a_server),
)
SHORT = Plan(commands=2000, faults=len(KINDS), tables=6, kinds=KINDS, database=distributed)
LONG = Plan(commands=20_000, faults=3 * len(KINDS), tables=20, kinds=KINDS, database=distributed)

command_for(SHORT, LONG)()
