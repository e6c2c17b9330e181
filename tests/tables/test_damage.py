"""A table with an event that cannot be read is set aside, and spoils nothing else."""

from datetime import timedelta

import pytest

from taleloom.ids import now
from taleloom.tables.records import SNAPSHOT_EVERY
from taleloom.tables.timers import PER_CLAIM
from tests.api.vocabulary import gather, refusal, server_sent, through
from tests.ops.processes import eventually
from tests.raw_client.subscriptions import subscribe

pytestmark = pytest.mark.anyio

UNREADABLE = (409, "table_unreadable")
DAMAGE = {
    "wrong fields": "UPDATE events SET data = '{\"x\": 1}' WHERE table_id = $1 AND seq = 4",
    "no such seat": """UPDATE events SET type = 'seat_left', data = '{"seat": "s9", "removed": false}'
        WHERE table_id = $1 AND seq = 3""",
    "missing": "DELETE FROM events WHERE table_id = $1 AND seq = 2",
}


@pytest.fixture(params=DAMAGE.values(), ids=DAMAGE)
async def damaged(request, http, second_http, sql):
    """At the server that has never loaded it."""
    party = await gather(http, 3)
    await sql.execute(request.param, party.id)
    party.players = [through(second_http, player) for player in party.players]
    return party


async def test_it_is_refused_and_counted_and_its_host_can_delete_it(damaged, second_http):
    async def count():
        lines = (await second_http.get("/metrics")).text.splitlines()
        return next(
            float(line.split()[1]) for line in lines if line.startswith("taleloom_unreadable_tables_total")
        )

    before = await count()
    assert await refusal(damaged.host.get(damaged.path)) == UNREADABLE
    assert await refusal(damaged.host.command(damaged.id, "say", {"text": "Hello?"})) == UNREADABLE
    assert await count() == before + 1
    assert await refusal(damaged.players[1].delete(damaged.path)) == (403, "not_host")
    await damaged.host.delete(damaged.path)


async def test_its_players_hear_of_their_other_tables_and_can_delete_their_accounts(damaged, second_http):
    sound = await gather(second_http, 2)
    await sound.host.invite(sound.id, damaged.host, "player")
    async with subscribe(damaged.host, "subscription { myTurn { id } }") as turns:
        assert await anext(turns) == {"id": sound.id}
    for player in damaged.players:
        assert (await player.request("DELETE", "/v1/me")).status_code == 204


async def test_a_stream_ends_at_it_and_says_why(http, sql):
    party = await gather(http, 1)
    await sql.execute(DAMAGE["wrong fields"], party.id)
    async with server_sent(party.host, f"{party.path}/stream") as stream:
        messages = [message async for message in stream]
    assert [message.get("id") or message["data"]["code"] for message in messages] == [*"123", UNREADABLE[1]]


async def test_a_damaged_snapshot_is_passed_over(http, second_http, sql):
    party = await gather(http, 1)
    for _ in range(SNAPSHOT_EVERY):
        await party.host.command(party.id, "say", {"text": "Hello"})
    assert await sql.execute("UPDATE snapshots SET state = '{' WHERE table_id = $1", party.id) == "UPDATE 1"
    assert await through(second_http, party.host).get(party.path) == await party.host.get(party.path)


async def test_overdue_ones_do_not_starve_other_timers(http, sql):
    await sql.execute(
        """INSERT INTO tables (id, game, name, seq, deadline, public_root, secret_root, created_by)
        SELECT 'starving_' || n, 'tavern', '', 1, now() - interval '1 day', '', '', ''
        FROM generate_series(0, $1) n""",
        2 * PER_CLAIM,
    )
    party = await gather(http, 3, turn_timer=1)

    async def timed_out():
        return any(event["type"] == "moved_on" for event in await party.log(party.host))

    await eventually(timed_out)
    await party.host.delete(party.path)
    soonest = "SELECT min(deadline) > $1 FROM tables WHERE id LIKE 'starving%'"
    await eventually(lambda: sql.fetchval(soonest, now() + timedelta(minutes=1)))
    await sql.execute("DELETE FROM tables WHERE id LIKE 'starving%'")
