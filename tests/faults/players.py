"""One table of four. Its moves, talk and rolls race each other through different servers."""

import asyncio
from itertools import count

from tests.api.vocabulary import gather
from tests.faults.history import Ack, Aftermath, History, chips_in
from tests.faults.readers import ServerSentReader, WebSocketReader
from tests.raw_client.bots import pick

SENT_TWICE = 0.05


class Table:
    def __init__(self, cluster, party, seq):
        self.cluster, self.chance = cluster, cluster.chance
        self.id, self.path = party.id, party.path
        self.tokens = [player.token for player in party.players]
        self.history = History(opened=seq)
        self.acknowledged = seq
        self.readers = [ServerSentReader(cluster, self, 0), WebSocketReader(cluster, self, 1)]
        self._keys = count()
        self._mover = 0
        self._usual = self.chance.choice(cluster.servers)

    @classmethod
    async def open(cls, cluster, http, game):
        # Patience runs by the clock, and would change `actions` between two servers' answers.
        party = await gather(http, game=game, patience=24 * 3600)
        return cls(cluster, party, (await party.host.get(party.path))["seq"])

    async def send(self, player, command, body, query="", server=None):
        path = f"{self.path}/commands/{command}{query}"
        request = (self.tokens[player], "POST", path, body, f"key-{next(self._keys)}")
        outdated = self.cluster.outdated
        if self.chance.random() < SENT_TWICE:
            self.cluster.tally["commands sent twice at once"] += 1
            first, second = await asyncio.gather(self.cluster.ask(*request), self.cluster.ask(*request))
            # An upgrade between the two answers may reword the second, so then only `seq` must agree.
            across = outdated and not self.cluster.outdated
            if first[1].get("seq") != second[1].get("seq") if across else first != second:
                self.history.surprises.append(f"one key got two answers: {first} and {second}")
        else:
            first = await self.cluster.ask(*request, server=server, usual=None if server else self._usual)
        status, receipt = first
        if status != 200:
            self.history.surprises.append(f"{command} was refused: {receipt}")
            return
        self.history.acks.append(Ack.of(player, receipt, whole=outdated))
        self.acknowledged = max(self.acknowledged, receipt["seq"])
        self.cluster.tally["commands"] += 1

    async def read(self, player, suffix="", server=None):
        request = (self.tokens[player], "GET", self.path + suffix)
        status, answer = await self.cluster.ask(
            *request, server=server, usual=None if server else self._usual
        )
        assert status == 200, answer
        return answer

    async def move(self):
        least, view = self.acknowledged, await self.read(self._mover)
        if view["seq"] < least:
            self.history.surprises.append(f"seq {least} was acknowledged, then a view was at {view['seq']}")
        if view["game"] == "tarot_holdem":
            self.history.chips[view["seq"]] = chips_in(view)
        if action := pick(view, self.chance):
            await self.send(self._mover, action["command"], action["example"], f"?token={action['token']}")
            self.cluster.tally[f"commands that were moves in {view['game']}"] += 1
            self._mover = (self._mover + 1) % len(self.tokens)
        elif awaited := [place for place, seat in enumerate(view["seats"]) if seat["awaited"]]:
            self._mover = self.chance.choice(awaited)
        else:
            await self.say()  # The game is over.

    async def say(self, text="Well met.", server=None):
        await self.send(self.chance.randrange(len(self.tokens)), "say", {"text": text}, server=server)

    async def roll(self):
        body = {"notation": "2d6", "visibility": self.chance.choice(["public", "self"])}
        await self.send(self.chance.randrange(len(self.tokens)), "roll", body)

    async def _log(self, player, server):
        events, after = [], 0
        while after is not None:
            page = await self.read(player, f"/events?after={after}&limit=200", server)
            events, after = events + page["items"], page["next"]
        return events

    async def aftermath(self):
        servers, players = self.cluster.servers, range(len(self.tokens))
        return Aftermath(
            logs=[await self._log(player, servers[player % len(servers)]) for player in players],
            views=[[await self.read(player, server=server) for server in servers] for player in players],
            stored=await self.cluster.sql("SELECT seq FROM events WHERE table_id = $1 ORDER BY seq", self.id),
        )
