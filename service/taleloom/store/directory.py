"""Finding users and tables, for the operator. These may read every row, so no request runs them."""

from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, func, literal, select

from taleloom.store.database import Rows, Sql
from taleloom.store.schema import (
    admin_acts,
    events,
    keys,
    members,
    reports,
    tables,
    tokens,
    user_tables,
    users,
)

_IS_THERE = members.c.role.is_not(None)
_TABLE_COUNTS = (
    select(members.c.user_id, func.count().label("tables")).where(_IS_THERE).group_by(members.c.user_id)
).subquery()
_MEMBER_COUNT = select(func.count()).where(members.c.table_id == tables.c.id, _IS_THERE).scalar_subquery()
_LAST_EVENT_AT = select(events.c.at).filter_by(table_id=tables.c.id, seq=tables.c.seq).scalar_subquery()
_OPEN_REPORTS = (
    select(func.count()).where(reports.c.table_id == tables.c.id, reports.c.closed_at.is_(None))
).scalar_subquery()

_USER = (users.c.id, users.c.created_at, users.c.banned_at)

USERS = select(*_USER, func.coalesce(_TABLE_COUNTS.c.tables, 0).label("tables"), users.c.name).outerjoin_from(
    users, _TABLE_COUNTS, _TABLE_COUNTS.c.user_id == users.c.id
)
EMPTY_USERS = select(*_USER, literal(0).label("tables"), users.c.name)
TABLES = select(
    tables.c.id,
    tables.c.game,
    tables.c.status,
    tables.c.created_at,
    _LAST_EVENT_AT.label("last_event_at"),
    tables.c.seq.label("events"),
    _MEMBER_COUNT.label("members"),
    _OPEN_REPORTS.label("reports"),
    tables.c.name,
)

# Each takes the value of the option of that name.
_FILTERS: dict[str, Any] = {
    "id": lambda of, value: of.id == value,
    "name": lambda of, value: of.name.icontains(value, autoescape=True),
    "game": lambda of, value: of.game == value,
    "older_than": lambda of, value: of.created_at < func.now() - value,
    "newer_than": lambda of, value: of.created_at > func.now() - value,
    "idle_for": lambda of, value: of.last_event_at < func.now() - value,
    "min_events": lambda of, value: of.events >= value,
    "min_tables": lambda of, value: of.tables >= value,
    "banned": lambda of, _: of.banned_at.is_not(None),
    "user": lambda of, value: of.id.in_(select(members.c.table_id).where(members.c.user_id == value)),
    "table": lambda of, value: of.id.in_(select(members.c.user_id).where(members.c.table_id == value)),
}


async def find(sql: Sql, among: Select[Any], largest: str | None, limit: int, **filters: Any) -> Rows:
    """The newest first, or those with most in the column `largest`."""
    of = among.selected_columns
    chosen = (_FILTERS[name](of, value) for name, value in filters.items() if value)
    order = [of[largest].desc()] if largest else []
    return await sql(among.where(*chosen).order_by(*order, of.id.desc()).limit(limit))


async def users_called(sql: Sql, name: str) -> list[str]:
    return [row.id for row in await sql(select(users.c.id).filter_by(name=name).order_by(users.c.id))]


async def acts(sql: Sql, target: str | None, limit: int) -> Rows:
    query = select(admin_acts).filter_by(target=target) if target else select(admin_acts)
    return await sql(query.order_by(admin_acts.c.id.desc()).limit(limit))


def is_idle(age: timedelta) -> ColumnElement[bool]:
    """Of a table. One with an open report is kept for the operator to read."""
    return (func.now() - age > _LAST_EVENT_AT) & (_OPEN_REPORTS == 0)


def is_empty(age: timedelta) -> ColumnElement[bool]:
    """Of a user: no table knows them, and they have not signed in anew. A ban is kept."""
    since = func.now() - age
    ties = (
        select(user_tables.c.user_id).where(user_tables.c.user_id == users.c.id),
        select(keys.c.id).where(keys.c.created_by == users.c.id),
        select(tokens.c.id).where(tokens.c.user_id == users.c.id, tokens.c.created_at > since),
    )
    return and_(users.c.created_at < since, users.c.banned_at.is_(None), *(~tie.exists() for tie in ties))
