"""Keys: what each scope allows, and taking a key back."""

import asyncio
from functools import partial
from itertools import combinations

import pytest

from tests.api.vocabulary import gather, graphql, refusal, server_sent, through
from tests.integrations.vocabulary import hook, last_words, revoke, say, seat_guest
from tests.raw_client.rest import Refused
from tests.raw_client.subscriptions import Ended, subscribe
from tests.store.vocabulary import until_someone_waits_for

pytestmark = pytest.mark.anyio

SCOPES = ("read", "roll", "play")
EVENTS = "subscription($id: ID!, $seat: String) { tableEvents(tableId: $id, asSeat: $seat) { seq } }"


async def outcome(request):
    try:
        await request
    except Refused as refused:
        return refused.code
    return None


@pytest.mark.parametrize(
    "scopes", [some for n in (1, 2, 3) for some in combinations(SCOPES, n)], ids="+".join
)
async def test_each_scope_allows_its_own_things_and_no_others(http, scopes):
    party = await gather(http, players=1)
    key = await party.key(*scopes)
    tries = [
        ("read", key.get(party.path)),
        ("read", key.get(party.path, at=1)),
        *(
            ("read", key.get(f"{party.path}/{part}"))
            for part in ("events", "transcript", "scenes", "spectators")
        ),
        ("roll", key.command(party.id, "roll", {"notation": "d6", "on_behalf_of": "Zoe", "faces": [3]})),
        ("play", key.command(party.id, "seat_guest", {"name": "Gus"})),
        ("play", key.get(party.path, as_seat="s2")),
        ("play", key.command(party.id, "say", {"text": "Hello."}, as_seat="s2")),
    ]
    assert [await outcome(request) for _, request in tries] == [
        None if needed in scopes else "missing_scope" for needed, _ in tries
    ]
    if "read" in scopes:
        offered = {action["command"] for action in (await key.get(party.path))["actions"]}
        assert offered == {
            name for scope, name in [("roll", "roll"), ("play", "seat_guest")] if scope in scopes
        }
    else:
        assert await refusal(key.get(f"{party.path}/stream")) == (403, "missing_scope")
    assert await refusal(key.command(party.id, "say", {"text": "Hello."})) == (403, "no_seat")


async def test_a_key_has_one_table_and_no_account(http):
    party = await gather(http, players=1)
    other = await party.host.post("/v1/tables", {"game": "tavern", "name": "The same host's"})
    invite = await party.host.post(f"/v1/tables/{other['id']}/invites", {"role": "player"})
    key = await party.key(*SCOPES)
    me = await key.get("/v1/me")
    assert (me["table_id"], me["scopes"]) == (party.id, list(SCOPES))
    assert [(table["id"], table["role"]) for table in (await key.get("/v1/tables"))["items"]] == [
        (party.id, "integration")
    ]
    assert await refusal(key.command(other["id"], "roll", {"notation": "d6"})) == (404, "no_such_table")
    for request in (
        key.post("/v1/join", {"code": invite["code"]}),
        key.post("/v1/tables", {"game": "tavern", "name": "Mine"}),
        key.post("/v1/me/tokens", {"name": "Mine"}),
        key.delete("/v1/me"),
    ):
        assert await refusal(request) == (403, "needs_account")
    await party.host.command(party.id, "transfer_host", {"seat": await seat_guest(party, key, "Gus")})
    assert await refusal(key.post(f"{party.path}/keys", {"name": "More", "scopes": SCOPES})) == (
        403,
        "not_host",
    )


async def test_a_reading_key_sees_just_what_a_spectator_sees(http):
    party = await gather(http)
    key, spectator = await party.key("read"), await party.admit("Sam", "spectator")
    await party.play_until("warp_laid")
    assert await party.log(key) == await party.log(spectator)
    assert (await key.get(party.path))["state"] == (await spectator.get(party.path))["state"]


async def test_only_the_host_lists_keys_and_never_sees_their_tokens_again(http, sql):
    party = await gather(http, players=2)
    keys = [await party.key("roll", "read", "read", name=name) for name in "ABC"]
    first = await party.host.get(f"{party.path}/keys", limit=2)
    rest = await party.host.get(f"{party.path}/keys", after=first["next"])
    assert [key["name"] for key in first["items"] + rest["items"]] == list("ABC")
    assert first["items"][0]["scopes"] == ["read", "roll"]
    assert keys[0].token not in str(first) + str(await sql.fetch("SELECT * FROM keys"))
    document = "query($id: ID!) { keys(tableId: $id) { edges { node { scopes } } } }"
    assert (await graphql(party.host, document, id=party.id))["edges"][0]["node"] == {
        "scopes": ["READ", "ROLL"]
    }
    for other in party.players[1], keys[1]:
        assert await refusal(other.get(f"{party.path}/keys")) == (403, "not_host")
        assert await refusal(other.delete(f"{party.path}/keys/{first['items'][0]['id']}")) == (
            403,
            "not_host",
        )
    for scopes in [], ["write"]:
        assert await refusal(party.key(*scopes)) == (422, "invalid_input")


