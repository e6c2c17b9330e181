"""Where Citus runs a command's statements, and play while the database changes under a server."""

import asyncio
import re
from functools import partial

import pytest

from taleloom.cli.local_server import local_server
from taleloom.engine.builtin.talk import Say
from taleloom.store import log, migrate, tables
from taleloom.store.append import append_batch
from taleloom.store.database import execute
from taleloom.store.nodes import BatcherByNode, Nodes
from taleloom.store.token_lookup import look_up_tokens
from tests.api.vocabulary import gather
from tests.backups.vocabulary import connected
from tests.citus.nodes import run
from tests.citus.test_distributed import MOVE_A_SHARD
from tests.ops.processes import eventually
from tests.store.test_hot_statements import beside_the_log, database_with, decided, opened

pytestmark = [pytest.mark.anyio, pytest.mark.citus]


async def test_each_call_goes_to_one_shard_and_each_batch_to_one_node(citus):
    url = await citus.new_database("routed")
    async with database_with(url, distributed=True) as database:
        at = [await opened(database, f"table {number}") for number in range(8)]
        nodes, batches = Nodes(database.reserved), []
        await nodes.refresh()

        async def write(batch):
            batches.append({await nodes.of(item.table_id) for item in batch})
            return await append_batch(database.reserved, batch)

        by_node = BatcherByNode(nodes, write)
        assert all(
            await asyncio.gather(*(by_node(each.id, decided(each, Say(text="Hail"))) for each in at[1:]))
        )
        assert sorted(map(sorted, batches)) == [[1], [2]]

        async with database.engine.connect() as connection:
            driver, sent, one = (await connection.get_raw_connection()).driver_connection, [], at[0].id
            driver.add_log_listener(lambda _, notice: sent.append(notice.message))
            await driver.execute("SET citus.log_remote_commands = on")
            sql = partial(execute, connection)
            assert await look_up_tokens(sql, [(b"ada", None)])
            assert await look_up_tokens(sql, [(b"ada", one)])
            assert await append_batch(sql, [beside_the_log(decided(at[0], Say(text="Hail")), 1)]) == [True]
            assert await tables.find(sql, one)
            assert await log.head_of(sql, one)
            assert await log.read_events(sql, one, 0, 3, 10_000)
            assert await log.find_retry(sql, one, "ada", "key 1")
    remote = [message for message in sent if message.startswith("issuing")]
    assert [re.findall(r"public\.([a-z_]+)\(", call) for call in remote[:2]] == [
        ["look_up_tokens"],
        ["append_commands"],
    ]
    assert len(remote) == 6


async def test_no_node_grows_with_the_statements_that_it_runs(citus):
    url = await citus.new_database("steady")
    async with database_with(url, distributed=True) as database:
        await opened(database, "one")
    memory = "SELECT sum(total_bytes) FROM pg_backend_memory_contexts"
    for node in citus.nodes:
        async with connected(citus.url("steady", node)) as sql:
            sizes = []
            for batch in range(2):
                for number in range(200):
                    await sql.fetch("SELECT look_up_tokens('one', $1, '{one}')", [b"ada"])
                    if node is citus.nodes[0]:
                        added = "INSERT INTO user_tables (user_id, table_id) VALUES ('ada', $1)"
                        await sql.execute(added, f"{batch} {number}")
                sizes.append(await sql.fetchval(memory))
            assert sizes[1] - sizes[0] < 500_000


async def test_play_goes_on_while_the_database_is_distributed_and_a_shard_moves(citus):
    url, said, stop = await citus.new_database("changing", distributed=False), {}, False

    async def talk(party):
        while not stop:
            key = {"Idempotency-Key": f"key-{said[party.id]}"}
            answer = await party.host.request(
                "POST", f"{party.path}/commands/say", json={"text": "Hail"}, headers=key
            )
            assert answer.status_code in (200, 503), answer.text
            said[party.id] += answer.status_code == 200
            await asyncio.sleep(0.05)

    async def each_says_more():
        before = dict(said)
        await eventually(
            lambda: any(map(asyncio.Task.done, talkers)) or all(said[id] > before[id] + 2 for id in said), 120
        )

    with local_server(database_url=url, rate_limits="off") as server:
        async with server.http() as http:
            parties = [await gather(http, 1) for _ in range(6)]
            said = {party.id: 0 for party in parties}
            began = {party.id: (await party.host.get(party.path))["seq"] for party in parties}
            talkers = [asyncio.create_task(talk(party)) for party in parties]
            await each_says_more()
            await migrate.distribute(url)
            await each_says_more()
            await run(url, MOVE_A_SHARD)
            await each_says_more()
            stop = True
            await asyncio.gather(*talkers)
            for party in parties:
                assert (await party.host.get(party.path))["seq"] == began[party.id] + said[party.id]
