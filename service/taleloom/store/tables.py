"""The rows of tables themselves, and of who is at them."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Row,
    Select,
    any_,
    bindparam,
    case,
    delete,
    func,
    literal,
    select,
    text,
    true,
    update,
)
from sqlalchemy.dialects.postgresql import insert

from taleloom.store.credentials import refusing_orphans
from taleloom.store.database import Rows, Sql
from taleloom.store.for_each import for_each
from taleloom.store.held import Prepared
from taleloom.store.schema import ID, events, invites, keys, members, notices, tables, user_tables, users


class Head(NamedTuple):
    """A log's last event. Its time tells it from one that had the same `seq` before a failover or restore."""

    seq: int
    at: datetime | None = None


_HEAD_AT = select(events.c.at).filter_by(table_id=tables.c.id, seq=tables.c.seq).scalar_subquery().label("at")
_HEAD = select(tables.c.id, tables.c.seq, _HEAD_AT)
_OWN_HEAD_AT = select(events.c.at).filter_by(table_id=bindparam("id"), seq=tables.c.seq).scalar_subquery()
_TABLE = select(tables, _OWN_HEAD_AT.label("at")).where(tables.c.id == bindparam("id"))
_HEADS = _HEAD.where(tables.c.id == any_(bindparam("ids", type_=ARRAY(ID))))
_SUMMARY = (tables.c.id, tables.c.game, tables.c.name, tables.c.status, tables.c.seq, tables.c.awaited)
_PLACE = (*_SUMMARY, members.c.role, members.c.read_seq)
_IDS_OF_USER = select(func.array_agg(user_tables.c.table_id)).where(
    user_tables.c.user_id == bindparam("user_id"), user_tables.c.table_id > bindparam("after")
)

_OVERDUE = text(
    "SELECT id FROM tables WHERE deadline <= :now AND game = ANY(:games) ORDER BY deadline LIMIT :limit"
)
_CLAIM = Prepared("""
WITH claimed AS (
    UPDATE tables SET deadline = :until WHERE id = :id AND EXISTS (
        SELECT FROM tables WHERE id = :id AND deadline <= :now FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING *
)
SELECT *, (SELECT at FROM events WHERE table_id = :id AND seq = claimed.seq) AS at FROM claimed
""")


async def add(sql: Sql, **row: Any) -> bool:
    """In a transaction. False if its creator has used that `creation_key` before."""
    made = insert(user_tables).values(
        user_id=row["created_by"], table_id=row["id"], creation_key=row.get("creation_key")
    )
    with refusing_orphans():
        if is_new := bool(await sql(made.on_conflict_do_nothing().returning(user_tables.c.table_id))):
            await sql(insert(tables).values(row))
    return is_new


async def created_with(sql: Sql, user_id: str, key: str) -> str | None:
    rows = await sql(select(user_tables.c.table_id).filter_by(user_id=user_id, creation_key=key))
    return rows[0].table_id if rows else None


async def find(sql: Sql, table_id: str) -> Row[Any] | None:
    rows = await sql(_TABLE, id=table_id)
    return rows[0] if rows else None


async def remove(sql: Sql, table_id: str) -> None:
    """In a transaction. On Citus, no foreign key reaches the rows that are not kept in its shard."""
    await sql(delete(tables).where(tables.c.id == table_id))
    for elsewhere in (keys, invites, notices, user_tables):
        await sql(delete(elsewhere).filter_by(table_id=table_id))


async def heads(sql: Sql, table_ids: Collection[str]) -> dict[str, Head]:
    return {row.id: Head(row.seq, row.at) for row in await sql(_HEADS, ids=list(table_ids))}


async def claim_overdue(sql: Sql, games: Collection[str], now: datetime, until: datetime, limit: int) -> Rows:
    """Other servers leave these alone `until` then. An append sets the true deadline again."""
    due = await sql(_OVERDUE, games=list(games), now=now, limit=limit)
    return await for_each(sql, _CLAIM, due, now=now, until=until)


async def put_off(sql: Sql, table_id: str, seq: int, until: datetime | None) -> None:
    await sql(update(tables).filter_by(id=table_id, seq=seq).values(deadline=until))


async def ids_of_user(sql: Sql, user_id: str, after: str = "") -> list[str]:
    """Of every table that they have been at."""
    return (await sql(_IDS_OF_USER, user_id=user_id, after=after))[0][0] or []


