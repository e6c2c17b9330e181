"""Making and deleting tables."""

import secrets

from taleloom.accounts.auth import Caller
from taleloom.accounts.usage import Meter
from taleloom.engine.builtin.lifecycle import OpenTable, TableCreated
from taleloom.engine.builtin.seating import SeatlessHostArrived
from taleloom.engine.play import play
from taleloom.engine.viewer import Role, Viewer
from taleloom.ids import new_id, now
from taleloom.kit.chance import Roots
from taleloom.kit.game import Options
from taleloom.kit.rules import Rules
from taleloom.refusals import AgainstTheRules
from taleloom.store import tables
from taleloom.store.append import append
from taleloom.tables import pubsub_messages
from taleloom.tables.cache import CachedTable
from taleloom.tables.committer import key_reused
from taleloom.tables.records import append_of
from taleloom.tables.services import Services
from taleloom.tables.table_access import seating_of

# The table's creation, a commitment to each seed, and its maker's arrival.
OPENING_EVENTS = 4


async def create_table(
    services: Services,
    user: Caller,
    meter: Meter,
    rules: Rules,
    name: str,
    options: Options,
    key: str | None,
    seated: bool = True,
) -> str:
    meter.require_storage(user.id)
    cached = CachedTable(new_id("tbl"), rules, Roots(secrets.token_bytes(32), secrets.token_bytes(32)))
    opening = OpenTable(name=name, options=options.model_dump(mode="json"), seated=seated)
    outcome = play(rules, cached.table, Viewer(Role.PLAYER, user.id, user.name), opening, cached.roots, now())
    first = append_of(rules, outcome)
    async with services.database.transaction() as sql:
        is_new = await tables.add(
            sql,
            id=cached.id,
            game=rules.id,
            name=name,
            public_root=cached.roots.public,
            secret_root=cached.roots.secret,
            created_by=user.id,
            creation_key=key,
        )
        if is_new:
            most = services.settings.max_tables_per_user
            if await tables.count_kept(sql, user.id) >= most:
                raise AgainstTheRules(
                    "too_many_tables",
                    f"One user may keep {most} tables of their own. Delete or leave one first.",
                )
            await append(sql, first)
    if not is_new:
        earlier = await services.cache.at(
            await tables.created_with(services.database, user.id, key or "") or ""
        )
        opened = [record.event for record in await earlier.records(services.database, 0, OPENING_EVENTS)]
        created = TableCreated(game=rules.id, table_name=name, options=opening.options)
        if opened[0] != created or isinstance(opened[-1], SeatlessHostArrived) == seated:
            raise key_reused()
        return earlier.id
    cached.advance(outcome.table, outcome.records)
    services.cache.keep(cached)
    meter.charge_storage(user.id, first.size)
    services.committer.publish(first)
    return cached.id


async def is_abandoned_by(services: Services, user_id: str, table_id: str) -> bool:
    """Whether this user made the table, and no person still sits at it. It then has no host to delete it."""
    row = await tables.find(services.database, table_id)
    return bool(row and row.created_by == user_id and not (await seating_of(services, table_id)).people)


async def delete_table(services: Services, table_id: str) -> None:
    async with services.revoking(pubsub_messages.deleted(table_id)) as sql:
        await tables.remove(sql, table_id)
