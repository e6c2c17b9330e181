"""What can be checked of Citus without it. `make test-citus` does the rest."""

import pytest

from taleloom.cli.local_server import local_server
from taleloom.store import distribute, schema
from taleloom.store.migrate import migrate
from tests.api.vocabulary import gather
from tests.citus.nodes import run
from tests.ops.processes import complaint, taleloom

pytestmark = [pytest.mark.anyio, pytest.mark.not_on_citus("they are about a database without it")]


def test_only_the_loosened_constraints_would_span_nodes():
    spanning = set()
    for name, table in schema.metadata.tables.items():
        column = distribute.SHARDED.get(name)
        for key in table.foreign_key_constraints:
            parent = key.referred_table.name
            by_table = parent in distribute.SHARDED and column in key.column_keys
            if not (by_table or {name, parent} <= {*distribute.KEPT} or parent in distribute.COPIED):
                spanning.add(key.name)
        uniques = table.constraints - table.foreign_key_constraints
        spanning |= {each.name for each in uniques if column and column not in each.columns}
    assert spanning == {each.split()[-1] for each in distribute.LOOSEN if "DROP CONSTRAINT" in each}


async def test_it_is_refused_without_the_extension(empty_database_url):
    refused = taleloom("migrate", "--distribute", database_url=empty_database_url)
    assert "does not have the Citus extension" in complaint(refused)
    assert (await run(empty_database_url, "SELECT to_regclass('tables')"))[0][0] is None
    assert b"embedded database cannot be distributed" in taleloom("migrate", "--distribute").stderr


async def test_the_server_does_the_work_of_the_loosened_constraints(empty_database_url):
    url = empty_database_url
    await migrate(url)
    with local_server(database_url=url, rate_limits="off") as server:
        await run(url, *distribute.LOOSEN)
        async with server.http() as http:
            party = await gather(http, players=2)
            watcher, _ = await party.admit("Watcher", "spectator"), await party.key("read")
            for person in (*party.players, watcher):
                assert [each["id"] for each in (await person.get("/v1/tables"))["items"]] == [party.id]
            again = ("POST", "/v1/tables")
            body = {"json": {"game": "tavern", "name": "Once"}, "headers": {"Idempotency-Key": "once"}}
            (made,) = {(await watcher.request(*again, **body)).json()["id"] for _ in range(2)}
            await party.host.delete(party.path)
            await watcher.delete(f"/v1/tables/{made}")
    for name, table in schema.metadata.tables.items():
        if "table_id" in table.c:
            assert await run(url, f"SELECT * FROM {name}") == [], name
