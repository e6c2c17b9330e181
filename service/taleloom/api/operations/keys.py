"""Integrations' keys, each to one table."""

from datetime import datetime
from typing import Annotated

from pydantic import Field
from sqlalchemy import Table

from taleloom.accounts.secrets import digest_of, new_token
from taleloom.api.operation import AsSeat, Call, TableId, operation
from taleloom.api.pages import USUAL_PAGE, After, Limit, Page, from_row
from taleloom.engine.effects import RevokeKey
from taleloom.engine.viewer import Scope
from taleloom.ids import new_id
from taleloom.models import Id, Model, Name
from taleloom.refusals import NotFound, NotYours
from taleloom.store import credentials, schema
from taleloom.tables import membership, pubsub_messages

KeyId = Annotated[Id, Field(description="The key's id.")]


class CreateKey(Model):
    """A new key for an integration."""

    name: Name
    """What the table sees it as, such as "Dice bot"."""
    scopes: tuple[Scope, ...] = Field(min_length=1, max_length=10)
    """What it may do."""


class Key(Model):
    """An integration's key to one table."""

    id: str
    """The key's id."""
    name: str
    """What the table sees it as."""
    scopes: tuple[Scope, ...]
    """What it may do."""
    created_at: datetime
    """When it was made."""


class NewKey(Key):
    """A key that was just made or rotated."""

    token: str
    """Its bearer token. It is shown only now."""


def _no_such_key() -> NotFound:
    return NotFound("no_such_key", "The table has no key with that id. List them to see.")


async def require_maker_or_host(call: Call, kind: Table, as_seat: str | None, table_id: str, id: str) -> None:
    """Whoever made a key or a webhook can take it back, even after leaving the table."""
    maker = (await call.caller()).id
    if not await credentials.count(call.services.database, kind, table_id=table_id, id=id, created_by=maker):
        await call.as_host(table_id, as_seat)


@operation("POST /v1/tables/{id}/keys", status=201)
async def create_key(call: Call, table_id: TableId, body: CreateKey) -> NewKey:
    """Make a key. Only a host with an account may."""
    host = (await call.as_host(table_id, None)).caller
    await call.require_quota(schema.keys, table_id=table_id)
    token = new_token("tlk")
    row = await credentials.add_at_table(
        call.services.database,
        schema.keys,
        table_id=table_id,
        id=new_id("key"),
        name=body.name,
        scopes=[scope for scope in Scope if scope in body.scopes],
        digest=digest_of(token),
        created_by=host.id,
    )
    return from_row(NewKey, token=token)(row)


@operation("GET /v1/tables/{id}/keys")
async def keys(
    call: Call, table_id: TableId, after: After = None, limit: Limit = USUAL_PAGE, as_seat: AsSeat = None
) -> Page[Key]:
    """The table's keys. Only the host may list them."""
    await call.as_host(table_id, as_seat)
    rows = await credentials.page(
        call.services.database, schema.keys, after or "", limit + 1, table_id=table_id
    )
    return Page[Key].of(rows, limit, from_row(Key))


@operation("POST /v1/tables/{id}/keys/{key_id}/rotate")
async def rotate_key(call: Call, table_id: TableId, key_id: KeyId) -> NewKey:
    """Give a key a new token. The old one stops, and the key's guests stay. Only whoever made it may."""
    await require_maker_or_host(call, schema.keys, None, table_id, key_id)
    maker, token = (await call.caller()).id, new_token("tlk")
    async with call.services.revoking(pubsub_messages.revoked(key_id)) as sql:
        for row in await credentials.rotate_key(sql, table_id, key_id, maker, digest_of(token)):
            # Whoever had the old token may have made codes with it.
            await credentials.remove(sql, schema.claim_codes, table_id=table_id, key_id=key_id)
            return from_row(NewKey, token=token)(row)
        if await credentials.count(sql, schema.keys, table_id=table_id, id=key_id):
            # Its token would show the host the cards of someone else's guests.
            raise NotYours("not_your_key", "Only whoever made a key can rotate it. You can revoke it.")
        raise _no_such_key()


@operation("DELETE /v1/tables/{id}/keys/{key_id}", status=204)
async def revoke_key(call: Call, table_id: TableId, key_id: KeyId, as_seat: AsSeat = None) -> None:
    """Revoke a key: its streams end and its guests are removed. The host may, and so may whoever made it."""
    await require_maker_or_host(call, schema.keys, as_seat, table_id, key_id)
    if not await membership.revoke(call.services, table_id, RevokeKey(key_id)):
        raise _no_such_key()
