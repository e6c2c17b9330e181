"""The limits that keep one caller from slowing the others. How well they do is for benchmarks/noisy.py."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from taleloom.cli.local_server import local_server
from taleloom.models import LONGEST_TEXT
from taleloom.tables.streams import PAGE
from tests.api.vocabulary import ask, gather, refusal, server_sent, through
from tests.limits.transports import code_of, new_address, signed_in, start, until
from tests.raw_client.rest import Client

pytestmark = pytest.mark.anyio

STORED, PENDING, ANSWER = 100_000, 20, 3000
LIMITS = {
    "token_cpu_ms_per_minute": 1000,
    "caller_stored_bytes_per_hour": STORED,
    "address_stored_bytes_per_hour": 2 * STORED,
    "max_pending_commands": PENDING,
    "max_pending_requests": 12,
    "max_history_reads_per_caller": 2,
    "max_history_reads_per_address": 3,
    "max_streams_per_caller_per_table": 3,
    "max_graphql_answer_bytes": ANSWER,
}
VIEW = "subscription($id: ID!) { table(id: $id) { seq you { role } state { __typename } } }"
HELLO = {"text": "Hello"}


@pytest.fixture(scope="module")
def fair_server(database_url):
    with local_server(database_url=database_url, **LIMITS) as running:
        yield running


@pytest.fixture
async def fair(fair_server):
    async with fair_server.http() as client:
        client.headers.update(new_address())
        yield client


@pytest.fixture
async def long(http):
    party = await gather(http, 2)
    for _ in range(PAGE // 20 + 1):
        await asyncio.gather(*(party.host.command(party.id, "say", HELLO) for _ in range(20)))
    return party


async def test_a_token_is_charged_for_its_work_and_nobody_else_is(http, fair):
    party = await gather(http, 2)
    for _ in range(5):
        await party.host.command(party.id, "roll", {"notation": "1000d1000"})
    noisy, quiet = (through(fair, player) for player in party.players)
    for _ in range(1000):  # A third of the requests that it may make.
        if (response := await noisy.request("GET", f"{party.path}/events")).is_error:
            break
    assert (response.status_code, response.json()["code"]) == (429, "rate_limited")
    assert "server's time" in response.json()["detail"]
    assert await quiet.command(party.id, "say", HELLO)


async def test_long_reads_are_counted_by_caller_and_address_and_end_whole(long, http, fair):
    ada, bo = (through(fair, player) for player in long.players)
    for path in ("/transcript", "/events?limit=200"):
        answers = await asyncio.gather(*(each.request("GET", long.path + path) for each in (ada, bo) * 5))
        codes = {(answer.status_code, answer.json().get("code")) for answer in answers}
        assert codes == {(200, None), (429, "too_many_reads")}
    assert await long.log(ada) == await long.log(long.host)


async def test_a_stream_is_a_long_read_only_until_it_has_caught_up(long, fair):
    reader, head = through(fair, long.host), (await long.host.get(long.path))["seq"]
    async with AsyncExitStack() as stack:
        for _ in range(3):
            events = await stack.enter_async_context(server_sent(reader, f"{long.path}/stream"))
            assert [int((await anext(events))["id"]) for _ in range(head)] == [*range(1, head + 1)]
        assert await refusal(reader.get(f"{long.path}/stream", after=head)) == (429, "too_many_streams")


async def test_a_chronicle_that_is_too_large_is_refused(long, fair):
    for _ in range(3):
        await long.host.command(long.id, "say", {"text": "a" * 150})
    answer = await ask(through(fair, long.host), "query($id: ID!) { chronicle(tableId: $id) }", id=long.id)
    assert code_of(answer) == "answer_too_large"


async def test_those_who_share_a_view_see_only_their_own(http, fair):
    party = await gather(http, 1)
    readers = [party.host, await party.admit("Bo", "spectator"), await party.key("read")]
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(signed_in(through(fair, reader))) for reader in readers]
        views = await asyncio.gather(*(start(socket, "1", VIEW, id=party.id) for socket in sockets))
    assert [view["data"]["table"]["you"]["role"] for view in views] == ["PLAYER", "SPECTATOR", "INTEGRATION"]


async def test_stored_bytes_are_limited_by_caller_and_address_but_anyone_may_leave(http, fair):
    party = await gather(http, 3)
    stored = []
    for player in (through(fair, each) for each in party.players):
        for count in range(20):
            text = {"text": "🎲" * LONGEST_TEXT}
            if (answer := await player.request("POST", f"{party.path}/commands/say", json=text)).is_error:
                stored.append(count)
                break
        assert (answer.status_code, answer.json()["code"]) == (429, "rate_limited")
        assert await player.command(party.id, "leave")
    assert stored == [7, 6, 0]
    assert await refusal(player.post("/v1/tables", {"game": "tavern", "name": "More"})) == (
        429,
        "rate_limited",
    )


async def test_a_full_queue_refuses_at_once_and_one_table_cannot_fill_it(http, fair, sql):
    crowded, *others = [await gather(http, 1) for _ in range(4)]

    def say(party):
        return asyncio.create_task(
            through(fair, party.host).request("POST", f"{party.path}/commands/say", json=HELLO)
        )

    async def refused(tasks, count):
        async def enough():
            return sum(task.done() for task in tasks) == count

        await until(enough)

    async with sql.transaction():
        await sql.execute(
            "SELECT FROM tables WHERE id = ANY($1) FOR UPDATE", [p.id for p in (crowded, *others)]
        )
        tasks = [say(crowded) for _ in range(PENDING)]
        await refused(tasks, PENDING // 2)
        tasks += [say(party) for party in others * 4]
        await refused(tasks, len(tasks) - PENDING)
    answers = await asyncio.gather(*tasks)
    busy = [answer for answer in answers if answer.is_error]
    assert {(a.status_code, a.json()["code"], a.headers["retry-after"]) for a in busy} == {
        (503, "too_busy", "1")
    }
    assert len(busy) == len(tasks) - PENDING


async def test_other_requests_have_a_queue_of_their_own(http, fair, sql):
    party = await gather(http, 1)
    host = through(fair, party.host)
    async with sql.transaction():
        await sql.execute("LOCK invites")
        waiting = [asyncio.create_task(host.request("GET", f"{party.path}/invites")) for _ in range(13)]
        assert (await next(asyncio.as_completed(waiting))).json()["code"] == "too_busy"
    assert sum(answer.is_success for answer in await asyncio.gather(*waiting)) == 12


async def test_tables_that_a_user_has_left_are_not_held_against_them(tight):
    ada = await Client.sign_up(tight, "Ada")
    made = []
    for _ in range(3):
        made.append((await ada.post("/v1/tables", {"game": "tavern", "name": "Inn"}))["id"])
        await ada.command(made[-1], "leave")
    stranger = await Client.sign_up(tight, "Bo")
    assert await refusal(stranger.delete(f"/v1/tables/{made[0]}")) == (404, "no_such_table")
    await ada.delete(f"/v1/tables/{made[0]}")
    assert await refusal(ada.delete(f"/v1/tables/{made[0]}")) == (404, "no_such_table")

    party = await gather(tight, 2)
    await party.host.command(party.id, "leave")
    assert await refusal(party.host.delete(party.path)) == (404, "no_such_table")
