"""Joining a table, and being put out of it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import Row

from taleloom.accounts.auth import Caller
from taleloom.accounts.usage import Meter
from taleloom.engine.builtin.guests import ClaimSeat
from taleloom.engine.builtin.seating import Join, Revoke
from taleloom.engine.effects import RevokeKey, SpendClaimCode, StopWatching
from taleloom.engine.viewer import Role, Viewer
from taleloom.refusals import AgainstTheRules, CannotLoad, NotFound, NotYours, TooMany
from taleloom.store import invites, members, tables
from taleloom.tables.committer import PendingCommand
from taleloom.tables.revocation import carry_out
from taleloom.tables.services import Services


async def join(services: Services, user: Caller, meter: Meter, invite: Row[Any], watch: bool) -> None:
    table_id: str = invite.table_id
    role = Role.SPECTATOR if watch else invite.role
    cached = await services.cache.at(table_id)
    member = await tables.member(services.database, table_id, user.id)
    if member and member.role in (Role.PLAYER, role):
        return
    if member and member.removed_at and invite.created_at < member.removed_at:
        raise NotYours("removed_from_table", "The host removed you. Only a newer invite lets you back in.")
    async with _using(services, user.id, invite, member):
        if role == Role.SPECTATOR:
            async with services.database.transaction() as sql:
                await members.add_spectator(sql, table_id, user.id)
        else:
            joining = PendingCommand(Join(), Viewer(Role.PLAYER, user.id, user.name))
            meter.require_storage(user.id)
            meter.charge_storage(user.id, (await services.committer.submit(cached, joining)).stored_bytes)


@asynccontextmanager
async def _using(
    services: Services, user_id: str, invite: Row[Any], member: Row[Any] | None
) -> AsyncIterator[None]:
    """The use is counted first, so that a race cannot pass `max_uses`. A refusal gives it back."""
    async with services.database.transaction() as sql:
        is_new = await members.note_invite(sql, invite, user_id)
        if is_new and not await invites.count_use(sql, invite):
            raise NotFound("no_such_invite", "That invite is used up. Ask the host for another.")
    try:
        yield
    except (AgainstTheRules, TooMany):
        if is_new:
            async with services.database.transaction() as sql:
                await members.put_back(sql, invite.table_id, user_id, member)
                await invites.give_back_use(sql, invite)
        raise


async def claim(services: Services, user: Caller, meter: Meter, code: Row[Any]) -> None:
    cached = await services.cache.at(code.table_id)
    member = await tables.member(services.database, code.table_id, user.id)
    if member and member.removed_at and member.role is None:  # A key's code is not the host's pardon.
        raise NotYours("removed_from_table", "The host removed you. Only a newer invite lets you back in.")
    claiming = ClaimSeat(seat=code.seat, code=SpendClaimCode(code.digest))
    meter.require_storage(user.id)
    pending = PendingCommand(claiming, Viewer(Role.PLAYER, user.id, user.name))
    meter.charge_storage(user.id, (await services.committer.submit(cached, pending)).stored_bytes)


async def revoke(services: Services, table_id: str, what: RevokeKey | StopWatching) -> bool:
    """False if there was no such key or spectator."""
    try:
        cached = await services.cache.at(table_id)
    except CannotLoad:  # Nobody can leave a seat without the game's rules, so a key's guests stay.
        async with services.database.transaction() as sql:
            return bool(await carry_out(sql, table_id, what))
    return bool((await services.committer.submit(cached, PendingCommand(Revoke(what=what)))).revoked)
