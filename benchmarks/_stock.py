"""Filling a database faster than the API could, through the same rules and the same append."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from sqlalchemy import insert, text

from taleloom.accounts.secrets import digest_of
from taleloom.engine.actions import choices
from taleloom.engine.builtin.lifecycle import OpenTable
from taleloom.engine.builtin.seating import Join
from taleloom.engine.play import Outcome, context_at, play
from taleloom.engine.registry import GAMES
from taleloom.engine.viewer import Role, Viewer
from taleloom.ids import now
from taleloom.kit.chance import Roots
from taleloom.kit.commands import Command
from taleloom.store import schema, tables
from taleloom.store.append import append
from taleloom.store.database import Database
from taleloom.tables.cache import CachedTable
from taleloom.tables.records import SNAPSHOT_EVERY, append_of

NAMES = ("Ada", "Bo", "Cy", "Di")

# Every id of a table and its users holds the table's tag, so that a copy needs one replacement.
_COPIED = (
    schema.users,
    schema.tokens,
    schema.tables,
    schema.members,
    schema.events,
    schema.snapshots,
    schema.entries,
)


@dataclass(frozen=True)
class Seated:
    """A stored table. Its players are 1 to 4, and later numbers are spectators."""

    tag: str

    @property
    def id(self) -> str:
        return f"tbl_{self.tag}"

    def user(self, number: int) -> str:
        return f"usr_{self.tag}_{number}"

    def token(self, number: int) -> str:
        return f"token_{self.user(number)}"


async def _add_users(database: Database, table: Seated, names: dict[int, str]) -> None:
    users = [{"id": table.user(number), "name": name} for number, name in names.items()]
    tokens = [
        user | {"user_id": user["id"], "digest": digest_of(table.token(number))}
        for number, user in zip(names, users, strict=True)
    ]
    await database(insert(schema.users).values(users))
    await database(insert(schema.tokens).values(tokens))


async def _store(database: Database, cached: CachedTable, outcomes: list[Outcome]) -> None:
    records = [record for outcome in outcomes for record in outcome.records]
    writes = [write for outcome in outcomes for write in outcome.writes]
    effects = [effect for outcome in outcomes for effect in outcome.effects]
    whole = Outcome(outcomes[0].before, outcomes[-1].table, records, writes, effects)
    if not await append(database, append_of(cached.rules, whole)):
        raise RuntimeError(f"Something else is writing {cached.id}")


async def seat_four(
    database: Database, chance: Random, game: str = "tarot_holdem", **options: object
) -> tuple[Seated, CachedTable]:
    table, rules = Seated(chance.randbytes(13).hex()[:25]), GAMES[game]
    cached = CachedTable(table.id, rules, Roots(chance.randbytes(32), chance.randbytes(32)))
    names = dict(enumerate(NAMES, 1))
    await _add_users(database, table, names)
    players = [Viewer(Role.PLAYER, table.user(number), name) for number, name in names.items()]
    roots = {"public_root": cached.roots.public, "secret_root": cached.roots.secret}
    await tables.add(
        database, id=table.id, game=game, name="Bench", created_by=table.user(1), creation_key=None, **roots
    )
    opening = OpenTable(name="Bench", options=rules.options(**options).model_dump(mode="json"))
    outcomes = []
    for player, command in zip(players, [opening, Join(), Join(), Join()], strict=True):
        outcomes.append(play(rules, cached.table, player, command, cached.roots, now()))
        cached.table = outcomes[-1].table
    await _store(database, cached, outcomes)
    return table, cached


def bots_play(cached: CachedTable, chance: Random) -> Iterator[tuple[int, Command, Outcome]]:
    """Each awaited move and who makes it, for ever. It advances the cached table, and stores nothing."""
    rules = cached.rules
    while True:
        seat = cached.table.game.seats.all[chance.choice(list(cached.table.waits))]
        viewer = Viewer(Role.PLAYER, seat.owner, seat.name, seat.id)
        offered = choices(rules.moves.values(), context_at(rules, cached.table, viewer, now()))
        awaited = (choice.offer.example for choice in offered if choice.offer.awaited)
        # As the demo's bots choose: most often the first, which games make the lively one.
        command = next(awaited)
        while chance.random() < 1 / 4:
            command = next(awaited, command)
        outcome = play(rules, cached.table, viewer, command, cached.roots, now())
        cached.table = outcome.table
        yield int(seat.owner.rpartition("_")[2]), command, outcome


async def play_to(database: Database, cached: CachedTable, length: int, chance: Random) -> None:
    """Commands are stored together up to each snapshot, which so falls where a server would put it."""
    outcomes: list[Outcome] = []
    for _, _, outcome in bots_play(cached, chance):
        outcomes.append(outcome)
        base, seq = outcomes[0].records[0].seq - 1, outcome.table.seq
        if seq >= length or base // SNAPSHOT_EVERY != seq // SNAPSHOT_EVERY:
            await _store(database, cached, outcomes)
            outcomes.clear()
        if seq >= length:
            return


async def add_spectators(database: Database, table: Seated, count: int) -> range:
    numbers = range(len(NAMES) + 1, len(NAMES) + 1 + count)
    await _add_users(database, table, dict.fromkeys(numbers, "Eve"))
    rows = [{"table_id": table.id, "user_id": table.user(number), "role": "spectator"} for number in numbers]
    await database(insert(schema.members).values(rows))
    return numbers


async def copy(database: Database, table: Seated, count: int, chance: Random) -> list[Seated]:
    """More tables with the same history, each with users and tokens of its own."""
    tags = [chance.randbytes(13).hex()[:25] for _ in range(count)]
    for kind in _COPIED:
        columns = []
        for column in kind.columns:
            stored = column.type.compile(database.engine.dialect).partition(" COLLATE")[0]
            if column.name == "digest":
                columns.append("sha256(convert_to('token_' || replace(user_id, :tag, new.tag), 'UTF8'))")
            elif stored in ("TEXT", "JSONB"):
                columns.append(f"CAST(replace(CAST({column.name} AS text), :tag, new.tag) AS {stored})")
            else:
                columns.append(column.name)
        statement = text(
            f"WITH old AS MATERIALIZED (SELECT * FROM {kind.name} WHERE {kind.columns[0].name} LIKE :like) "
            f"INSERT INTO {kind.name} ({', '.join(kind.columns.keys())}) "
            f"SELECT {', '.join(columns)} FROM unnest(CAST(:tags AS text[])) AS new(tag), old"
        )
        for start in range(0, count, 500):
            await database(statement, tag=table.tag, like=f"%{table.tag}%", tags=tags[start : start + 500])
    return [Seated(tag) for tag in tags]
