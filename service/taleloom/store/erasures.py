"""The queue of erasures, and rewriting the rows of a table's log."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Row, delete, func, or_, select, text, update
from sqlalchemy.dialects.postgresql import insert

from taleloom.store.database import Rows, Sql
from taleloom.store.for_each import for_each
from taleloom.store.held import Prepared
from taleloom.store.schema import claim_codes, erasures, events, keys, members, retries, snapshots, tables

MOST_UNDER_WAY = 100  # On all servers together. A claim looks past so many.

_ASK_FOR_USER = Prepared("""
INSERT INTO erasures (table_id, id, user_id, key_names, due_at)
SELECT id, CAST(:user_id AS text), CAST(:user_id AS text),
    ARRAY(SELECT name FROM keys WHERE table_id = :table_id AND created_by = :user_id),
    now() + CAST(:wait AS interval)
FROM tables WHERE id = :table_id FOR KEY SHARE
ON CONFLICT DO NOTHING
""")

_REWRITE_EVENTS = text("""
UPDATE events e SET version = n.version, actor = n.actor, data = n.data, summary = n.summary,
    secret_summary = n.secret_summary, quotes = n.quotes
FROM jsonb_to_recordset(CAST(CAST(:rows AS text) AS jsonb)) AS n(
    seq int, version smallint, actor jsonb, data jsonb, summary text, secret_summary text, quotes jsonb)
WHERE e.table_id = :id AND e.seq BETWEEN :first AND :last AND e.seq = n.seq
""")

_REWRITE_ENTRIES = text("""
UPDATE entries e SET fields = n.fields
FROM jsonb_to_recordset(CAST(CAST(:rows AS text) AS jsonb)) AS n(
    pile text COLLATE "C", number int, seq int, fields jsonb)
WHERE e.table_id = :id AND e.pile = ANY(:piles) AND e.number = ANY(:numbers)
    AND e.pile = n.pile AND e.number = n.number AND e.seq = n.seq