def _any_of(ids: list[str]) -> ColumnElement[Any]:
    """Citus asks only the shards that a statement names. For an empty list it would ask them all."""
    return any_(literal(ids or [""], ARRAY(ID)))


def _of_user(user_id: str, ids: ColumnElement[Any], *columns: Any) -> Select[*tuple[Any, ...]]:
    """Of these tables, those that they are still at."""
    there = select(*columns).join_from(members, tables).where(members.c.table_id == ids, tables.c.id == ids)
    return there.where(members.c.user_id == user_id, members.c.role.is_not(None))


async def count_kept(sql: Sql, user_id: str) -> int:
    """The tables that this user made and has not left."""
    kept = _of_user(user_id, _any_of(await ids_of_user(sql, user_id)), func.count())
    return int((await sql(kept.where(tables.c.created_by == user_id)))[0][0])


async def of_user(sql: Sql, user_id: str, after: str, limit: int | None, awaited: bool = False) -> Rows:
    query = _of_user(user_id, _any_of(await ids_of_user(sql, user_id, after)), *_PLACE)
    if awaited:
        query = query.where(tables.c.awaited.has_key(user_id))
    return await sql(query.order_by(members.c.table_id).limit(limit))


def _with_last_event(query: Select[*tuple[Any, ...]], ids: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    """One lookup by key for each table, however long its log is. Only a long summary needs the data."""
    last = (
        select(events.c.at, events.c.summary, events.c.secret_summary, events.c.quotes)
        .add_columns(case((events.c.quotes.is_not(None), events.c.data)).label("data"))
        .where(events.c.table_id == tables.c.id, events.c.seq == tables.c.seq)
        .where(events.c.table_id == ids)  # Citus does not carry the outer condition past a LIMIT.
        .limit(1)  # Or the planner might join the whole of `events`.
        .lateral()
    )
    return query.add_columns(tables.c.created_at, last).outerjoin(last, true())


async def home_of_user(sql: Sql, user_id: str, after: str, limit: int) -> Rows:
    ids = _any_of(await ids_of_user(sql, user_id, after))
    query = _with_last_event(_of_user(user_id, ids, *_PLACE), ids)
    return await sql(query.order_by(members.c.table_id).limit(limit))


async def home_of_key(sql: Sql, table_id: str, after: str) -> Rows:
    own = select(*_SUMMARY, literal("integration").label("role"), literal(0).label("read_seq"))
    query = _with_last_event(own.select_from(tables), literal(table_id, ID))
    return await sql(query.where(tables.c.id == table_id, tables.c.id > after))


async def mark_read(sql: Sql, table_id: str, user_id: str, seq: int) -> None:
    mine = update(members).filter_by(table_id=table_id, user_id=user_id)
    await sql(mine.where(members.c.read_seq < seq).values(read_seq=seq))


async def member(sql: Sql, table_id: str, user_id: str) -> Row[Any] | None:
    rows = await sql(select(members).where(members.c.table_id == table_id, members.c.user_id == user_id))
    return rows[0] if rows else None


async def last_removal(sql: Sql, table_id: str) -> datetime | None:
    """Of those who have not come back."""
    gone = select(func.max(members.c.removed_at)).where(
        members.c.table_id == table_id, members.c.role.is_(None)
    )
    last: datetime | None = (await sql(gone))[0][0]
    return last


async def players(sql: Sql, table_id: str) -> set[str]:
    seated = select(members.c.user_id).filter_by(table_id=table_id, role="player")
    return {row.user_id for row in await sql(seated)}


async def drop_spectator(sql: Sql, table_id: str, user_id: str, removed: bool) -> bool:
    watching = (members.c.table_id == table_id, members.c.user_id == user_id, members.c.role == "spectator")
    gone = update(members).where(*watching).values(role=None)
    if removed:
        gone = gone.values(removed_at=func.now())
    return bool(await sql(gone.returning(members.c.user_id)))


async def spectators(sql: Sql, table_id: str, after: str, limit: int) -> Rows:
    return await sql(
        select(users.c.id, users.c.name)
        .join_from(members, users)
        .where(members.c.table_id == table_id, members.c.role == "spectator", members.c.user_id > after)
        .order_by(members.c.user_id)
        .limit(limit)
    )
