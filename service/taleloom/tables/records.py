"""Between the rules' records and the store's rows."""

from contextlib import suppress
from functools import cache
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Row

from taleloom.engine.builtin.bots import due_at
from taleloom.engine.builtin.seating import SeatingEvent, SeatLeft, next_host
from taleloom.engine.builtin.undo import CommandUndone
from taleloom.engine.catalog import BUILTIN_EVENTS, events_of
from taleloom.engine.effects import SetMembership
from taleloom.engine.play import Outcome
from taleloom.engine.records import Record
from taleloom.engine.registry import not_installed
from taleloom.engine.snapshots import dump_snapshot, snapshot_format
from taleloom.engine.table import AnyTable
from taleloom.engine.viewer import Actor, Role
from taleloom.kit.events import Event
from taleloom.kit.rules import Rules
from taleloom.kit.seats import Seat, Seating
from taleloom.models import MAX_INT
from taleloom.refusals import CannotLoad
from taleloom.store import credentials, log, schema, tables
from taleloom.store.append import Append
from taleloom.store.database import Rows, Sql
from taleloom.store.quotes import SHORTEST, cut_quotes, whole_summaries
from taleloom.tables.damage import unreadable

SNAPSHOT_EVERY = 50  # At 100, PostgreSQL works a twentieth less, but cold loads hold up other tables.
ROW_BYTES = 250  # What an event takes besides its data and summary, with its index.


def _restore(rules: Rules, row: Row[Any]) -> Event[Any]:
    kind = events_of(rules).get(row.type)
    if kind is None or row.version > kind.version:
        raise not_installed(f"another version of {rules.name}")
    return kind.restore(row.version, row.data)


async def read_seating(sql: Sql, table_id: str) -> Seating:
    """For a table that cannot be loaded, and so cannot be left. A deleted account or key counts as gone."""
    seats = Seating()
    kinds = {tag: kind for tag, kind in BUILTIN_EVENTS.items() if issubclass(kind, SeatingEvent)}
    for row in await log.events_of_types(sql, table_id, list(kinds)):
        with suppress(ValueError, KeyError):  # It may be the damaged one.
            kinds[row.type].restore(row.version, row.data).reseat(seats)
    keys = await credentials.page(sql, schema.keys, "", None, table_id=table_id)
    players = await tables.players(sql, table_id)
    for seat in seats.present:
        if seats.all[seat].owner not in players | {key.id for key in keys}:
            SeatLeft(seat=seat, removed=False).reseat(seats)
    for user in sorted(players - {seat.owner for seat in seats.all.values()}):
        place = user if seats.host in (None, *seats.all) else seats.host or user
        seats.all[place] = Seat(place, user, "")
    if seats.seatless_host and not await tables.member(sql, table_id, seats.seatless_host):
        seats.seatless_host = None
    seats.host = seats.host if seats.is_present(seats.host) else next_host(seats)
    return seats


async def read_records(
    sql: Sql, rules: Rules, table_id: str, after: int, until: int, most_bytes: int = MAX_INT
) -> list[Record]:
    """It stops short of an event that cannot be read, and refuses if that is the first."""
    return _records_of(rules, table_id, await log.read_events(sql, table_id, after, until, most_bytes))


async def read_chosen(
    sql: Sql, rules: Rules, table_id: str, seqs: list[int], most_bytes: int
) -> list[Record]:
    """In the order given. It stops short as `read_records` does."""
    records = _records_of(rules, table_id, await log.read_chosen(sql, table_id, seqs, most_bytes))
    if seqs and not records:
        raise unreadable(table_id, seqs[0])
    return records


def _records_of(rules: Rules, table_id: str, rows: Rows) -> list[Record]:
    records: list[Record] = []
    for row in rows:
        try:
            records.append(_record_of(rules, row))
        except Exception as error:
            if records:
                break
            raise (error if isinstance(error, CannotLoad) else unreadable(table_id, row.seq)) from None
    return records


def _record_of(rules: Rules, row: Row[Any]) -> Record:
    actor = row.actor and Actor.model_validate(row.actor)
    summaries = whole_summaries(row._mapping).values() if row.quotes else (row.summary, row.secret_summary)
    summary, secret_summary = summaries
    return Record(row.seq, row.at, actor, _restore(rules, row), summary, secret_summary, row.closes, row.size)


def row_of(record: Record) -> dict[str, Any]:
    return {
        "seq": record.seq,
        "type": record.event.tag,
        "version": record.event.version,
        "at": record.at,
        "closes": record.closes,
        "actor": record.actor,
        "data": record.event.stored(),
        "summary": record.summary,
        "secret_summary": record.secret_summary,
    }


@cache
def _dumps_whole(kind: type[Event[Any]]) -> bool:
    return not any(field.exclude or field.exclude_if for field in kind.model_fields.values())


def _texts_of(record: Record) -> tuple[bytes, str, str | None, str | None]:
    """Its data, summaries and quotes as they are stored. Most go to JSON with no dict on the way."""
    event, summary, secret = record.event, record.summary, record.secret_summary
    if len(summary) < SHORTEST and len(secret or "") < SHORTEST and _dumps_whole(type(event)):
        return event.__pydantic_serializer__.to_json(event, round_trip=True), summary, secret, None
    row = cut_quotes(row_of(record))
    quotes = row["quotes"] and to_json(row["quotes"]).decode()
    return to_json(row["data"]), row["summary"], row["secret_summary"], quotes


def awaited_owners(table: AnyTable) -> dict[str, int]:
    """The users and keys that the table waits on, each with the `seq` at which it last began to."""
    owners: dict[str, int] = {}
    for seat, wait in table.waits.items():
        if not (taken := table.game.seats.all[seat]).bot:
            owners[taken.owner] = max(wait.seq, owners.get(taken.owner, 0))
    return owners


def _role_of(membership: SetMembership) -> Role | None:
    return Role.PLAYER if membership.playing else Role.SPECTATOR if membership.watching else None


def append_of(rules: Rules, outcome: Outcome, retry: dict[str, str] | None = None) -> Append:
    table = outcome.table
    base = outcome.before.seq
    append = Append(
        table_id=table.id,
        base=base,
        base_at=outcome.before.at if base else None,
        seq=table.seq,
        status=table.status,
        awaited=awaited_owners(table),
        deadline=due_at(table),
        events=[],
        members=[
            {"user_id": each.user, "role": _role_of(each), "removed": each.removed}
            for each in outcome.effects
            if isinstance(each, SetMembership)
        ],
        name=None if table.name == outcome.before.name else table.name,
        retry=retry,
    )
    actor, actor_json = None, None
    for record in outcome.records:
        event = record.event
        if record.actor is not actor:
            actor, actor_json = record.actor, to_json(record.actor).decode() if record.actor else None
        data, summary, secret_summary, quotes = _texts_of(record)
        head = (table.id, record.seq, event.tag, event.version, record.at, record.closes)
        append.events.append((*head, actor_json, data.decode(), summary, secret_summary, quotes))
        record.size = len(data)
        append.size += ROW_BYTES + record.size + len(summary)
        if type(event) is CommandUndone:
            append.undone_from = event.first_seq
    if base // SNAPSHOT_EVERY != table.seq // SNAPSHOT_EVERY:
        append.snapshot = {"format": snapshot_format(rules), "state": dump_snapshot(rules, table)}
        append.size += len(append.snapshot["state"])
    if outcome.writes:
        entries = to_json([write._asdict() for write in outcome.writes])
        append.entries = entries.decode()
        append.size += len(entries)
    return append
