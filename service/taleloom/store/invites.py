"""How often each invite was used, and revoking the one that someone came in by."""

from typing import Any

from sqlalchemy import Row, delete, or_, select, update

from taleloom.store.database import Sql
from taleloom.store.schema import invites, members


async def count_use(sql: Sql, invite: Row[Any]) -> bool:
    """False if it has none left."""
    has_room = or_(invites.c.max_uses.is_(None), invites.c.uses < invites.c.max_uses)
    used = update(invites).filter_by(table_id=invite.table_id, id=invite.id).where(has_room)
    return bool(await sql(used.values(uses=invites.c.uses + 1).returning(invites.c.id)))


async def give_back_use(sql: Sql, invite: Row[Any]) -> None:
    unused = update(invites).filter_by(table_id=invite.table_id, id=invite.id)
    await sql(unused.values(uses=invites.c.uses - 1))


async def revoke_used_by(sql: Sql, table_id: str, user_id: str) -> None:
    for used in await sql(select(members.c.invite_id).filter_by(table_id=table_id, user_id=user_id)):
        await sql(delete(invites).filter_by(table_id=table_id, id=used.invite_id))
