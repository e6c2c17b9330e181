"""What only a distributed database can show. The API's own tests run on one with `--citus`."""

import asyncio
import io
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count

import pytest
from alembic import command

from taleloom.cli.local_server import local_server
from taleloom.errors import OperatorError
from taleloom.ids import now
from taleloom.store import distribute, migrate, schema, tables
from taleloom.store.backup.dump import back_up
from taleloom.store.database import Database
from taleloom.tables.archive.saving import save
from tests.api.vocabulary import gather, refusal
from tests.backups.vocabulary import SAMPLE, connected, load_sample, succeeded
from tests.citus.nodes import run
from tests.conftest import _plain_database
from tests.ops.processes import complaint, taleloom
from tests.ops.test_samples import assert_whole
from tests.raw_client.rest import Client
from tests.store.vocabulary import until_someone_waits_for

pytestmark = [pytest.mark.anyio, pytest.mark.citus]

MOVE_A_SHARD = """
SELECT citus_move_shard_placement(shardid, here.nodeid, other.nodeid, 'block_writes')
FROM (SELECT * FROM pg_dist_placement JOIN pg_dist_shard USING (shardid)
    WHERE logicalrelid = 'tables'::regclass LIMIT 1) AS shard
    JOIN pg_dist_node here USING (groupid), pg_dist_node other
WHERE other.groupid NOT IN (0, here.groupid)
"""
_names = count()


@pytest.fixture
async def undistributed(citus):
    return await citus.new_database(f"own_{next(_names)}", distributed=False)


async def rows_in(url):
    found = {name: await run(url, f"SELECT t::text FROM {name} t") for name in schema.metadata.tables}
    return {name: {row[0] for row in rows} for name, rows in found.items() if name not in schema.FLEETING}


async def assert_plays_on(url):
    with local_server(database_url=url, rate_limits="off", send_webhooks="off") as server:
        async with server.http() as http:
            for table in await assert_whole(http, SAMPLE):
                listed = await Client(http, table["players"][0]).get("/v1/tables")
                assert [each["id"] for each in listed["items"]] == [table["id"]]


async def test_a_released_database_is_distributed_whole_and_only_once(undistributed):
    await load_sample(undistributed)
    await migrate.migrate(undistributed)
    before = await rows_in(undistributed)
    for _ in range(2):
        assert b"distributed" in succeeded("migrate", "--distribute", database_url=undistributed)
        assert await rows_in(undistributed) == before
    for name in (*distribute.SHARDED, *distribute.COPIED):  # No hidden copy is left on the coordinator.
        assert (await run(undistributed, f"SELECT pg_relation_size('{name}')"))[0][0] == 0
    await assert_plays_on(undistributed)


async def test_distributing_gives_way_to_a_transaction_that_it_would_deadlock_with(
    undistributed, monkeypatch
):
    await migrate.migrate(undistributed)
    async with connected(undistributed) as sql:
        async with sql.transaction():
            await sql.execute("SELECT FROM events")
            with monkeypatch.context() as patch:
                patch.setattr(distribute, "LOCK_TRIES", 1)
                with pytest.raises(OperatorError, match="too busy"):
                    await migrate.distribute(undistributed)
            distributing = asyncio.create_task(migrate.distribute(undistributed))
            await until_someone_waits_for(sql)
            for name in schema.metadata.tables:
                await sql.execute(f"SELECT FROM {name}")
        await distributing
        assert await sql.fetchval(distribute.IS_DISTRIBUTED)


async def test_a_worker_is_refused(citus, undistributed):
    worker = citus.url(re.search(r"own_\d+", undistributed)[0], citus.nodes[1])
    assert "Connect to the coordinator" in complaint(taleloom("migrate", "--distribute", database_url=worker))


async def test_a_later_migration_runs_and_its_new_table_is_placed(undistributed, monkeypatch):
    await migrate.distribute(undistributed)

    def upgrade(config, _):
        for statement in (
            "ALTER TABLE events ADD COLUMN mood text",
            "ALTER TABLE users ADD COLUMN mood text",
            "UPDATE members SET read_seq = 0",
            "CREATE INDEX ON tables (game)",
            """CREATE TABLE moods (table_id text COLLATE "C" PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
                user_id text COLLATE "C" REFERENCES users)""",
        ):
            config.attributes["connection"].exec_driver_sql(statement)

    known = migrate.revisions()
    monkeypatch.setattr(migrate, "revisions", lambda: ["next", *known])
    monkeypatch.setattr(command, "upgrade", upgrade)
    monkeypatch.setitem(distribute.SHARDED, "moods", "table_id")
    await migrate.migrate(undistributed)
    groups = "SELECT colocation_id FROM citus_tables WHERE table_name::text IN ('moods', 'tables')"
    first, second = await run(undistributed, groups)
    assert first == second


