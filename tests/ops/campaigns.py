"""Tables in mid-play with a little of all that is stored, and the proof that a copy of them is whole."""

import json
from itertools import count
from random import Random

from taleloom.engine.registry import GAMES
from taleloom.engine.verify import verify
from tests.api.vocabulary import gather
from tests.raw_client.bots import take_turn
from tests.raw_client.rest import Client

WORDS = "Åda said 「乾杯」 🎲\n\t'quoted' \\ \"twice\" \u2028"
MOST_ROUNDS = 2000


async def mid_play(http, game, undo_every):
    """Plays until the first draw after an entry is piled. Returns the table and its people's tokens."""
    party = await gather(http, players=3, game=game, reveal_secret_seed=True)
    host, chance, moves = party.host, Random(0), count(1)
    spectator, key = await party.admit("Watcher", "spectator"), await party.key("read", "roll")
    removed = await party.admit("Heckler", "spectator")
    await host.delete(f"{party.path}/spectators/{(await removed.get('/v1/me'))['id']}")
    await host.command(party.id, "say", {"text": WORDS}, headers={"Idempotency-Key": "toast"})
    await party.players[1].command(party.id, "roll", {"notation": "4d6kh3", "visibility": "self"})
    await host.command(party.id, "reveal_seed")
    await key.command(party.id, "roll", {"notation": "2d6"})
    drew_since_piling = False
    for _ in range(MOST_ROUNDS):
        piled = any((await _piles(host, party.path, game)).values())
        for player in party.players:
            if receipt := await take_turn(player, party.id, chance):
                drew_since_piling |= piled and any(event["data"].get("draw") for event in receipt["events"])
                if next(moves) % undo_every == 0 and "undo" in await _commands(player, party.path):
                    await player.command(party.id, "undo")
        if drew_since_piling:
            players = [player.token for player in party.players]
            return {"id": party.id, "game": game, "players": players, "others": [spectator.token, key.token]}
    raise AssertionError(f"The bots never piled an entry in {game}.")


async def _commands(player, path):
    return [action["command"] for action in (await player.get(path))["actions"]]


async def _piles(reader, path, game):
    return {pile: (await reader.get(f"{path}/{pile}", limit=200))["items"] for pile in GAMES[game].piles}


async def seen(http, table):
    """What its people can read. `actions` is left out, since it changes with the clock."""
    path = f"/v1/tables/{table['id']}"
    readers = [Client(http, token) for token in table["players"] + table["others"]]
    return {
        "views": [{k: v for k, v in (await r.get(path)).items() if k != "actions"} for r in readers],
        "events": (await readers[1].get(f"{path}/transcript"))["events"],
        "piles": await _piles(readers[0], path, table["game"]),
    }


async def play_on(http, table):
    """Play to the next draw, close the table, and have every reader redo the draws from its first event."""
    players, chance = [Client(http, token) for token in table["players"]], Random(1)
    drew = False
    for turn in range(MOST_ROUNDS):
        receipt = await take_turn(players[turn % len(players)], table["id"], chance)
        if drew := receipt and any(event["data"].get("draw") for event in receipt["events"]):
            break
    assert drew
    await players[0].command(table["id"], "close_table")
    for player in players:
        transcript = await player.get(f"/v1/tables/{table['id']}/transcript")
        verdict = verify(GAMES, json.dumps(transcript))
        assert (verdict.tampered, verdict.fault) == (None, "")
        assert verdict.redone >= 3


def cut_to(now, then):
    """`now` without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: cut_to(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return now
