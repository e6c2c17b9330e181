"""Making, finding and reading tables."""

import json
from collections.abc import AsyncGenerator
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from taleloom.api.operation import AsSeat, Call, IdempotencyKey, Seq, TableId, operation
from taleloom.api.pages import USUAL_PAGE, After, Limit, Page, from_row
from taleloom.engine.actions import stale_action
from taleloom.engine.effects import StopWatching
from taleloom.engine.registry import GAMES
from taleloom.engine.table import AnyTable
from taleloom.models import Id, Model, Name
from taleloom.refusals import Malformed, NotFound, TooLarge
from taleloom.store import log
from taleloom.store import tables as rows
from taleloom.tables import lifecycle, membership, streams, transcript
from taleloom.tables.table_access import TableAccess
from taleloom.tables.views import Action, AnyEvent, GameId, PastTable, TableView

AnyOptions = Annotated[dict[str, Any], WithJsonSchema({"x-open": "GameOptions"})]
AfterSeq = Annotated[
    Seq | None, Field(description="Begin after this `seq`. Leave it out for the first event.")
]
Schemas = Annotated[bool, Field(description="False leaves each action's `fields` empty.")]
PAST = "The `seq` to look back to."


class CreateTable(Model):
    """A new table."""

    game: GameId
    """The game to play."""
    name: Name
    """What to call the table."""
    options: AnyOptions | None = None
    """Those of the game's options that should differ from their defaults."""
    seated: bool = True
    """False to host with no seat, seeing what a spectator sees."""


class Spectator(Model):
    """A user who watches a table."""

    id: str
    """The user's id."""
    name: str
    """Their name."""


async def _look_back(access: TableAccess, seq: int) -> AnyTable:
    if not 1 <= seq <= access.table.seq:
        raise Malformed("no_such_seq", f"This table's events run from seq 1 to {access.table.seq}.")
    return await access.table_at(seq)


@operation("POST /v1/tables", status=201)
async def create_table(call: Call, body: CreateTable, idempotency_key: IdempotencyKey = None) -> TableView:
    """Make a table. The caller is its host, and is seated unless they ask not to be."""
    user, rules = await call.user(), GAMES[body.game]
    options = rules.options.parse(json.dumps(body.options or {}))
    table_id = await lifecycle.create_table(
        call.services, user, call.meter, rules, body.name, options, idempotency_key, body.seated
    )
    return (await call.access(table_id)).view()


@operation("GET /v1/tables/{id}", root=None, name="table")
async def read_table(
    call: Call,
    id: TableId,
    at: Annotated[Seq | None, Field(description=PAST)] = None,
    as_seat: AsSeat = None,
    schemas: Schemas = True,
) -> TableView:
    """The table as the caller may see it, now or at an earlier `seq`. A past view has no actions."""
    access = await call.access(id, as_seat)
    return access.view(schemas) if at is None else TableView.of(await _look_back(access, at), access.viewer)


@operation(None)
async def table(call: Call, id: TableId, as_seat: AsSeat = None) -> TableView:
    """The table as the caller may see it."""
    return (await call.access(id, as_seat)).view()


@operation("GET /v1/tables/{id}/actions/{token}")
async def action(
    call: Call,
    table_id: TableId,
    token: Annotated[Id, Field(description="The action's token.")],
    as_seat: AsSeat = None,
) -> Action:
    """One of the caller's actions, with its schema. It is refused if that decision has changed."""
    for offered in (await call.access(table_id, as_seat)).view().actions:
        if offered.token == token:
            return offered
    raise stale_action()


@operation(None)
async def table_at(
    call: Call, id: TableId, seq: Annotated[Seq, Field(description=PAST)], as_seat: AsSeat = None
) -> PastTable:
    """The table as the caller could see it at an earlier `seq`."""
    access = await call.access(id, as_seat)
    return PastTable.of(await _look_back(access, seq), access.viewer)


@operation("DELETE /v1/tables/{id}", status=204)
async def delete_table(call: Call, table_id: TableId, as_seat: AsSeat = None) -> None:
    """Delete the table and its whole log. Only the host may, or its maker once nobody sits there."""
    if not await lifecycle.is_abandoned_by(call.services, (await call.caller()).id, table_id):
        await call.as_host(table_id, as_seat)
    await lifecycle.delete_table(call.services, table_id)


@operation(None)
async def chronicle(call: Call, table_id: TableId, as_seat: AsSeat = None) -> str:
    """The story so far in Markdown, holding only what the caller may see."""
    call.admit_heavy()
    access, parts = await call.access(table_id, as_seat), []
    left = most = call.services.settings.max_graphql_answer_bytes
    too_large = TooLarge("answer_too_large", f"An answer may have {most:,} bytes. Read REST's transcript.")
    with access.long_read():
        if await log.length_of_summaries(call.services.history, table_id) > most:
            raise too_large
        async for part in transcript.as_markdown(access):
            parts.append(part)
            if (left := left - len(part)) < 0:
                raise too_large
    return "".join(parts)


@operation("GET /v1/tables/{id}/spectators")
async def spectators(
    call: Call, table_id: TableId, after: After = None, limit: Limit = USUAL_PAGE, as_seat: AsSeat = None
) -> Page[Spectator]:
    """Who is watching."""
    await call.access(table_id, as_seat)
    found = await rows.spectators(call.services.database, table_id, after or "", limit + 1)
    return Page[Spectator].of(found, limit, from_row(Spectator))


@operation("DELETE /v1/tables/{id}/spectators/{user_id}", status=204)
async def remove_spectator(
    call: Call,
    table_id: TableId,
    user_id: Annotated[Id, Field(description="The spectator's id.")],
    revoke_invite: Annotated[
        bool | None, Field(description="Whether to revoke the invite that they joined with.")
    ] = None,
    as_seat: AsSeat = None,
) -> None:
    """Remove a spectator, with their streams, keys and webhooks. Only a newer invite lets them back in."""
    await call.as_host(table_id, as_seat)
    removal = StopWatching(user_id, removed=True, revoke_invite=bool(revoke_invite))
    if not await membership.revoke(call.services, table_id, removal):
        raise NotFound("no_such_spectator", "Nobody with that id is watching. List the spectators to see.")


@operation(None, "subscription")
async def table_events(
    call: Call, table_id: TableId, after: AfterSeq = None, as_seat: AsSeat = None
) -> AsyncGenerator[AnyEvent, None]:
    """Each event after `after`, once and in order, then each new one as it happens."""
    return streams.follow_events(await call.access(table_id, as_seat), after, call.deliver)


@operation(None, "subscription", name="table")
async def follow_table(call: Call, id: TableId, as_seat: AsSeat = None) -> AsyncGenerator[TableView, None]:
    """The caller's view at once, then again after changes. It may skip to the newest."""
    return streams.follow_table(await call.access(id, as_seat))


@operation(None, "subscription")
async def my_turn(call: Call) -> AsyncGenerator[TableView, None]:
    """The caller's tables that wait on them now, then each as it comes to."""
    return streams.follow_turns(call.services, call.digest, call.meter, (await call.user()).id)
