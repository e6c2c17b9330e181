"""A whole scene of Tarot Hold'em, over each API."""

import json
import re

import pytest

from taleloom.cards import Ranker, deck
from tests.api.vocabulary import gather, graphql, server_sent
from tests.raw_client.rest import Client
from tests.raw_client.subscriptions import subscribe

pytestmark = pytest.mark.anyio

EVEN = {"wands": 3, "cups": 3, "swords": 3, "pentacles": 3, "majors": 3}


def of_type(events, kind):
    return [event["data"] for event in events if event["type"] == kind]


def codes(cards):
    return [card["code"] for card in cards]


async def test_a_scene_over_rest(http):
    party = await gather(http, dealer_choice="host_picks")
    ada, bo, cy, di = party.players

    async def send(player, command, **body):
        return (await player.command(party.id, command, body))["events"]

    async def scene(player):
        return (await player.get(party.path))["state"]["scene"]

    for player, name in zip(party.players, ["Wren", "Osk", "Mirel", "Tam"], strict=True):
        await send(player, "create_character", name=name, scores=EVEN)
    await send(ada, "choose_dealer", seat="s1")
    assert await scene(ada) is None

    await send(ada, "lay_weft")
    await send(ada, "give_blinds", small_blind="s2", big_blind="s3")
    await send(ada, "set_scene", text="A ferry, at night, with no ferryman.")
    await send(di, "ante")
    await send(ada, "lay_skein")
    await send(bo, "stay")
    await send(cy, "stay", against_type=True)
    await send(di, "stay")
    await send(ada, "deal_shuttles")
    shuttles = [codes((await scene(player))["shuttle"]) for player in party.players]
    assert [len(shuttle) for shuttle in shuttles] == [0, 3, 2, 3]

    await send(ada, "lay_warp")
    tapestry = codes((await scene(bo))["tapestry"])
    assert len(tapestry) == 1 + 3 + 1
    await send(bo, "check")
    await send(cy, "bet", chips=4)
    await send(di, "fold")
    showdown = await send(bo, "call")

    shown = {hand["seat"]: hand for hand in of_type(showdown, "hand_shown")}
    assert shown.keys() == {"s2", "s3"}
    strengths = {seat: Ranker("tarot").best(shuttles[int(seat[1]) - 1] + tapestry).strength for seat in shown}
    narrator = next(seat for seat in (await ada.get(party.path))["seats"] if seat["awaited"])["seat"]
    assert strengths[narrator] == max(strengths.values())

    await send(party.players[int(narrator[1]) - 1], "narrate_outcome", text="The ferry crosses by itself.")
    await send(ada, "close_scene")
    state = (await ada.get(party.path))["state"]
    stacks = {player["seat"]: player["chips"] for player in state["players"]}
    assert state["scene"] is None
    assert (stacks["s1"], stacks["s4"], stacks["s2"] + stacks["s3"]) == (23, 19, 41)
    assert len((await di.get(f"{party.path}/scenes"))["items"]) == 1


TABLE = """query($id: ID!) { table(id: $id) {
  seq actions { mutation awaited token example fields }
  state { ... on TarotState { scene { tapestry { code name } shuttle { code } } } }
} }"""


async def send_example(player, table_id, action):
    """As a client with no copy of the rules would."""
    mutation, has_input = action["mutation"], bool(action["fields"]["properties"])
    declared = f", $input: {mutation[0].upper()}{mutation[1:]}Input!" if has_input else ""
    document = f"""mutation($id: ID!, $token: String{declared}) {{
      {mutation}(tableId: $id, token: $token{", input: $input" if has_input else ""}) {{
        seq events {{ type }}
      }}
    }}"""
    return await graphql(player, document, id=table_id, token=action["token"], input=action["example"])


