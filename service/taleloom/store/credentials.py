"""The rows of users, tokens, keys, invites and webhooks."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Row, Table, delete, exc, func, insert, select, update

from taleloom.refusals import NotFound, Unauthorized
from taleloom.store.database import Database, Rows, Sql
from taleloom.store.schema import invites, keys, tables

_NO_PARENT = "23503"


def _table_gone() -> NotFound:
    return NotFound("no_such_table", "The table was deleted just now.")


@contextmanager
def refusing_orphans(of_table: bool = False) -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError as error:
        if getattr(error.orig, "sqlstate", None) != _NO_PARENT:
            raise
        if of_table:
            raise _table_gone() from None
        raise Unauthorized("unknown_token", "The account was deleted just now.") from None


async def add(sql: Sql, into: Table, **row: Any) -> Row[Any]:
    with refusing_orphans("table_id" in row):
        return (await sql(insert(into).values(row).returning(into)))[0]


async def add_at_table(database: Database, into: Table, **row: Any) -> Row[Any]:
    """For keys and invites. On Citus they have no foreign key, so this takes the lock that one would."""
    table = select(tables.c.id).filter_by(id=row["table_id"]).with_for_update(read=True, key_share=True)
    async with database.transaction() as sql:
        if not await sql(table):
            raise _table_gone()
        return await add(sql, into, **row)


async def page(sql: Sql, of: Table, after: str, limit: int | None, **match: str) -> Rows:
    return await sql(select(of).filter_by(**match).where(of.c.id > after).order_by(of.c.id).limit(limit))


async def count(sql: Sql, of: Table, **match: str) -> int:
    found: int = (await sql(select(func.count().label("rows")).select_from(of).filter_by(**match)))[0].rows
    return found


async def rotate_key(sql: Sql, table_id: str, key_id: str, maker: str, digest: bytes) -> Rows:
    made = update(keys).filter_by(table_id=table_id, id=key_id, created_by=maker)
    return await sql(made.values(digest=digest).returning(keys))


async def drop_expired_invites(sql: Sql, table_id: str) -> None:
    await sql(delete(invites).where(invites.c.table_id == table_id, invites.c.expires_at <= func.now()))


async def remove(sql: Sql, of: Table, **match: str | bytes) -> Rows:
    return await sql(delete(of).filter_by(**match).returning(of))


async def live_invite(sql: Sql, digest: bytes) -> Row[Any] | None:
    rows = await sql(select(invites).where(invites.c.digest == digest, invites.c.expires_at > func.now()))
    return rows[0] if rows else None