async def test_a_backup_is_one_instant_on_every_node_and_restores_anywhere(
    citus, undistributed, postgres_url, tmp_path
):
    source, loop = (
        await citus.new_database(f"own_{next(_names)}", distributed=False),
        asyncio.get_running_loop(),
    )
    await load_sample(source)
    await migrate.distribute(source)
    with local_server(database_url=source, rate_limits="off", send_webhooks="off") as server:
        async with server.http() as http:

            class Slow(io.BytesIO):
                def write(self, part):
                    if not self.tell():
                        asyncio.run_coroutine_threadsafe(gather(http), loop).result()
                    return super().write(part)

            async def crowd():
                while not backing_up.done():
                    await gather(http, players=2)

            backing_up = asyncio.create_task(asyncio.to_thread(back_up, source, out := Slow()))
            await asyncio.gather(backing_up, crowd(), crowd())
    (file := tmp_path / "citus.backup").write_bytes(out.getvalue())
    plain = await _plain_database(postgres_url, f"own_{next(_names)}")
    for target, flags in ((plain, ()), (undistributed, ("--distribute",))):
        succeeded("restore", file, database_url=target)
        succeeded("migrate", *flags, database_url=target)
        for whole in (
            "(SELECT sum(seq) FROM tables) = (SELECT count(*) FROM events)",
            "(SELECT count(*) FROM members) = (SELECT count(*) FROM user_tables)",
            f"(SELECT count(*) FROM tables) = {backing_up.result().tables}",
        ):
            assert (await run(target, f"SELECT {whole}"))[0][0], whole
        await assert_plays_on(target)


async def test_a_shard_that_moves_fails_a_backup_or_an_export(undistributed, monkeypatch):
    await load_sample(undistributed)
    await migrate.distribute(undistributed)

    class Interrupted(io.BytesIO):
        def write(self, part):
            if not self.tell():
                with ThreadPoolExecutor() as thread:
                    thread.submit(asyncio.run, run(undistributed, MOVE_A_SHARD)).result()
            return super().write(part)

    with pytest.raises(OperatorError, match="moved a shard"):
        await asyncio.to_thread(back_up, undistributed, Interrupted())
    with pytest.raises(OperatorError, match="moved a shard"):
        await save(undistributed, Interrupted())


async def test_a_claim_passes_over_a_locked_table(undistributed):
    await load_sample(undistributed)
    await migrate.distribute(undistributed)
    locked, *free = await run(undistributed, "UPDATE tables SET deadline = now() RETURNING id, game")
    database, games = Database(undistributed), {row["game"] for row in (locked, *free)}
    async with connected(undistributed) as sql, sql.transaction():
        await sql.execute("SELECT FROM tables WHERE id = $1 FOR UPDATE", locked["id"])
        claimed = await tables.claim_overdue(database, games, now(), now() + timedelta(1), 10)
    await database.close()
    assert {row.id for row in claimed} == {row["id"] for row in free} != set()


async def test_people_are_served_while_a_node_that_holds_none_of_their_tables_is_down(citus, undistributed):
    """So none of these asks every shard."""
    await migrate.distribute(undistributed)
    with local_server(database_url=undistributed, rate_limits="off") as server:
        async with server.http() as http:
            party = await gather(http, players=2)
            key, newcomer = await party.key("read"), await Client.sign_up(http, "Cy")
            invite = await party.host.post(f"{party.path}/invites", {"role": "spectator"})
            home = f"get_shard_id_for_distribution_column('tables', '{party.id}')"
            ((host,),) = await run(undistributed, f"SELECT nodename FROM citus_shards WHERE shardid = {home}")
            (other,) = (node for node in citus.nodes[1:] if str(citus.host(node)) != host)
            other.crash()
            try:
                await party.host.command(party.id, "say", {"text": "Still here"})
                assert (await key.get(party.path))["id"] == party.id
                for reader in (party.host, key):
                    assert [each["id"] for each in (await reader.get("/v1/tables"))["items"]] == [party.id]
                assert (await newcomer.get("/v1/tables"))["items"] == []
                for part in ("events", "transcript", "keys", "invites", "webhooks", "presence"):
                    assert await party.host.get(f"{party.path}/{part}")
                assert (await party.host.post("/v1/join", {"code": invite["code"]}))["id"] == party.id
                assert await refusal(party.host.post("/v1/join", {"code": "AAAA-AAAA"})) == (
                    404,
                    "no_such_invite",
                )
                assert await refusal(Client(http, "tlk_unknown").get(party.path)) == (401, "unknown_token")
            finally:
                other.start()


async def test_changes_to_accounts_do_not_deadlock(http):
    """Citus locks the whole of a copied table, so any two accounts could."""

    async def live(leaves):
        party = await gather(http, players=2)
        host, guest = party.players
        await party.key("read")
        token = await guest.post("/v1/me/tokens", {"name": "Phone"})
        await guest.post("/v1/me/recovery-code")
        await guest.delete(f"/v1/me/tokens/{token['id']}")
        await host.delete("/v1/me" if leaves else party.path)

    await asyncio.gather(*(live(number % 2) for number in range(16)))