async def test_a_scene_over_graphql(http):
    players = []
    for name in ["Ada", "Bo", "Cy"]:
        sign_up = "mutation($name: String!) { createUser(input: {name: $name}) { token } }"
        players.append(Client(http, (await graphql(Client(http, "none"), sign_up, name=name))["token"]))
    host = players[0]
    create = 'mutation { createTable(input: {game: TAROT_HOLDEM, name: "Q", options: {bigBlind: 4}}) { id } }'
    table_id = (await graphql(host, create))["id"]
    invite = "mutation($id: ID!) { createInvite(tableId: $id, input: {role: PLAYER}) { code } }"
    code = (await graphql(host, invite, id=table_id))["code"]
    for player in players[1:]:
        joined = await graphql(
            player, "mutation($c: String!) { join(input: {code: $c}) { you { role } } }", c=code
        )
        assert joined == {"you": {"role": "PLAYER"}}

    following = """subscription($id: ID!) { tableEvents(tableId: $id) {
      seq type actor { name } ... on TarotWeftLaid { card { code name } }
      ... on TarotShuttleDealt { seat shuttle { code } }
    } }"""
    async with subscribe(players[1], following, id=table_id) as stream:
        happened = []
        while "scene_closed" not in happened:
            for player in players:
                table = await graphql(player, TABLE, id=table_id)
                action = next((action for action in table["actions"] if action["awaited"]), None)
                if action and "scene_closed" not in happened:
                    receipt = await send_example(player, table_id, action)
                    happened += [event["type"] for event in receipt["events"]]
        events = [await anext(stream) for _ in range(receipt["seq"])]

    assert [event["seq"] for event in events] == list(range(1, receipt["seq"] + 1))
    assert [event["type"] for event in events][-len(happened) :] == happened
    assert {"weft_laid", "skein_laid", "warp_laid", "hand_shown", "scene_won"} <= set(happened)
    for dealt in (event for event in events if event["type"] == "shuttle_dealt"):
        assert (dealt["shuttle"] is not None) == (dealt["seat"] == "s2")


def cards_named_in(text):
    """By code or by name."""
    names = {card.name: card.code for card in deck("tarot")}
    found = set(re.findall(r'"(M\d+|[2-9TPNQKA][wcsp])"', text))
    # Three Majors share their names with the World's sheet, a planet and a hand's strength.
    return found | {code for name, code in names.items() if name in text and code not in ("M21", "M18", "M8")}


async def everything_sent_to(party, reader):
    table = await reader.get(party.path)
    sent = [table, await reader.get(f"{party.path}/events", limit=200), await party.log(reader)]
    sent += [
        await reader.get(party.path, at=seq) for seq in range(max(1, table["seq"] - 14), table["seq"] + 1)
    ]
    sent += [await reader.get(f"{party.path}/scenes"), await graphql(reader, TABLE, id=party.id)]
    chronicle = await reader.request("GET", f"{party.path}/transcript", {"Accept": "text/markdown"})
    refused = [await reader.request("POST", f"{party.path}/commands/{name}") for name in ("call", "lay_weft")]
    async with server_sent(reader, f"{party.path}/stream") as stream:
        sent += [await anext(stream) for _ in range(table["seq"])]
    return "\n".join([json.dumps(sent), chronicle.text, *(response.text for response in refused)])


async def test_nothing_before_the_showdown_names_another_shuttle_or_an_undealt_card(http):
    party = await gather(http)
    onlookers = [await party.admit("Sam", "spectator"), await party.key("read")]
    await party.play_until("warp_laid")

    shuttles = set()
    for reader in party.players + onlookers:
        scene = (await reader.get(party.path))["state"]["scene"]
        own = set(codes(scene["shuttle"]))
        assert not own & shuttles
        shuttles |= own
        assert cards_named_in(await everything_sent_to(party, reader)) == own | set(codes(scene["tapestry"]))
    assert len(shuttles) >= 6


async def test_chips_are_conserved_over_scenes(http):
    party = await gather(http)
    for seed in range(4):
        await party.play_until("scene_closed", seed)
    log = await party.log(party.host)
    salaries = sum(paid["chips"] for paid in of_type(log, "salary_paid"))
    state = (await party.host.get(party.path))["state"]
    assert salaries >= 4 * 3
    assert sum(player["chips"] for player in state["players"]) == 4 * 20 + salaries


async def test_replay_equals_live_state(http, second_http, sql):
    party = await gather(http)
    for seed, event in enumerate(["scene_closed", "scene_closed", "scene_closed", "warp_laid"]):
        await party.play_until(event, seed)
    live = [await player.get(party.path) for player in party.players]

    async def looking_back():
        return [await player.get(party.path, at=live[0]["seq"]) for player in party.players]

    assert await looking_back() == [view | {"actions": []} for view in live]
    assert await sql.fetch("DELETE FROM snapshots WHERE table_id = $1 RETURNING seq", party.id)
    assert [await Client(second_http, player.token).get(party.path) for player in party.players] == live
    assert await looking_back() == [view | {"actions": []} for view in live]
