"""Running out of disk, of file descriptors or of database connections is seen, and named."""

import asyncio
import resource
from contextlib import AsyncExitStack

import asyncpg
import psutil
import pytest
from sqlalchemy import text

from taleloom.refusals import Unavailable
from taleloom.store import database as pool
from taleloom.store.connections import cause_of, connect
from taleloom.store.health_check import _TRY_THE_DISK, HealthCheck
from taleloom.store.held import Prepared
from tests.api.vocabulary import gather
from tests.ops.full_disk import FILL, MAKE_ROOM
from tests.ops.processes import eventually, ready

pytestmark = pytest.mark.anyio


def logged(server, words):
    return any(words in line["message"] for line in server.log())


async def test_a_full_disk_fails_readiness_until_there_is_room(serve, empty_database_url):
    async with serve(database_url=empty_database_url) as server, server.http() as http:
        party, sql = await gather(http, 1), await connect(empty_database_url)
        await sql.execute(FILL)
        answer = await party.host.request("POST", f"{party.path}/commands/say", json={"text": "Room?"})
        assert (answer.status_code, "no room left on its disk" in answer.json()["detail"]) == (503, True)
        await asyncio.sleep(1)  # Two health checks.
        assert not await ready(server)
        assert (await server.metrics())["taleloom_database_up"] == 0
        assert (await server.metrics())["taleloom_database_disk_full"] == 1
        assert logged(server, "disk_full")
        assert await party.host.get(party.path)

        await sql.execute(MAKE_ROOM)
        await sql.close()
        await eventually(lambda: ready(server))
        assert await party.host.command(party.id, "say", {"text": "Room."})


@pytest.mark.parametrize("most_in_files", ["-1", "0"])
async def test_trying_the_disk_writes_a_file_and_no_log(empty_database_url, most_in_files):
    sql, check = await connect(empty_database_url), HealthCheck(empty_database_url, list)
    await sql.execute(f"SET temp_file_limit = {most_in_files}")
    with pytest.raises(asyncpg.ConfigurationLimitExceededError):
        async with sql.transaction(readonly=True):
            await sql.execute(f"SET LOCAL temp_file_limit = '1000kB'; {_TRY_THE_DISK}")
    check.full = True
    await check._ask(sql)
    await sql.close()
    assert not check.full


async def test_a_session_that_finds_no_room_to_start_names_the_disk(database_url, monkeypatch):
    """The error is as PostgreSQL 15 gave it on a disk that was really full."""

    async def refuse(*_, **__):
        raise asyncpg.InternalServerError("could not write init file")

    monkeypatch.setattr(asyncpg, "connect", refuse)
    serving, checking = pool.Database(database_url), HealthCheck(database_url, list)
    with pytest.raises(Unavailable, match="no room left on its disk") as refused:
        await serving(text("SELECT 1"))
    await serving.close()
    await checking.step()
    assert checking.full
    assert cause_of(refused.value).endswith("its disk is probably full")


async def test_connections_are_closed_or_refused_before_the_files_run_out(serve, database_url):
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(
            serve(
                database_url=database_url,
                max_streams_per_caller_per_table=99,
                max_idle_connections_per_address=5,
            )
        )

        async def dial(sent=b"", address="127.0.0.1"):
            reader, writer = await asyncio.open_connection("127.0.0.1", server.port, local_addr=(address, 0))
            stack.callback(writer.close)
            writer.write(sent)
            return reader

        async def spare(at_most):
            return (await server.metrics())["taleloom_spare_connections"] <= at_most

        neighbour = await dial(address="127.0.0.2")
        idle = [await dial(sent) for sent in (b"", b"GET /he") * 10]
        await eventually(lambda: sum(not reader.at_eof() for reader in idle) == 5, 30)
        assert not neighbour.at_eof()

        party = await gather(await stack.enter_async_context(server.http()), 1)
        psutil.Process(server.process.pid).rlimit(resource.RLIMIT_NOFILE, (160, 160))
        await eventually(lambda: spare(80))
        follow = f"GET {party.path}/stream HTTP/1.1\r\nAuthorization: Bearer {party.host.token}\r\n\r\n"
        for _ in range(81):
            if b" 503 " in await (reader := await dial(follow.encode())).readline():
                break
        assert b'"server_full"' in await reader.read()
        assert logged(server, "ulimit -n")


async def test_a_busy_pool_is_no_outage_and_keeps_connections_for_commands(database_url, monkeypatch):
    monkeypatch.setattr(pool, "POOL_WAIT_SECONDS", 0.2)
    database, one = pool.Database(database_url, 4), text("SELECT 1")
    async with database.transaction(), database.transaction():
        with pytest.raises(Unavailable) as refused:
            await database(one)
        assert refused.value.code == "too_busy"
        assert (await database.reserved(Prepared("SELECT 1")))[0][0] == 1
    await database.close()