""")


async def ask(sql: Sql, table_id: str, erasure_id: str, **what: Any) -> None:
    """Its id says what it erases, so asking twice asks once."""
    await sql(insert(erasures).values(table_id=table_id, id=erasure_id, **what).on_conflict_do_nothing())


async def ask_for_user(sql: Sql, user_id: str, wait: timedelta, search_logs: bool = False) -> None:
    """At every table that they have been at. Once the account has gone, only the logs say which."""
    places = [
        select(members.c.table_id).filter_by(user_id=user_id),
        select(keys.c.table_id).filter_by(created_by=user_id),
        select(tables.c.id).filter_by(created_by=user_id),
    ]
    if search_logs:
        places.append(select(events.c.table_id).where(events.c.data["owner"].astext == user_id))
    found = {row[0] for place in places for row in await sql(place.distinct())}
    await for_each(sql, _ASK_FOR_USER, [{"table_id": id} for id in sorted(found)], user_id=user_id, wait=wait)
    for erasure in await pending(sql, id=user_id):
        await _put_off(sql, erasure, wait)


async def _put_off(sql: Sql, erasure: Row[Any], wait: timedelta, *only_if: Any, **more: Any) -> Rows:
    """One that is being carried out is locked, and is left alone."""
    it = {"table_id": erasure.table_id, "id": erasure.id}
    free = select(erasures.c.id).filter_by(**it).where(*only_if).with_for_update(skip_locked=True)
    later = update(erasures).filter_by(**it).where(free.correlate(None).exists())
    return await sql(later.values(due_at=func.now() + wait, **more).returning(erasures))


async def claim(sql: Sql, games: Collection[str], term: timedelta) -> Row[Any] | None:
    is_due = erasures.c.due_at <= func.now()
    playable = select(tables.c.id).where(tables.c.id == erasures.c.table_id, tables.c.game.in_(games))
    due = select(erasures.c.table_id, erasures.c.id).where(is_due, playable.exists())
    for erasure in await sql(due.order_by(erasures.c.due_at).limit(MOST_UNDER_WAY)):
        for claimed in await _put_off(sql, erasure, term, is_due):
            return claimed
    return None


async def put_off(sql: Sql, erasure: Row[Any], wait: timedelta, error: str | None = None) -> None:
    await _put_off(sql, erasure, wait, last_error=error)


async def pending(sql: Sql, **match: str) -> Rows:
    return await sql(select(erasures).filter_by(**match).order_by(erasures.c.created_at))


async def begin(sql: Sql, erasure: Row[Any]) -> bool:
    """Hold it until the transaction ends. False if it is done, or someone else is rewriting its table.

    Commands go on meanwhile. Deleting the table waits, or the two could deadlock.
    """
    await sql(text("SET LOCAL idle_in_transaction_session_timeout = '60s'"))
    alone = func.pg_try_advisory_xact_lock(func.hashtextextended(f"erasing {erasure.table_id}", 0))
    table = select(tables.c.id).filter_by(id=erasure.table_id).with_for_update(read=True, key_share=True)
    own = select(erasures.c.id).filter_by(table_id=erasure.table_id, id=erasure.id).with_for_update()
    return bool((await sql(select(alone)))[0][0] and await sql(table) and await sql(own))


async def end(sql: Sql, erasure: Row[Any]) -> None:
    await sql(delete(erasures).filter_by(table_id=erasure.table_id, id=erasure.id))


async def start_of_command(sql: Sql, table_id: str, seq: int) -> int:
    """The last event of the command before the one that made this event."""
    earlier = select(events.c.seq).where(events.c.table_id == table_id, events.c.seq < seq, events.c.closes)
    rows = await sql(earlier.order_by(events.c.seq.desc()).limit(1))
    return int(rows[0].seq) if rows else 0


async def rewrite_events(sql: Sql, table_id: str, rows: list[dict[str, Any]]) -> None:
    if rows:
        span = {"first": rows[0]["seq"], "last": rows[-1]["seq"]}
        await sql(_REWRITE_EVENTS, id=table_id, rows=to_json(rows).decode(), **span)


async def rewrite_entries(sql: Sql, table_id: str, rows: list[dict[str, Any]]) -> None:
    if rows:
        places = {"piles": list({row["pile"] for row in rows}), "numbers": [row["number"] for row in rows]}
        await sql(_REWRITE_ENTRIES, id=table_id, rows=to_json(rows).decode(), **places)


async def replace_snapshots(
    sql: Sql, table_id: str, first: int, last: int, format: str, states: dict[int, str]
) -> None:
    await sql(delete(snapshots).where(snapshots.c.table_id == table_id, snapshots.c.seq.between(first, last)))
    for seq, state in states.items():
        await sql(insert(snapshots).values(table_id=table_id, format=format, seq=seq, state=state))


async def note_rewritten(sql: Sql, table_id: str, name: str, seq: int) -> None:
    await sql(update(tables).filter_by(id=table_id).values(name=name, erased_seq=seq))


async def forget_sender(sql: Sql, table_id: str, user_id: str | None, seats: Collection[str]) -> None:
    """An idempotency key is text of the sender's own, and a fingerprint is a hash of their words."""
    sent = select(events.c.actor["seat"].astext).filter_by(table_id=table_id, seq=retries.c.first_seq)
    theirs = or_(retries.c.caller == user_id, sent.scalar_subquery().in_(seats))
    await sql(delete(retries).where(retries.c.table_id == table_id, theirs))
    await sql(delete(claim_codes).where(claim_codes.c.table_id == table_id, claim_codes.c.seat.in_(seats)))


async def forget_maker(sql: Sql, table_id: str, user_id: str) -> None:
    made = update(tables).filter_by(id=table_id, created_by=user_id)
    await sql(made.values(created_by=f"erased_{table_id}", creation_key=None))
