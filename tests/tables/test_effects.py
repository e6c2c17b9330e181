"""What a command takes away is committed with its events, or not at all."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from tests.api.vocabulary import gather, refusal, through
from tests.store.vocabulary import until_someone_waits_for

pytestmark = pytest.mark.anyio


@asynccontextmanager
async def failing(sql, when, table_id):
    """The database fails this table's writes of one kind, as a crash at that point would."""
    row = "OLD" if when.startswith("DELETE") else "NEW"
    await sql.execute(f"""
        CREATE FUNCTION crash() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'crash'; END $$;
        CREATE TRIGGER crash BEFORE {when} FOR EACH ROW WHEN ({row}.table_id = '{table_id}')
        EXECUTE FUNCTION crash()""")
    try:
        yield
    finally:
        await sql.execute("DROP FUNCTION crash CASCADE")


@pytest.mark.not_on_citus("it makes the fault with a trigger")
@pytest.mark.parametrize("when", ["DELETE ON keys", "INSERT ON events"])
async def test_a_removal_and_its_revocations_stand_or_fall_together(http, sql, when):
    party = await gather(http, 2)
    ada, bo = party.players
    key = await party.key("read", "play")
    await key.command(party.id, "seat_guest", {"name": "Gil"})
    await ada.command(party.id, "transfer_host", {"seat": "s2"})

    async def present():
        return [seat["name"] for seat in (await bo.get(party.path))["seats"] if seat["present"]]

    async with failing(sql, when, party.id):
        assert (await refusal(bo.command(party.id, "remove_seat", {"seat": "s1"})))[0] == 500
    assert await present() == ["Ada", "Bo", "Gil"]
    assert (await key.get(party.path))["seq"] == (await ada.get(party.path))["seq"]

    await bo.command(party.id, "remove_seat", {"seat": "s1"})
    assert await present() == ["Bo"]
    assert (await refusal(key.get(party.path)))[0] == 401


async def test_a_spectator_can_retry_leaving(http, second_http):
    party = await gather(http, 2)
    spectator = await party.admit("Sam", "spectator")

    def leave(client, key):
        return client.command(party.id, "leave", headers={"Idempotency-Key": key})

    first = await leave(spectator, "once")
    assert await leave(through(second_http, spectator), "once") == first
    assert await refusal(leave(spectator, "again")) == (404, "no_such_table")

    await party.host.invite(party.id, spectator, "spectator")
    assert await leave(spectator, "once") == first
    assert (await spectator.get(party.path))["you"]["role"] == "spectator"


async def test_a_key_that_is_revoked_while_it_seats_a_guest_seats_nobody(http, sql):
    party = await gather(http, 1)
    key = await party.key("play")
    async with sql.transaction():  # As a revocation does.
        await sql.execute("SELECT FROM tables WHERE id = $1 FOR UPDATE", party.id)
        await sql.execute("DELETE FROM keys WHERE table_id = $1", party.id)
        seating = asyncio.create_task(refusal(key.command(party.id, "seat_guest", {"name": "Gil"})))
        await until_someone_waits_for(sql)
    assert await seating == (401, "unknown_token")
    assert len((await party.host.get(party.path))["seats"]) == 1
