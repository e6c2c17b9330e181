"""Reading a table's log, and what is kept beside it: snapshots, piles and retry keys."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Row, bindparam, delete, func, literal, select, text
from sqlalchemy.dialects.postgresql import insert

from taleloom.store.database import Rows, Sql
from taleloom.store.held import Prepared
from taleloom.store.schema import entries, events, retries, snapshots, tables
from taleloom.store.tables import Head

RETRIES_LAST = timedelta(days=8)

# One row at a time, so that it stops reading once it has enough bytes. The first row always fits.
_EVENTS = Prepared("""
WITH RECURSIVE page AS (
    SELECT e.*, size, size AS total FROM events e, octet_length(CAST(data AS text)) AS size
    WHERE table_id = :id AND seq = CAST(:after AS int) + 1 AND seq <= :until
    UNION ALL
    SELECT next.*, total + next.size FROM page, LATERAL (
        SELECT e.*, octet_length(CAST(data AS text)) AS size FROM events e
        WHERE table_id = :id AND seq = page.seq + 1 LIMIT 1
    ) AS next
    WHERE page.seq < :until AND total + next.size <= :most_bytes
)
SELECT * FROM page ORDER BY seq
""")

_CHOSEN = text("""
WITH RECURSIVE page AS (
    SELECT e.*, size, size AS total, 1 AS place FROM events e, octet_length(CAST(data AS text)) AS size
    WHERE table_id = :id AND seq = (CAST(:seqs AS int[]))[1]
    UNION ALL
    SELECT next.*, total + next.size, place + 1 FROM page, LATERAL (
        SELECT e.*, octet_length(CAST(data AS text)) AS size FROM events e
        WHERE table_id = :id AND seq = (CAST(:seqs AS int[]))[page.place + 1] LIMIT 1
    ) AS next
    WHERE total + next.size <= :most_bytes
)
SELECT * FROM page ORDER BY place
""")

_TIME = Prepared("SELECT at FROM events WHERE table_id = :id AND seq = :seq")

_HEAD = Prepared("""
SELECT seq, (SELECT at FROM events WHERE table_id = :id AND seq = t.seq) FROM tables t WHERE id = :id
""")

_RETRY = Prepared("""
SELECT fingerprint, first_seq, last_seq FROM retries WHERE table_id = :id AND caller = :caller AND key = :key
""")

_SNAPSHOT = (
    select(snapshots.c.state)
    .where(snapshots.c.table_id == bindparam("id"), snapshots.c.format == bindparam("format"))
    .where(snapshots.c.seq <= bindparam("at"))
    .order_by(snapshots.c.seq.desc())
    .limit(1)
)


async def read_events(sql: Sql, table_id: str, after: int, until: int, most_bytes: int) -> Rows:
    return await sql(_EVENTS, id=table_id, after=after, until=until, most_bytes=most_bytes)


async def find_events(
    sql: Sql, table_id: str, after: int, until: int, types: Collection[str], limit: int, backward: bool
) -> list[int]:
    """Types are searched for within the table's log. An index of them would slow every command."""
    if not types:
        return list((range(until, after, -1) if backward else range(after + 1, until + 1))[:limit])
    seq = events.c.seq
    found = select(seq).where(
        events.c.table_id == table_id, seq > after, seq <= until, events.c.type.in_(types)
    )
    return [row.seq for row in await sql(found.order_by(seq.desc() if backward else seq).limit(limit))]


async def read_chosen(sql: Sql, table_id: str, seqs: list[int], most_bytes: int) -> Rows:
    return await sql(_CHOSEN, id=table_id, seqs=seqs, most_bytes=most_bytes)


async def head_of(sql: Sql, table_id: str) -> Head | None:
    rows = await sql(_HEAD, id=table_id)
    return Head(*rows[0]) if rows else None


async def time_of(sql: Sql, table_id: str, seq: int) -> datetime | None:
    rows = await sql(_TIME, id=table_id, seq=seq)
    return rows[0].at if rows else None


async def events_of_types(sql: Sql, table_id: str, types: Collection[str]) -> Rows:
    chosen = select(events).where(events.c.table_id == table_id, events.c.type.in_(types))
    return await sql(chosen.order_by(events.c.seq))


async def length_of_summaries(sql: Sql, table_id: str) -> int:
    """In characters, without the long texts that they quote."""
    total = func.coalesce(func.sum(func.char_length(events.c.summary)), 0)
    return int((await sql(select(total).where(events.c.table_id == table_id)))[0][0])


async def find_retry(sql: Sql, table_id: str, caller: str, key: str) -> Row[Any] | None:
    rows = await sql(_RETRY, id=table_id, caller=caller, key=key)
    return rows[0] if rows else None


async def forget_old_retries(sql: Sql) -> None:
    await sql(delete(retries).where(retries.c.created_at < func.now() - RETRIES_LAST))


async def latest_snapshot(sql: Sql, table_id: str, format: str, at: int) -> str | None:
    rows = await sql(_SNAPSHOT, id=table_id, format=format, at=at)
    return rows[0].state if rows else None


async def replace_snapshots(sql: Sql, table_id: str, format: str, seq: int, state: str, head: int) -> None:
    """Keep a snapshot made by replay, and drop those in other formats.

    `head` was known before the replay began. It is not kept if text has been erased since, or is being.
    """
    await sql(delete(snapshots).where(snapshots.c.table_id == table_id, snapshots.c.format != format))
    values = select(tables.c.id, literal(format), literal(seq), literal(state))
    clean = values.where(tables.c.id == table_id, tables.c.erased_seq <= head)
    row = insert(snapshots).from_select(
        ["table_id", "format", "seq", "state"], clean.with_for_update(read=True, skip_locked=True)
    )
    await sql(row.on_conflict_do_nothing())


async def read_entries(sql: Sql, table_id: str, pile: str, after: int, until: int) -> list[dict[str, Any]]:
    rows = await sql(
        select(entries.c.number, entries.c.fields)
        .where(entries.c.table_id == table_id, entries.c.pile == pile)
        .where(entries.c.number > after, entries.c.number <= until)
        .order_by(entries.c.number, entries.c.seq)
    )
    merged: dict[int, dict[str, Any]] = {}
    for row in rows:
        merged.setdefault(row.number, {}).update(row.fields)
    return list(merged.values())
