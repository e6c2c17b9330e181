"""What a command, a view and a stream ask of the database, with each of the two sets of functions.

No Citus is needed. The sharded tables are hash partitions here, and PostgreSQL locks only the partitions that
a statement may touch. So one that does not name its table locks them all.
"""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import insert, text, update

from taleloom.accounts.auth import Authenticator
from taleloom.engine.builtin.lifecycle import OpenTable
from taleloom.engine.builtin.seating import Join
from taleloom.engine.builtin.talk import Say
from taleloom.engine.play import play
from taleloom.engine.registry import GAMES
from taleloom.engine.viewer import Role, Viewer
from taleloom.ids import now
from taleloom.kit.chance import Roots
from taleloom.refusals import Banned, Unauthorized
from taleloom.store import functions, log, schema, tables
from taleloom.store.append import append, append_batch, lock
from taleloom.store.database import Database, execute, long_transaction
from taleloom.store.distribute import SHARDED
from taleloom.store.migrate import migrate
from taleloom.store.nodes import Nodes
from taleloom.store.pubsub import Publisher
from taleloom.tables.cache import CachedTable, TableCache
from taleloom.tables.committer import Committer, PendingCommand, Retry
from taleloom.tables.records import append_of
from tests.ops.processes import eventually

pytestmark = [pytest.mark.anyio, pytest.mark.not_on_citus("it stands in for Citus")]

RULES, ROOTS, SHARDS = GAMES["tarot_holdem"], Roots(bytes(32), bytes(32)), 4
ADA, BO = Viewer(Role.PLAYER, "ada", "Ada", "s1"), Viewer(Role.PLAYER, "bo", "Bo")

TOUCHED = text("""
SELECT relname FROM pg_locks JOIN pg_class c ON c.oid = relation
WHERE pid = pg_backend_pid() AND relispartition AND relkind = 'r'
""")


class ManyShards(AssertionError):
    pass


class OneShard:
    """A database that fails any statement or transaction which reaches beyond one shard."""

    def __init__(self, database):
        self._database = database
        self.reserved = self
        self.touched = set()

    def share(self):
        return self

    async def __call__(self, statement, /, **values):
        async with self.transaction() as sql:
            return await sql(statement, **values)

    @asynccontextmanager
    async def transaction(self):
        async with self._database.transaction() as sql:
            await sql(text("SET LOCAL plan_cache_mode = force_custom_plan"))
            yield sql
            partitions = [row.relname.rpartition("_") for row in await sql(TOUCHED)]
        if len({shard for _, _, shard in partitions}) > 1:
            raise ManyShards(sorted(map("".join, partitions)))
        self.touched |= {name for name, _, _ in partitions}


async def partition(sql):
    await sql(text("CREATE SCHEMA AUTHORIZATION current_user"))  # It comes first in the search path.
    for name, column in SHARDED.items():
        key = ", ".join(schema.metadata.tables[name].primary_key.columns.keys())
        like = f"LIKE public.{name} INCLUDING DEFAULTS, PRIMARY KEY ({key})"
        await sql(text(f"CREATE TABLE {name} ({like}) PARTITION BY HASH ({column})"))
        for shard in range(SHARDS):
            values = f"FOR VALUES WITH (MODULUS {SHARDS}, REMAINDER {shard})"
            await sql(text(f"CREATE TABLE {name}_{shard} PARTITION OF {name} {values}"))


@asynccontextmanager
async def database_with(url, distributed, partitioned=False):
    await migrate(url)
    async with long_transaction(url) as connection:
        await connection.exec_driver_sql("SET LOCAL check_function_bodies = off")  # One names Citus's own.
        await connection.run_sync(functions.install, distributed)
        sql = partial(execute, connection)
        for user in ("ada", "bo"):
            await sql(insert(schema.users).values(id=user, name=user.title()))
            await sql(
                insert(schema.tokens).values(user_id=user, id=f"{user}1", name="", digest=user.encode())
            )
        if partitioned:
            await partition(sql)
    database = Database(url)
    try:
        yield database
    finally:
        await database.close()


@pytest.fixture(params=[False, True], ids=["plain", "distributed"])
async def database(request, empty_database_url):
    async with database_with(empty_database_url, request.param) as database:
        yield database


def decided(cached, command, sender=ADA, **changes):
    return replace(append_of(RULES, play(RULES, cached.table, sender, command, ROOTS, now())), **changes)


async def opened(database, table_id):
    roots = {"public_root": ROOTS.public, "secret_root": ROOTS.secret}
    opening = OpenTable(name="Test", options=RULES.options().model_dump(mode="json"))
    async with database.transaction() as sql:
        await tables.add(sql, id=table_id, game=RULES.id, name="Test", created_by="ada", **roots)
        assert await append(
            sql, decided(CachedTable(table_id, RULES, ROOTS), opening, replace(ADA, seat=None))
        )
    return await TableCache(database, 1).at(table_id)


def beside_the_log(item, number):
    entry = {"pile": "facts", "number": number, "seq": item.seq, "fields": {"text": '"Hail", \\ {you}'}}
    retry = {"caller": "ada", "key": f"key {number}", "fingerprint": "print"}
    return replace(
        item,
        entries=json.dumps([entry]),
        retry=retry,
        snapshot={"format": "test", "state": f"state {number}"},
    )


