"""Writing commands to the log: all of a command or none of it, and many tables to a commit."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic_core import to_json
from sqlalchemy import text

from taleloom.store.database import PreparedSql, Sql
from taleloom.store.held import Prepared
from taleloom.store.tables import Head

Fields = dict[str, Any]


@dataclass
class Append:
    """One command's writes, good only while the head is (`base`, `base_at`). Fields are as in _APPEND."""

    table_id: str
    base: int
    base_at: datetime | None
    seq: int
    status: str
    awaited: dict[str, int]
    deadline: datetime | None
    events: list[Fields]
    entries: list[Fields] = field(default_factory=list)
    members: list[Fields] = field(default_factory=list)
    name: str | None = None  # If it has changed.
    undone_from: int | None = None
    retry: Fields | None = None
    snapshot: Fields | None = None
    size: int = 0  # About how many bytes it stores.
    traceparent: str | None = None  # For its deliveries. It is not stored.


# SKIP LOCKED counts a table that someone else is writing as lost, so batches never wait or deadlock.
_APPEND = Prepared("""
WITH batch AS (
    SELECT * FROM jsonb_to_recordset(CAST(CAST(:batch AS text) AS jsonb)) AS b(
        table_id text COLLATE "C", base int, base_at timestamptz, seq int, status text, awaited jsonb,
        deadline timestamptz, events jsonb, entries jsonb, members jsonb, undone_from int,
        name text, retry jsonb, snapshot jsonb)
), won AS MATERIALIZED (
    SELECT b.* FROM batch b, LATERAL (
        SELECT FROM tables t WHERE t.id = b.table_id AND t.seq = b.base FOR NO KEY UPDATE SKIP LOCKED
    ) AS locked
    WHERE b.base_at IS NOT DISTINCT FROM (SELECT at FROM events WHERE table_id = b.table_id AND seq = b.base)
        AND (b.retry IS NULL OR (
            SELECT true FROM retries
            WHERE table_id = b.table_id AND caller = b.retry->>'caller' AND key = b.retry->>'key'
        ) IS NULL)
), heads AS (
    UPDATE tables t SET seq = w.seq, status = w.status, awaited = w.awaited, deadline = w.deadline,
        name = coalesce(w.name, t.name)
    FROM won w WHERE t.id = w.table_id AND t.id = ANY(ARRAY(SELECT table_id FROM won))
), logged AS (
    INSERT INTO events (
        table_id, seq, type, version, at, closes, actor, data, summary, secret_summary, quotes)
    SELECT w.table_id, e.* FROM won w, jsonb_to_recordset(w.events) AS e(
        seq int, type text, version smallint, at timestamptz, closes bool,
        actor jsonb, data jsonb, summary text, secret_summary text, quotes jsonb)
), piled AS (
    INSERT INTO entries (table_id, pile, number, seq, fields)
    SELECT w.table_id, e.* FROM won w, jsonb_to_recordset(w.entries) AS e(
        pile text, number int, seq int, fields jsonb)
), unpiled AS (
    DELETE FROM entries e USING won w
    WHERE e.table_id = ANY(ARRAY(SELECT table_id FROM won WHERE undone_from IS NOT NULL))
        AND e.table_id = w.table_id AND e.seq >= w.undone_from
), seated AS (
    INSERT INTO members (table_id, user_id, role, removed_at)
    SELECT w.table_id, m.user_id, m.role, CASE WHEN m.removed THEN now() END
    FROM won w, jsonb_to_recordset(w.members) AS m(user_id text COLLATE "C", role text, removed bool),
        LATERAL (SELECT FROM users u WHERE u.id = m.user_id FOR KEY SHARE) AS still_a_user
    ON CONFLICT (table_id, user_id) DO UPDATE SET role = excluded.role, removed_at = excluded.removed_at
), remembered AS (
    INSERT INTO retries (table_id, caller, key, fingerprint, first_seq, last_seq)
    SELECT table_id, retry->>'caller', retry->>'key', retry->>'fingerprint', base + 1, seq
    FROM won WHERE retry IS NOT NULL
), frozen AS (
    INSERT INTO snapshots (table_id, format, seq, state)
    SELECT table_id, snapshot->>'format', seq, snapshot->>'state' FROM won WHERE snapshot IS NOT NULL
)
SELECT table_id FROM won
""")


async def append(sql: PreparedSql, batch: list[Append]) -> list[bool]:
    """Whether each was written. Of two for one table, the later loses. So does one whose key was used."""
    first = {item.table_id: item for item in reversed(batch)}
    won = {row[0] for row in await sql(_APPEND, batch=to_json(list(first.values())).decode())}
    return [item.table_id in won and first[item.table_id] is item for item in batch]


async def lock(sql: Sql, table_id: str) -> Head | None:
    """Queue for the table behind other writers, and return its head."""
    rows = await sql(text("SELECT seq FROM tables WHERE id = :id FOR NO KEY UPDATE"), id=table_id)
    return Head(rows[0].seq) if rows else None
