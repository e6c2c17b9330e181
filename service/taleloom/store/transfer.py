"""Reading and writing all the rows of a table, for export and import."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import ColumnElement, Table, bindparam, delete, select, text, tuple_, update
from sqlalchemy.dialects.postgresql import JSONB, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from taleloom.errors import OperatorError
from taleloom.store.database import long_transaction
from taleloom.store.distribute import PLACEMENTS, SHARD_MOVED, is_distributed
from taleloom.store.quotes import cut_quotes, whole_summaries
from taleloom.store.schema import entries, events, members, tables, user_tables, users

PAGE = 500

Fields = dict[str, Any]


@asynccontextmanager
async def one_snapshot(url: str) -> AsyncIterator[AsyncConnection]:
    """On Citus it is one for each node, so each table is read as it stood at one instant."""
    async with long_transaction(url, "REPEATABLE READ") as connection:
        placements = await connection.run_sync(is_distributed) and await connection.scalar(text(PLACEMENTS))
        yield connection
    if placements:
        async with long_transaction(url) as connection:
            if await connection.scalar(text(PLACEMENTS)) != placements:
                raise OperatorError(SHARD_MOVED)


async def rows_where(
    connection: AsyncConnection, of: Table, *conditions: ColumnElement[bool]
) -> AsyncIterator[Fields]:
    """A page at a time, since a campaign's log need not fit in memory."""
    key = of.primary_key.columns
    query = page = select(of).where(*conditions).order_by(*key).limit(PAGE)
    while True:
        rows = (await connection.execute(page)).mappings().all()
        for row in rows:
            yield dict(row) | (whole_summaries(row) if of is events else {})
        if len(rows) < PAGE:
            return
        page = query.where(tuple_(*key) > tuple(rows[-1][column] for column in key))


def belonging_to(table_id: str, of: Table) -> ColumnElement[bool]:
    """Users and their ways of signing in belong to each table that they are or were at."""
    people = select(members.c.user_id).where(members.c.table_id == table_id)
    if of is users:
        return users.c.id.in_(people)
    return of.c.table_id == table_id if "table_id" in of.c else of.c.user_id.in_(people)


async def add_if_new(connection: AsyncConnection, into: Table, row: Fields) -> bool:
    added = await connection.execute(insert(into).values(row).on_conflict_do_nothing().returning(into.c.id))
    return bool(added.first())


async def add_all(connection: AsyncConnection, into: Table, rows: list[Fields]) -> None:
    statement = insert(into)
    if into is events:
        rows = [cut_quotes(row) for row in rows]
        statement = statement.values(
            {name: bindparam(name, type_=JSONB(none_as_null=True)) for name in ("actor", "quotes")}
        )
    if rows:
        await connection.execute(statement, rows)


async def drop_entries(connection: AsyncConnection, table_id: str, first_seq: int) -> None:
    await connection.execute(
        delete(entries).where(entries.c.table_id == table_id, entries.c.seq >= first_seq)
    )


async def set_summary(connection: AsyncConnection, table_id: str, **summary: Any) -> None:
    await connection.execute(update(tables).where(tables.c.id == table_id).values(summary))


async def index_members(connection: AsyncConnection, table: Fields) -> None:
    """Write the `user_tables` of a table whose members have been added."""
    for user_id in await connection.scalars(select(members.c.user_id).filter_by(table_id=table["id"])):
        key = {"creation_key": table["creation_key"] if user_id == table["created_by"] else None}
        row = insert(user_tables).values(user_id=user_id, table_id=table["id"], **key)
        await connection.execute(row.on_conflict_do_update(constraint=user_tables.primary_key, set_=key))
