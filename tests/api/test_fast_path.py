"""Our compiled plans give the bytes that strawberry's own execution gives, and share them only rightly."""

import asyncio
from contextlib import AsyncExitStack, aclosing
from random import Random

import pytest
from graphql import get_introspection_query
from pydantic_core import from_json, to_json

from taleloom.api.graphql.documents import Rejected
from taleloom.api.graphql.execution import Engine, Request, encode
from taleloom.api.graphql.schema import graphql_schema
from taleloom.api.operation import Call
from taleloom.engine.registry import GAMES
from taleloom.settings import Settings
from taleloom.tables.background import running_services
from taleloom.tables.views import Action
from tests.api.documents import SCHEMA, RandomDocument, everything
from tests.api.vocabulary import gather, graphql
from tests.raw_client.bots import pick
from tests.raw_client.subscriptions import subscribe

pytestmark = pytest.mark.anyio

PATIENT = {"patience": 100_000}  # So that no view changes with the clock between two readings.
EVENT = everything(SCHEMA.get_type("Event"))
DECLARED = ["$id: ID!", "$most: Int = 30", "$dice: String!"]
QUERIES = {
    "me": "",
    "games": "",
    "tables": "(first: $most)",
    "table": "(id: $id)",
    "tableAt": "(id: $id, seq: 12)",
    "events": '(tableId: $id, first: $most, after: "3")',
    "diceOdds": "(input: {notation: $dice})",
    "rankHands": '(input: {deck: TAROT, hands: [["Qc", "Qs", "M0", "4w", "4p"]]})',
}


def encoded(result):
    """As strawberry's HTTP view shapes it."""
    errors = {"errors": [error.formatted for error in result.errors]} if result.errors else {}
    return to_json({"data": result.data} | errors)


class Both:
    """The two ways to run a document, over one house."""

    def __init__(self, services):
        self.services, self.engine = services, Engine(services.settings)

    def call(self, client):
        return Call(self.services, f"Bearer {client.token}", "")

    async def ours(self, client, text, variables):
        call = self.call(client)
        try:
            return encode(await (await self.engine.prepare(call, text, None, variables)).answer(call))
        except Rejected as rejected:
            return to_json({"data": None, "errors": rejected.errors})

    async def stock(self, client, text, variables):
        return encoded(await graphql_schema().execute(text, variables, {"call": self.call(client)}))

    async def agree(self, client, text, **variables):
        ours = await self.ours(client, text, variables)
        assert ours == await self.stock(client, text, variables), text
        return from_json(ours)

    async def agree_on_stream(self, client, text, count, **variables):
        call = self.call(client)
        request = await self.engine.prepare(call, text, None, variables)
        stock = await graphql_schema().subscribe(text, variables, {"call": call})
        async with request.following(call) as values, aclosing(stock):
            for _ in range(count):
                assert request.render(call, await anext(values)) == encoded(await anext(stock)), text


@pytest.fixture
async def with_fallback(server, database_url):
    settings = Settings(database_url=database_url, rate_limits=False, send_webhooks=False)
    async with running_services(settings) as services:
        yield Both(services)


@pytest.fixture
def both(with_fallback, monkeypatch):
    """A projection that fails hands over to the stock executor, which would agree with itself."""
    monkeypatch.delattr(Request, "_execute")
    return with_fallback


@pytest.fixture(scope="module", params=GAMES)
async def party(server, request):
    """In mid-play, with secrets and awkward text in its log. Its last player only watches."""
    async with server.http() as http:
        party = await gather(http, game=request.param, **PATIENT)
        await party.host.command(party.id, "say", {"text": 'Ž "q" \\ \n\t\u2028 </script> 物語 🎲'})
        await party.host.command(party.id, "roll", {"notation": "4d6kh3", "visibility": "self"})
        await party.play_until({"tarot_holdem": "betting_opened", "tavern": "pool_rolled"}[request.param])
        party.players.append(await party.admit("Sam", "spectator"))
        yield party


async def test_random_queries(both, party):
    chance, answered = Random(1), 0
    for _ in range(40):
        document = RandomDocument(chance, "query", QUERIES, DECLARED)
        for reader in chance.sample(party.players, 2):  # The second meets the first's cached plans.
            reply = await both.agree(reader, document.text, id=party.id, dice="2d6", **document.switches())
            answered += "errors" not in reply
    assert answered >= 70


async def test_random_subscriptions(both, party):
    chance, head = Random(2), (await party.host.get(party.path))["seq"]
    for root, arguments, count in [("tableEvents", "(tableId: $id)", head), ("table", "(id: $id)", 1)] * 8:
        document = RandomDocument(chance, "subscription", {root: arguments}, DECLARED)
        reader = chance.choice(party.players)
        await both.agree_on_stream(reader, document.text, count, id=party.id, **document.switches())


async def test_every_field_of_a_table_and_its_events(both, party):
    table = everything(SCHEMA.get_type("Table"))
    for reader in (party.players[1], party.players[-1]):
        for field in (f"table(id: $id) {table}", f"events(tableId: $id, first: 200) {{ nodes {EVENT} }}"):
            assert "errors" not in await both.agree(reader, f"query($id: ID!) {{ {field} }}", id=party.id)