async def test_revoking_a_key_ends_its_streams_on_every_server_and_unseats_its_guests(http, second_http):
    party = await gather(http, players=1)
    key, kept = await party.key(*SCOPES), await party.key("read")
    guest, far = await seat_guest(party, key, "Gus"), through(second_http, key)
    async with (
        server_sent(key, f"{party.path}/stream") as near_stream,
        server_sent(far, f"{party.path}/stream") as far_stream,
        subscribe(far, EVENTS, id=party.id, seat=guest) as as_guest,
        server_sent(kept, f"{party.path}/stream") as kept_stream,
    ):
        await anext(as_guest)
        await revoke(party, key)
        assert [await last_words(stream) for stream in (near_stream, far_stream)] == ["unknown_token"] * 2
        with pytest.raises(Ended) as ended:
            [event async for event in as_guest]
        assert ended.value.code in ("unknown_token", "no_such_table")  # Its guest has left, too.
        (seq,) = await say(party, "Still here?")
        assert [(await anext(kept_stream))["data"]["seq"] for _ in range(seq)][-1] == seq
    assert await refusal(far.command(party.id, "roll", {"notation": "d6"})) == (401, "unknown_token")
    assert [seat["present"] for seat in (await kept.get(party.path))["seats"]] == [True, False]
    assert len((await party.host.get(f"{party.path}/keys"))["items"]) == 1


async def test_a_key_outlasts_its_makers_seat_and_either_they_or_the_new_host_can_revoke_it(http):
    party = await gather(http, players=2)
    ada, bo = party.players
    keys = [await party.key("read") for _ in range(2)]
    await ada.command(party.id, "leave")
    for revoker, key in zip((ada, bo), keys, strict=True):
        path = f"{party.path}/keys/{(await key.get('/v1/me'))['id']}"
        await revoker.delete(path)
        assert await refusal(key.get(party.path)) == (401, "unknown_token")
    assert await refusal(bo.delete(path)) == (404, "no_such_key")
    player = f"{party.path}/keys/{(await bo.get('/v1/me'))['id']}"
    assert await refusal(bo.delete(player)) == (404, "no_such_key")
    assert (await bo.get(party.path))["you"]["is_host"]


@pytest.mark.parametrize("watching", [False, True], ids=["player", "spectator"])
async def test_removing_a_former_host_revokes_their_keys_and_webhooks_at_that_table(
    http, receivers, watching
):
    party, url = await gather(http, players=2), (await receivers.start()).url
    ada, bo = party.players
    key = await party.key(*SCOPES)
    await hook(party, url)
    await seat_guest(party, key, "Gus")
    other = "/v1/tables/" + (await ada.post("/v1/tables", {"game": "tavern", "name": "Hers"}))["id"]
    await ada.post(f"{other}/keys", {"name": "Elsewhere", "scopes": ["read"]})
    await ada.post(f"{other}/webhooks", {"url": url})
    await ada.command(party.id, "transfer_host", {"seat": "s2"})
    kept = await bo.post(f"{party.path}/keys", {"name": "Bo's", "scopes": ["read"]})
    async with server_sent(key, f"{party.path}/stream") as stream:
        if watching:
            await ada.command(party.id, "leave")
            invite = await bo.post(f"{party.path}/invites", {"role": "spectator"})
            await ada.post("/v1/join", {"code": invite["code"]})
            await bo.delete(f"{party.path}/spectators/{(await ada.get('/v1/me'))['id']}")
        else:
            await bo.command(party.id, "remove_seat", {"seat": "s1"})
        assert await last_words(stream) == "unknown_token"
    assert [left["id"] for left in (await bo.get(f"{party.path}/keys"))["items"]] == [kept["id"]]
    assert (await bo.get(f"{party.path}/webhooks"))["items"] == []
    assert [seat["present"] for seat in (await bo.get(party.path))["seats"]] == [False, True, False]
    assert [len((await ada.get(f"{other}/{kind}"))["items"]) for kind in ("keys", "webhooks")] == [1, 1]


async def test_repeating_an_old_removal_revokes_nothing_made_since(http):
    party = await gather(http, players=2)
    ada, bo = party.players
    remove = partial(ada.command, party.id, "remove_seat", {"seat": "s2"}, headers={"Idempotency-Key": "out"})
    first = await remove()
    invite = await ada.post(f"{party.path}/invites", {"role": "player"})
    await bo.post("/v1/join", {"code": invite["code"]})
    await ada.command(party.id, "transfer_host", {"seat": "s2"})
    await bo.post(f"{party.path}/keys", {"name": "Bo's", "scopes": ["read"]})
    assert await remove() == first
    assert len((await bo.get(f"{party.path}/keys"))["items"]) == 1


async def test_two_copies_of_a_bot_on_two_servers_make_one_roll_and_get_one_answer(http, second_http):
    party = await gather(http, players=1)
    key = await party.key("roll")
    copies, start = [key, through(second_http, key)] * 2, len(await party.log(party.host))
    body = {"notation": "20d20", "on_behalf_of": "Zoe"}

    def send(copy, message):
        return copy.command(party.id, "roll", body, headers={"Idempotency-Key": f"message {message}"})

    answers = []
    for message in range(20):
        first, *others = await asyncio.gather(*(send(copy, message) for copy in copies))
        assert others == [first] * 3
        answers += first["events"]
    assert (await party.log(party.host))[start:] == answers


@pytest.mark.parametrize("kind", ["keys", "invites", "webhooks"])
async def test_a_table_deleted_while_something_is_made_for_it_is_no_such_table(http, sql, receivers, kind):
    party = await gather(http, players=1)
    bodies = {
        "keys": {"name": "Late", "scopes": ["read"]},
        "invites": {"role": "player"},
        "webhooks": {"url": (await receivers.start()).url},
    }
    async with sql.transaction():
        await sql.execute("DELETE FROM tables WHERE id = $1", party.id)
        making = asyncio.create_task(party.host.post(f"{party.path}/{kind}", bodies[kind]))
        await until_someone_waits_for(sql)
    assert await refusal(making) == (404, "no_such_table")
