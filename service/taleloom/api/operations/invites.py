"""Invites, and joining with one."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from taleloom.accounts.secrets import digest_of_code, new_invite_code
from taleloom.api.operation import AsSeat, Call, TableId, operation
from taleloom.api.pages import USUAL_PAGE, After, Limit, Page, from_row
from taleloom.ids import new_id, now
from taleloom.models import MAX_INT, Id, Model, Storable, text_of
from taleloom.refusals import NotFound
from taleloom.store import claim_codes, credentials, schema, tables
from taleloom.tables import membership
from taleloom.tables.views import TableView

DAY = 24 * 3600


class InviteRole(StrEnum):
    """What an invite lets its holder be."""

    PLAYER = "player"
    SPECTATOR = "spectator"


class CreateInvite(Model):
    """A new invite."""

    role: InviteRole
    """What it lets people join as."""
    expires_in: int = Field(7 * DAY, ge=1, le=365 * DAY)
    """For how many seconds it is good."""
    max_uses: int | None = Field(None, ge=1, le=MAX_INT)
    """How many people may join with it; null for any number."""


class Invite(Model):
    """An invite. It works until it expires, is revoked or is used up."""

    id: str
    """The invite's id."""
    role: InviteRole
    """What it lets people join as."""
    created_at: datetime
    """When it was made."""
    expires_at: datetime
    """When it stops working."""
    max_uses: int | None
    """How many people may join with it; null for any number."""
    uses: int
    """How many have."""
    predates_removal: bool
    """Whether someone was removed after it was made. It does not let them back in."""


class NewInvite(Invite):
    """An invite that was just made."""

    code: str
    """What to send to those invited. It is shown only now."""


class Join(Model):
    """An invite to take up, or a guest's claim code."""

    code: Annotated[Storable, text_of(2000)]
    """Its code, or its whole link. Case, spaces and dashes make no difference."""
    watch: bool = False
    """True to watch and take no seat, with a player's invite too, as when the table is full."""


@operation("POST /v1/tables/{id}/invites", status=201)
async def create_invite(
    call: Call, table_id: TableId, body: CreateInvite, as_seat: AsSeat = None
) -> NewInvite:
    """Make an invite. Only the host may."""
    await call.as_host(table_id, as_seat)
    await credentials.drop_expired_invites(call.services.database, table_id)
    await call.require_quota(schema.invites, table_id=table_id)
    code = new_invite_code()
    row = await credentials.add_at_table(
        call.services.database,
        schema.invites,
        table_id=table_id,
        id=new_id("inv"),
        role=body.role,
        digest=digest_of_code(code),
        expires_at=now() + timedelta(seconds=body.expires_in),
        max_uses=body.max_uses,
    )
    return from_row(NewInvite, code=code, predates_removal=False)(row)


@operation("GET /v1/tables/{id}/invites")
async def invites(
    call: Call, table_id: TableId, after: After = None, limit: Limit = USUAL_PAGE, as_seat: AsSeat = None
) -> Page[Invite]:
    """The table's invites. Only the host may list them."""
    await call.as_host(table_id, as_seat)
    rows = await credentials.page(
        call.services.database, schema.invites, after or "", limit + 1, table_id=table_id
    )
    removal = await tables.last_removal(call.services.database, table_id)
    return Page[Invite].of(
        rows,
        limit,
        lambda row: from_row(Invite, predates_removal=bool(removal and row.created_at < removal))(row),
    )


@operation("DELETE /v1/tables/{id}/invites/{invite_id}", status=204)
async def revoke_invite(
    call: Call,
    table_id: TableId,
    invite_id: Annotated[Id, Field(description="The invite's id.")],
    as_seat: AsSeat = None,
) -> None:
    """Revoke an invite. Those who have joined with it stay."""
    await call.as_host(table_id, as_seat)
    if not await credentials.remove(call.services.database, schema.invites, table_id=table_id, id=invite_id):
        raise NotFound("no_such_invite", "The table has no invite with that id. List them to see.")


@operation("POST /v1/join")
async def join(call: Call, body: Join) -> TableView:
    """Take up an invite. Joining again changes nothing, and a player who had left gets their seat back."""
    user, guesses = await call.user(), call.services.rates.guesses
    database, digest = call.services.database, digest_of_code(body.code)
    invite = await credentials.live_invite(database, digest)
    claim = None if invite or body.watch else await claim_codes.live(database, digest)
    # A right code is held back too, or a guesser could tell it from the wrong ones.
    guesses.spend(call.address)
    if claim:
        guesses.refund(call.address)
        await membership.claim(call.services, user, call.meter, claim)
        return (await call.access(claim.table_id)).view()
    if invite is None:
        raise NotFound(
            "no_such_invite", "That invite is unknown, expired or revoked. Ask the host for another."
        )
    guesses.refund(call.address)
    await membership.join(call.services, user, call.meter, invite, body.watch)
    return (await call.access(invite.table_id)).view()
