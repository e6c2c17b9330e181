"""Deleting idle tables and empty accounts."""

from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, Select, Table, select

from taleloom.store import credentials, directory, moderation, schema, tables
from taleloom.store.database import Sql
from taleloom.store.pubsub import notify
from taleloom.tables import pubsub_messages
from taleloom.tables.services import Services

PAGE = 200


class Kind(NamedTuple):
    name: str
    rows: Table
    listing: Select[*tuple[Any, ...]]
    is_due: Callable[[timedelta], ColumnElement[bool]]
    remove: Callable[[Sql, str], Awaitable[object]]
    message: Callable[[str], str]


async def _remove_user(sql: Sql, user_id: str) -> None:
    await credentials.remove(sql, schema.users, id=user_id)


ACCOUNTS = Kind(
    "account", schema.users, directory.EMPTY_USERS, directory.is_empty, _remove_user, pubsub_messages.revoked
)
TABLES = Kind(
    "table", schema.tables, directory.TABLES, directory.is_idle, tables.remove, pubsub_messages.deleted
)


async def due(services: Services, kind: Kind, age: timedelta) -> AsyncIterator[Row[Any]]:
    after, query = "", kind.listing.where(kind.is_due(age)).order_by(kind.rows.c.id).limit(PAGE)
    while rows := await services.history(query.where(kind.rows.c.id > after)):
        for row in rows:
            yield row
        after = rows[-1].id


async def expire(services: Services, kind: Kind, row_id: str, age: timedelta, reason: str | None) -> bool:
    """False if it has come back into use. That is asked with its row locked, so no late move is lost."""
    it = kind.rows.c.id == row_id
    async with services.database.transaction() as sql:
        if not await sql(select(kind.rows.c.id).where(it).with_for_update(skip_locked=True)):
            return False
        if not await sql(select(kind.rows.c.id).where(it, kind.is_due(age))):
            return False
        await kind.remove(sql, row_id)
        await moderation.record(sql, "expire", row_id, reason)
        await notify(sql, kind.message(row_id))
    return True


async def expire_on_schedule(services: Services) -> None:
    """Accounts first, as `admin expire` does, so that a dry run names the same ones."""
    settings = services.settings
    for kind, days in ((ACCOUNTS, settings.expire_accounts_days), (TABLES, settings.expire_tables_days)):
        if days:
            async for row in due(services, kind, age := timedelta(days)):
                await expire(services, kind, row.id, age, f"On schedule, after {days} days")
