"""What a `table` subscriber costs the server for each command, beside a `tableEvents` subscriber.

In each game, three tables play whole scenes. One has no spectators, and the others have 200,
each with an account and a socket. They ask for every field: of each event, or of the table with its state and
actions. A subscriber's cost is what their table takes beyond the one with none, shared among the 200.
"""

from functools import cache
from itertools import islice
from random import Random
from typing import Any

from graphql import get_named_type

from benchmarks._load import Playing, _following, _mutation, asking, every_field, follow, sign_in, take_turns
from benchmarks._servers import Server, run, taleloom
from benchmarks._stock import NAMES, Seated, add_spectators, bots_play, seat_four
from benchmarks._wire import Wire
from benchmarks.harness import Check, duration, verdicts
from taleloom.api.graphql.schema import graphql_schema
from taleloom.api.graphql.strawberry_adapter import core_schema
from taleloom.api.names import public_name
from taleloom.engine.registry import GAMES
from taleloom.store.database import Database

SPECTATORS, WARM_UP, ROUNDS, MOVES_EACH = 200, 20, 7, 40
WAYS = ("none", "tableEvents", "table")


@cache
def whole_table(game: str) -> str:
    types: Any = core_schema(graphql_schema()).type_map
    state = public_name(GAMES[game].view)
    table = get_named_type(types["Subscription"].fields["table"].type)
    fields = (
        f"{every_field(table, but=['state'])} state {{ ... on {state} {{ {every_field(types[state])} }} }}"
    )
    return f"subscription ($id: ID!) {{ table(id: $id) {{ {fields} }} }}"


async def watch(server: Server, table: Seated, number: int, game: str) -> Wire:
    wire = await sign_in(server, table.token(number))
    wire.send(asking("table", whole_table(game), id=table.id))
    await wire.expect(b'"waitingFor"')
    return wire


async def playing(server: Server, database: Database, game: str, way: str) -> Playing:
    # Patience is long, so that no view is sent for the clock's sake alone.
    table, cached = await seat_four(database, Random(f"{game} {way}"), game, patience=3600)
    numbers = await add_spectators(database, table, SPECTATORS)
    wires = [await sign_in(server, table.token(number)) for number in range(1, len(NAMES) + 1)]
    if way == "table":
        wires += [await watch(server, table, number, game) for number in numbers]
    elif way == "tableEvents":
        wires += [
            await follow(server, table, number, cached.table.seq, _following(game)) for number in numbers
        ]
    moves = islice(bots_play(cached, Random(1)), WARM_UP + ROUNDS * MOVES_EACH)
    script = []
    for id, (player, command, outcome) in enumerate(moves):
        each = {"none": 0, "tableEvents": len(outcome.records), "table": 1}[way]
        script.append((wires[player - 1], _mutation(table, command, id, game), 2 + SPECTATORS * each))
    return Playing(wires, iter(script), b'"extensions"')


async def main() -> bool:
    checks = []
    async with taleloom() as (server, database):
        for game in ("tarot_holdem", "tavern"):
            sides = [(server, [await playing(server, database, game, way)]) for way in WAYS]
            alone, *followed = await take_turns(sides, ROUNDS, MOVES_EACH, WARM_UP)
            events, views = ((spent.server - alone.server) / SPECTATORS for spent in followed)
            checks.append(Check(GAMES[game].name, views, "tableEvents", events, duration, at_most=5))
    return verdicts(f"A `table` subscriber's cost for a command, among {SPECTATORS}", checks)


if __name__ == "__main__":
    run(main)