async def test_a_command_a_view_and_a_stream_touch_one_shard(empty_database_url):
    async with database_with(empty_database_url, distributed=True, partitioned=True) as database:
        await opened(database, "one")
        sql = OneShard(database)
        auth = await Authenticator(sql, Nodes(sql)).authenticate(b"ada", "one")
        cached, behind = await TableCache(sql, 1).at("one", auth.head), await TableCache(sql, 1).at("one")
        committer, hail = Committer(sql, Nodes(sql), Publisher(sql), None), Say(text="Hail")
        keyed = PendingCommand(hail, ADA, Retry.of("ada", "key", hail, None))
        assert (await committer.submit(cached, keyed)).seq == (await committer.submit(cached, keyed)).seq
        await committer.submit(behind, PendingCommand(hail, ADA))  # It loses, and reads on.
        await committer.submit(cached, PendingCommand(Join(), BO))  # With the table locked.
        assert await append_batch(sql, [beside_the_log(decided(cached, hail, undone_from=1), 1)]) == [True]
        assert await log.read_entries(sql, "one", "facts", 0, 1)
        assert await log.read_chosen(sql, "one", [2, 1], 10_000)
        assert await log.find_events(sql, "one", 0, 9, ["table_created"], 5, backward=False)
        assert await log.time_of(sql, "one", 1)
        assert await tables.home_of_user(sql, "ada", "", 10)
        assert await tables.home_of_key(sql, "one", "")
        assert sql.touched == {"tables", "events", "members", "retries", "entries", "snapshots"}

        with pytest.raises(ManyShards):
            await sql(text("SELECT FROM tables t, events e WHERE t.id = 'one' AND e.seq = t.seq"))


async def test_the_check_sees_into_functions(empty_database_url):
    async with database_with(empty_database_url, distributed=False, partitioned=True) as database:
        sql = OneShard(database)
        with pytest.raises(ManyShards):
            await Authenticator(sql, Nodes(sql)).authenticate(b"ada", "one")


async def test_a_lookup_says_whose_a_token_is_and_where_they_stand(database):
    cached, authenticate = (
        await opened(database, "one"),
        Authenticator(database, Nodes(database)).authenticate,
    )
    key = {"table_id": "one", "id": "key1", "name": "Bot", "scopes": ["read"], "created_by": "bo"}
    await database(insert(schema.keys).values(**key, digest=b"key"))
    for digest, table_id, who, role, head in [
        (b"ada", "one", ("ada", "Ada", "ada1", None, set()), Role.PLAYER, cached.head),
        (b"bo", "one", ("bo", "Bo", "bo1", None, set()), None, cached.head),
        (b"ada", None, ("ada", "Ada", "ada1", None, set()), None, (0, None)),
        (b"key", "one", ("key1", "Bot", "key1", "one", {"read"}), Role.INTEGRATION, cached.head),
        (b"key", "none", ("key1", "Bot", "key1", "one", {"read"}), None, (0, None)),
    ]:
        assert await authenticate(digest, table_id) == (who, role, head)
    await database(update(schema.users).filter_by(id="bo").values(banned_at=now()))
    for digest, refusal in [(b"bo", Banned), (b"key", Banned), (b"nobody", Unauthorized)]:
        with pytest.raises(refusal):
            await authenticate(digest, "one")


async def test_each_command_of_a_batch_is_written_whole_or_not_at_all(database):
    names = ["won", "behind", "other history", "key used", "locked"]
    at, hail = {name: await opened(database, name) for name in names}, Say(text="Hail")
    assert await append(database, beside_the_log(decided(at["key used"], hail), 1))
    at["key used"] = await TableCache(database, 1).at("key used")
    assert await append(database, decided(at["behind"], hail))
    before = await tables.heads(database, names)
    batch = [beside_the_log(decided(at[name], hail, name="New"), 1) for name in [*names, "won"]]
    batch[2].base_at = now()
    async with database.transaction() as sql:
        await lock(sql, "locked")
        assert await append_batch(database.reserved, batch) == [True, False, False, False, False, False]

    won = await TableCache(database, 1).at("won")
    assert await tables.heads(database, names) == before | {"won": (batch[0].seq, won.head.at)}
    assert (await tables.find(database, "won")).name == "New"
    assert await log.read_entries(database, "won", "facts", 0, 1) == [
        json.loads(batch[0].entries)[0]["fields"]
    ]
    assert await log.latest_snapshot(database, "won", "test", 99) == "state 1"
    for name in ("behind", "other history", "locked"):
        assert await log.time_of(database, name, before[name].seq + 1) is None
        assert await log.latest_snapshot(database, name, "test", 99) is None

    assert await append(database, beside_the_log(decided(won, hail, undone_from=won.table.seq), 2))
    assert await log.read_entries(database, "won", "facts", 0, 1) == []
    assert await log.read_entries(database, "won", "facts", 1, 2)


async def test_a_deleted_table_leaves_no_log_though_an_append_was_under_way(database):
    cached = await opened(database, "one")
    waiting = text(
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    )
    async with database.transaction() as sql:
        await sql(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        assert await append(sql, decided(cached, Say(text="Hail")))
        deleting = asyncio.create_task(database(text("DELETE FROM tables WHERE id = 'one'")))
        await eventually(lambda: database(waiting))
    await deleting
    assert not await database(text("SELECT seq FROM events"))
