"""Commands that are repeated, late, or sent together."""

import asyncio

import pytest

from tests.api.vocabulary import ask, gather, graphql, refusal, through
from tests.store.vocabulary import until_someone_waits_for

pytestmark = pytest.mark.anyio

ROLL = {"notation": "20d20"}


def keyed(key, **more):
    return {"headers": {"Idempotency-Key": key, **more}}


async def seq_of(party):
    return (await party.host.get(party.path))["seq"]


async def test_a_repeat_returns_the_first_answer_on_any_server_and_either_api(http, second_http):
    party = await gather(http, players=1)
    first = await party.host.command(party.id, "roll", ROLL, **keyed("k"))
    await party.host.command(party.id, "say", {"text": "Meanwhile."})
    elsewhere = through(second_http, party.host)
    assert await elsewhere.command(party.id, "roll", ROLL | {"visibility": "public"}, **keyed("k")) == first
    document = """mutation($id: ID!) { roll(tableId: $id, input: {notation: "20d20"}, idempotencyKey: "k") {
      seq events { ... on DiceRolled { roll { total } } } } }"""
    total = first["events"][0]["data"]["roll"]["total"]
    assert await graphql(elsewhere, document, id=party.id) == {
        "seq": first["seq"],
        "events": [{"roll": {"total": total}}],
    }
    assert await seq_of(party) == first["seq"] + 1


async def test_a_key_with_another_body_is_refused_but_another_caller_may_use_it(http):
    party = await gather(http, players=2)
    await party.host.command(party.id, "roll", ROLL, **keyed("k"))
    again = party.host.command(party.id, "roll", {"notation": "1d4"}, **keyed("k"))
    assert await refusal(again) == (422, "idempotency_key_reused")
    own = await party.players[1].command(party.id, "roll", ROLL, **keyed("k"))
    assert own["events"][0]["actor"]["seat"] == "s2"


async def test_a_key_is_kept_only_for_a_command_that_succeeded(http):
    party = await gather(http, players=1)
    assert (await refusal(party.host.command(party.id, "roll", {"notation": "d"}, **keyed("k"))))[0] == 422
    assert (await party.host.command(party.id, "roll", ROLL, **keyed("k")))["events"]


async def test_the_key_is_checked_before_if_match(http):
    party = await gather(http, players=1)
    terms = {"If-Match": (await party.host.request("GET", party.path)).headers["ETag"]}
    assert terms["If-Match"] == f'"{await seq_of(party)}"'
    first = await party.host.command(party.id, "roll", ROLL, **keyed("k", **terms))
    assert await party.host.command(party.id, "roll", ROLL, **keyed("k", **terms)) == first
    assert await refusal(party.host.command(party.id, "roll", ROLL, headers=terms)) == (412, "stale_seq")
    stale = 'mutation($id: ID!) { say(tableId: $id, input: {text: "x"}, expectedSeq: 1) { seq } }'
    assert (await ask(party.host, stale, id=party.id))["errors"][0]["extensions"]["code"] == "stale_seq"


async def test_leaving_can_be_retried_by_someone_who_has_left(http):
    party = await gather(http, players=2)
    bo = party.players[1]
    first = await bo.command(party.id, "leave", **keyed("bye"))
    assert await bo.command(party.id, "leave", **keyed("bye")) == first
    assert await refusal(bo.command(party.id, "leave")) == (404, "no_such_table")


async def test_making_a_table_can_be_retried(http, second_http):
    host = (await gather(http, players=1)).host
    body = {"game": "tarot_holdem", "name": "Once"}
    both = [through(where, host).post("/v1/tables", body, **keyed("t")) for where in (http, second_http)]
    first, second = await asyncio.gather(*both)
    assert first["id"] == second["id"]
    assert len((await host.get("/v1/tables"))["items"]) == 2
    other = host.post("/v1/tables", body | {"name": "Twice"}, **keyed("t"))
    assert await refusal(other) == (422, "idempotency_key_reused")


async def test_commands_sent_together_to_two_servers_are_each_applied_once(http, second_http):
    party = await gather(http)
    start = await seq_of(party)
    senders = [through(where, player) for player in party.players for where in (http, second_http)] * 12
    receipts = await asyncio.gather(
        *(sender.command(party.id, "say", {"text": str(n)}) for n, sender in enumerate(senders))
    )
    said = {event["seq"]: event["data"]["text"] for event in (await party.log(party.host))[start:]}
    assert said == {receipt["seq"]: str(n) for n, receipt in enumerate(receipts)}
    assert len(said) == len(senders)


async def test_a_writer_waits_its_turn_for_a_table_that_is_held(http, sql):
    party = await gather(http, players=1)
    async with sql.transaction():
        await sql.execute("SELECT FROM tables WHERE id = $1 FOR NO KEY UPDATE", party.id)
        saying = asyncio.create_task(party.host.command(party.id, "say", {"text": "Patience."}))
        await until_someone_waits_for(sql)
        assert not saying.done()
    assert (await saying)["events"][0]["data"]["text"] == "Patience."


async def test_what_one_server_acknowledged_the_other_sees_in_reads_and_refusals(http, second_http):
    party = await gather(http, players=3)
    elsewhere = through(second_http, party.host)
    await elsewhere.get(party.path)
    assert (await refusal(elsewhere.command(party.id, "choose_dealer")))[0] == 409
    for _ in party.players:
        *_, receipt = await party.play_until("character_created")
    assert (await elsewhere.command(party.id, "choose_dealer"))["events"][0]["seq"] == receipt["seq"] + 1
    assert await party.host.get(party.path) == await elsewhere.get(party.path)


async def test_an_action_token_outlives_chat_but_not_its_decision(http):
    party = await gather(http, players=3)
    await party.play_until("warp_laid")

    async def turn():
        for player in party.players:
            table = await player.get(party.path)
            if table["awaited"]:
                return player, {action["command"]: action for action in table["actions"]}
        raise AssertionError("nobody is awaited")

    bettor, _ = await turn()
    await bettor.command(party.id, "bet", {"chips": 2})
    caller, actions = await turn()
    await bettor.command(party.id, "say", {"text": "Your move."})
    assert (await turn())[1]["call"]["token"] == actions["call"]["token"]

    await caller.command(party.id, "raise", actions["raise"]["example"], token=actions["raise"]["token"])
    (all_in,) = (
        (name, field["maximum"]) for name, field in (await turn())[1]["raise"]["fields"]["properties"].items()
    )
    await bettor.command(party.id, "raise", dict([all_in]))
    delayed = caller.command(party.id, "call", token=actions["call"]["token"])
    assert await refusal(delayed) == (412, "stale_action")
