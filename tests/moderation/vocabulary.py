"""The operator, players whose every word says who typed it, and a search of the whole database."""

import asyncio
import json
from contextlib import suppress
from random import Random

from click.testing import CliRunner

from taleloom.cli.admin import command
from taleloom.engine.registry import GAMES
from taleloom.kit.testing.erasure import Markers
from tests.api.vocabulary import Party
from tests.raw_client.bots import pick
from tests.raw_client.rest import Client, Refused

ERASE = "/v1/me?erase=true"


class Operator:
    """`taleloom admin` in this process, which spares each command Python's start."""

    def __init__(self, url):
        self.url = url

    async def run(self, *words):
        arguments = [*map(str, words), "--database-url", self.url]
        return await asyncio.to_thread(CliRunner().invoke, command, arguments, catch_exceptions=False)

    async def prints(self, *words):
        result = await self.run(*words)
        assert result.exit_code == 0, result.output
        return result.stdout

    async def __call__(self, *words):
        return json.loads(await self.prints(*words, "--json"))

    async def ids(self, *words):
        return [row["id"] for row in await self(*words)]

    async def fails(self, *words):
        result = await self.run(*words)
        assert result.exit_code in (1, 2), result.output
        return result.stderr.splitlines()[-1]


async def id_of(client):
    return (await client.get("/v1/me"))["id"]


async def say(party, player, text, **more):
    """Returns the event's seq."""
    return (await player.command(party.id, "say", {"text": text}, **more))["events"][0]["seq"]


async def holding(sql, *texts):
    """The SQL tables in which any of these texts occurs."""
    names = await sql.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    names = [name for (name,) in names if not name[-1].isdigit()]  # Not Citus's shards, which these show.
    query = "SELECT count(*) FROM {} row WHERE row::text ILIKE ANY($1)"
    patterns = [f"%{text}%" for text in texts]
    return {name for name in names if await sql.fetchval(query.format(name), patterns)}


async def marked_party(http, game, tag):
    """Three players. `words[n]` begins the name of player n, and all that they type."""
    words = [f"Zq{tag}{letter}x" for letter in "abc"]
    host = await Client.sign_up(http, words[0])
    made = await host.post(
        "/v1/tables", {"game": game, "name": f"{words[0]} hall"}, {"Idempotency-Key": words[0]}
    )
    party = Party(made["id"], [host])
    party.players += [await party.admit(word) for word in words[1:]]
    return party, words


async def play_marked(party, words, is_enough):
    chance = Random(0)
    markers = Markers(chance)
    for turn in range(2000):
        player, word = party.players[turn % 3], words[turn % 3]
        if action := pick(await player.get(party.path), chance):
            for body in markers.bodies(word[2:-1], action["example"], action["fields"]):
                with suppress(Refused):
                    key = {"Idempotency-Key": f"{word}-{turn}"}
                    await player.command(party.id, action["command"], body, headers=key)
                    break
            if await is_enough():
                return
    raise AssertionError("Play never got that far.")


async def all_read_by(reader, path, game):
    """The table now and half-way, its log, its piles and the reader's list of tables, as one text."""
    table = await reader.get(path)
    found = [table, await reader.get(path, at=table["seq"] // 2), await reader.get("/v1/tables")]
    found += [await reader.get(f"{path}/{part}") for part in ("transcript", *GAMES[game].piles)]
    return json.dumps(found)
