"""A connection that PostgreSQL ended while it lay in the pool fails no request."""

import asyncio
from contextlib import AsyncExitStack, suppress
from urllib.parse import parse_qsl, urlsplit

import pytest
from sqlalchemy import text

from taleloom.refusals import Unavailable
from taleloom.store import held
from taleloom.store.connections import connect
from taleloom.store.database import Database
from taleloom.store.held import Prepared
from tests.ops.processes import eventually

pytestmark = pytest.mark.anyio

WRITE = text("INSERT INTO marks SELECT pg_backend_pid() FROM pg_sleep(0.05) RETURNING pid")


class Relay:
    """A backend sends its reason for ending, and its socket closes later. This can hold that gap open."""

    def __init__(self, url):
        parts = urlsplit(url)
        self._socket = "{host}/.s.PGSQL.{port}".format_map(dict(parse_qsl(parts.query)))
        self.url = f"postgresql://{parts.username}@127.0.0.1:{{port}}{parts.path}?sslmode=disable"
        self.holds_closings = self.loses_answers = False
        self.ended = 0
        self.carrying = set()

    async def carry(self, from_client, to_client):
        self.carrying.add(asyncio.current_task())
        from_server, to_server = await asyncio.open_unix_connection(self._socket)

        async def answer():
            with suppress(OSError):
                while (data := await from_server.read(65536)) and not self.loses_answers:
                    to_client.write(data)
            self.loses_answers = False
            self.ended += 1
            if not self.holds_closings:
                to_client.close()

        answering = asyncio.create_task(answer())
        with suppress(OSError):
            while (data := await from_client.read(65536)) and not answering.done():
                to_server.write(data)
        to_server.close()
        to_client.close()
        await answering


@pytest.fixture
async def relayed(empty_database_url):
    relay = Relay(empty_database_url)
    async with AsyncExitStack() as stack:
        sql = await connect(empty_database_url)
        stack.push_async_callback(sql.close)
        await sql.execute("CREATE TABLE marks (pid int)")
        listener = await stack.enter_async_context(await asyncio.start_server(relay.carry, "127.0.0.1", 0))
        database = Database(relay.url.format(port=listener.sockets[0].getsockname()[1]))
        try:
            yield relay, database, sql
        finally:
            await database.close()
            await asyncio.gather(*relay.carrying)


async def alone(database):
    return (await database(WRITE))[0].pid


async def in_a_transaction(database):
    async with database.transaction() as sql:
        return (await sql(WRITE))[0].pid


async def on_a_held_one(database):
    return (await database.reserved(Prepared(WRITE.text)))[0].pid


async def for_each_row(database):
    return (await database(Prepared(WRITE.text).for_each([{}])))[0].pid


@pytest.mark.parametrize("write", [alone, in_a_transaction, on_a_held_one, for_each_row])
@pytest.mark.parametrize("closed", [True, False], ids=["closed", "about to close"])
async def test_the_statement_runs_once_on_another(relayed, closed, write):
    relay, database, sql = relayed
    relay.holds_closings = not closed
    pids = set(await asyncio.gather(*(write(database) for _ in range(3))))
    await sql.execute("SELECT pg_terminate_backend(pid) FROM unnest($1::int[]) AS pid", pids)
    await eventually(lambda: relay.ended == len(pids))
    await sql.execute("SELECT pg_sleep(0.05)")  # Turns of the loop, in which the pool hears what was relayed.

    assert not pids & set(await asyncio.gather(*(write(database) for _ in range(3))))
    assert await sql.fetchval("SELECT count(*) FROM marks") == 6


@pytest.mark.parametrize("write", [alone, on_a_held_one, for_each_row])
async def test_a_statement_whose_answer_was_lost_is_not_sent_again(relayed, write):
    relay, database, sql = relayed
    await write(database)
    relay.loses_answers = True
    with pytest.raises(Unavailable):
        await write(database)
    assert await sql.fetchval("SELECT count(*) FROM marks") == 2


async def test_a_held_connection_that_does_not_answer_is_given_up(relayed, monkeypatch):
    _, database, sql = relayed
    monkeypatch.setattr(held, "STATEMENT_SECONDS", 1)
    first = await on_a_held_one(database)
    async with sql.transaction():
        await sql.execute("LOCK marks")
        with pytest.raises(Unavailable):
            await on_a_held_one(database)
    assert await on_a_held_one(database) != first


async def test_callers_who_give_up_lose_no_held_connection(relayed):
    _, database, _ = relayed
    for _ in range(3):
        pids = await asyncio.gather(*(on_a_held_one(database) for _ in range(8)))
        assert len(set(pids)) == 4
        callers = [asyncio.create_task(on_a_held_one(database)) for _ in range(8)]
        await asyncio.sleep(0)
        for caller in callers:
            caller.cancel()
        await asyncio.wait(callers)
