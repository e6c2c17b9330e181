"""Writing who is at a table. Each needs a transaction, since it writes `user_tables` as well as `members`."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import Row, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert

from taleloom.store.credentials import refusing_orphans
from taleloom.store.database import Sql
from taleloom.store.schema import members, user_tables, users


async def _put(sql: Sql, table_id: str, user_id: str, only_if: Any = None, **values: Any) -> bool:
    """False if the row was left as it was, or the account has gone."""
    if not await sql(select(users.c.id).filter_by(id=user_id)):
        return False
    place = {"table_id": table_id, "user_id": user_id}
    row = insert(members).values(**place, **values)
    anew = {name: row.excluded[name] for name in values}
    put = row.on_conflict_do_update(index_elements=list(place), set_=anew, where=only_if)
    with refusing_orphans():
        await sql(insert(user_tables).values(place).on_conflict_do_nothing())
        return bool(await sql(put.returning(members.c.user_id)))


async def write(sql: Sql, table_id: str, changes: Iterable[Mapping[str, Any]]) -> None:
    """What a command did to memberships: each has a `user_id`, a `role` or None, and `removed`."""
    for each in changes:
        values = {"role": each["role"], "removed_at": func.now() if each["removed"] else None}
        # Only a newcomer's row can fail for an account that is being deleted, and then the command is theirs.
        known = update(members).filter_by(table_id=table_id, user_id=each["user_id"]).values(values)
        if not await sql(known.returning(members.c.user_id)):
            await _put(sql, table_id, each["user_id"], **values)


async def add_spectator(sql: Sql, table_id: str, user_id: str) -> None:
    await _put(sql, table_id, user_id, members.c.role.is_(None), role="spectator")


async def note_invite(sql: Sql, invite: Row[Any], user_id: str) -> bool:
    """False if they last came in by this one, since coming back is no new use."""
    is_another = members.c.invite_id.is_distinct_from(invite.id)
    return await _put(sql, invite.table_id, user_id, is_another, invite_id=invite.id)


async def put_back(sql: Sql, table_id: str, user_id: str, before: Row[Any] | None) -> None:
    """Undo `note_invite`. `before` is their row as it was, if they had one."""
    place = {"table_id": table_id, "user_id": user_id}
    if before:
        await sql(update(members).filter_by(**place).values(invite_id=before.invite_id))
    elif await sql(delete(members).filter_by(**place, role=None).returning(members.c.user_id)):
        await sql(delete(user_tables).filter_by(**place))
