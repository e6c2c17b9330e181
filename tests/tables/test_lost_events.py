"""A log that goes back under running servers, as after a restore."""

import pytest

from taleloom.engine.builtin.talk import Say
from taleloom.engine.play import play
from taleloom.engine.viewer import Role, Viewer
from taleloom.ids import now
from taleloom.store.append import append
from taleloom.store.database import Database
from taleloom.tables.cache import TAIL, TableCache
from taleloom.tables.records import append_of
from tests.api.vocabulary import gather, server_sent, through

pytestmark = pytest.mark.anyio

FOLLOW = "subscription($id: ID!) { table(id: $id) { seq } }"


async def go_back(sql, party, seq):
    async with sql.transaction():
        for name in ("events", "snapshots"):
            await sql.execute(f"DELETE FROM {name} WHERE table_id = $1 AND seq > $2", party.id, seq)
        await sql.execute("UPDATE tables SET seq = $2 WHERE id = $1", party.id, seq)


@pytest.fixture
async def party(http):
    party = await gather(http, players=2)
    party.kept = (await party.host.get(party.path))["seq"]
    await party.host.command(party.id, "transfer_host", {"seat": "s2"})
    return party


@pytest.mark.parametrize("regrown", [0, 1, 2, TAIL + 2])
async def test_a_server_drops_what_the_log_has_lost(party, second_http, sql, regrown):
    await go_back(sql, party, party.kept)
    there = through(second_http, party.host)
    for _ in range(regrown):
        await there.command(party.id, "say", {"text": "Instead"})
    table = await party.host.get(party.path)
    assert (table["seq"], table["you"]["is_host"]) == (party.kept + regrown, True)
    assert (await party.host.command(party.id, "close_table"))["seq"] == (await there.get(party.path))["seq"]


@pytest.mark.parametrize("regrown", [0, 1])
async def test_streams_end_and_tell_their_clients_to_read_again(party, second_http, sql, regrown):
    document = {"query": FOLLOW, "variables": {"id": party.id}}
    async with (
        server_sent(party.host, f"{party.path}/stream?after={party.kept}") as events,
        server_sent(party.host, "/graphql", "POST", json=document) as views,
    ):
        await anext(events), await anext(views)
        await go_back(sql, party, party.kept)
        for _ in range(regrown):
            await through(second_http, party.host).command(party.id, "say", {"text": "Instead"})
        assert (await anext(events))["data"]["code"] == "history_changed"
        assert (await anext(views))["data"]["errors"][0]["extensions"]["code"] == "history_changed"


async def test_nothing_is_appended_to_another_history_of_the_same_length(
    party, second_http, sql, database_url
):
    database = Database(database_url)
    stale = await TableCache(database, 1).at(party.id)
    await go_back(sql, party, party.kept)
    await through(second_http, party.host).command(party.id, "say", {"text": "Instead"})
    current = await TableCache(database, 1).at(party.id)
    assert current.table.seq == stale.table.seq
    for cached, won in ((stale, False), (current, True)):
        sender = Viewer(Role.PLAYER, "", "Ada", "s1")
        outcome = play(cached.rules, cached.table, sender, Say(text="Hail"), cached.roots, now())
        assert await append(database, append_of(cached.rules, outcome)) == won
    await database.close()