@pytest.mark.parametrize("game", GAMES)
async def test_mutations_in_play(both, http, game):
    """A repeat gets the first answer only if both ways read the same command out of the input."""
    party, chance, sent = await gather(http, game=game, **PATIENT), Random(3), 0
    actions = "query($id: ID!) { table(id: $id) { actions { mutation awaited example } } }"
    while sent < 25:
        player = chance.choice(party.players)
        if action := pick(await graphql(player, actions, id=party.id), chance):
            sent += 1
            taken = SCHEMA.mutation_type.fields[action["mutation"]].args.get("input")
            arguments = f'(tableId: $id, idempotencyKey: "{sent}"{", input: $input" if taken else ""})'
            declared = [*DECLARED, f"$input: {taken and taken.type}"]
            document = RandomDocument(chance, "mutation", {action["mutation"]: arguments}, declared)
            variables = {"id": party.id, "input": action["example"], **document.switches()}
            assert "errors" not in await both.agree(player, document.text, **variables)


@pytest.mark.parametrize(
    "text",
    [
        get_introspection_query(specified_by_url=True, input_value_deprecation=True, schema_description=True),
        '{ __typename t: __type(name: "Event") { kind fields { name } } none: __type(name: "No") { name } }',
        "{ me @skip(if: true) { id } }",
        "{ me { name } ...Me me { id name } } fragment Me on Query { me { scopes name } }",
        '{ table(id: "tbl_0") { id } }',
        '{ diceOdds(input: {notation: "2d"}) { mean } }',
        "{ me { nothing } }",
        "query($n: Int!) { tables(first: $n) { nodes { id } } }",
    ],
    ids=lambda text: " ".join(text.split())[:40],
)
async def test_introspection_and_refusals(both, http, text):
    await both.agree((await gather(http, 1)).host, text)


async def test_a_field_that_fails_is_reported_in_the_same_place(with_fallback, http, monkeypatch):
    party = await gather(http, 1)
    monkeypatch.setattr(Action, "label", property(lambda _: None))
    text = "query($id: ID!) { table(id: $id) { seq actions { words: label } } }"
    (error,) = (await with_fallback.agree(party.host, text, id=party.id))["errors"]
    assert (error["path"], error["extensions"]["code"]) == (
        ["table", "actions", 0, "words"],
        "internal_error",
    )


async def test_shared_bytes_never_cross_audiences(both, http):
    """All follow live with one document, so each event goes to all in one turn of the server's loop."""
    party = await gather(http)
    readers = [*party.players, await party.admit("Sam", "spectator"), await party.key("read")]
    following = f"subscription($id: ID!) {{ tableEvents(tableId: $id) {EVENT} }}"
    async with AsyncExitStack() as stack:
        streams = [await stack.enter_async_context(subscribe(r, following, id=party.id)) for r in readers]
        seen = [[await anext(stream)] for stream in streams]
        await party.play_until("betting_opened")
        for player in party.players:
            for visibility in ("self", "gm", "blind"):
                last = await player.command(party.id, "roll", {"notation": "8d100", "visibility": visibility})
        async with asyncio.timeout(60):
            for events, stream in zip(seen, streams, strict=True):
                events += [await anext(stream) for _ in range(last["seq"] - 1)]
    page = f"query($id: ID!) {{ events(tableId: $id, first: 200) {{ nodes {EVENT} }} }}"
    for reader, events in zip(readers, seen, strict=True):
        assert (
            events == from_json(await both.stock(reader, page, {"id": party.id}))["data"]["events"]["nodes"]
        )
    assert len(set(map(to_json, seen))) == len(party.players) + 1  # Only the onlookers saw the same.


async def test_an_event_is_rendered_once_for_each_audience_and_choice_of_variables(both, http):
    party = await gather(http, 3)
    rolled = await party.host.command(party.id, "roll", {"notation": "d20", "visibility": "self"})
    text = """subscription($id: ID!, $more: Boolean!) {
        tableEvents(tableId: $id) { type @include(if: $more) ... on DiceRolled { roll { total } } }
    }"""
    cached = await both.services.cache.at(party.id)
    (record,) = await cached.records(both.services.database, rolled["seq"] - 1, rolled["seq"])
    waiting = []
    for player, more in zip([*party.players, party.players[1]], [True, True, True, False], strict=True):
        call = both.call(player)
        request = await both.engine.prepare(call, text, None, {"id": party.id, "more": more})
        waiting.append((request, record.shown_to((await call.access(party.id)).viewer)))
    roller, bo, cy, terse = [request.render(call, shown) for request, shown in waiting]
    assert bo is cy
    assert [from_json(each)["data"]["tableEvents"] for each in (roller, bo, terse)] == [
        {"type": "dice_rolled", "roll": {"total": rolled["events"][0]["data"]["roll"]["total"]}},
        {"type": "dice_rolled", "roll": None},
        {"roll": None},
    ]
