"""Users and their tokens."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from taleloom.accounts.users import add_user, issue_token
from taleloom.api.operation import Call, operation
from taleloom.api.pages import USUAL_PAGE, After, Limit, Page, from_row
from taleloom.engine.viewer import Scope
from taleloom.models import Id, Model, Name
from taleloom.refusals import NotFound, NotYours, TooLarge
from taleloom.store import credentials, schema
from taleloom.store.accounts import lock_user, rename
from taleloom.tables import account_deletion, pubsub_messages
from taleloom.tables.account_export import as_json
from taleloom.tables.erasure import queue

Erase = Annotated[
    bool | None,
    Field(description="Whether to blank the caller's name and words at every table too, for good."),
]


class CreateUser(Model):
    """A new account."""

    name: Name
    """What others at a table will see. It need not be unique."""


class NewUser(Model):
    """An account that was just made."""

    id: str
    """The user's id."""
    name: str
    """Their name."""
    token: str
    """Their first token. It is shown only now."""


class Me(Model):
    """The caller: a user, or an integration's key."""

    id: str
    """The user's or key's id."""
    name: str
    """Its name."""
    table_id: str | None
    """The one table that a key is for; null for a user."""
    scopes: tuple[Scope, ...] | None
    """What a key may do; null for a user."""
    token_id: str | None
    """The id of the token that was sent, by which it can be revoked; null for a key."""


class UpdateMe(Model):
    """A change to the caller's account."""

    name: Name
    """The new name. Seats that were taken already keep the old one."""


class CreateToken(Model):
    """A token for another device."""

    name: Name
    """What to list it as, such as "phone"."""


class Token(Model):
    """One of the caller's tokens."""

    id: str
    """The token's id."""
    name: str
    """What it is listed as."""
    created_at: datetime
    """When it was made."""


class NewToken(Token):
    """A token that was just made."""

    token: str
    """The token itself. It is shown only now."""


def admit_sign_up(call: Call) -> None:
    if call.services.settings.sign_up == "closed":
        raise NotYours("sign_up_closed", "Sign-up is closed on this server. Ask its operator for a token.")
    call.services.rates.sign_ups.spend(call.address)


@operation("POST /v1/users", status=201, signed_in=False)
async def create_user(call: Call, body: CreateUser) -> NewUser:
    """Sign up. There is no password: the token is the account."""
    admit_sign_up(call)
    user, token = await add_user(call.services.database, body.name)
    return NewUser(id=user.id, name=user.name, token=token)


@operation("GET /v1/me")
async def me(call: Call) -> Me:
    """Who the token belongs to."""
    caller = await call.caller()
    scopes = tuple(scope for scope in Scope if scope in caller.scopes) or None
    token_id = None if caller.key_table else caller.token_id
    return Me(id=caller.id, name=caller.name, table_id=caller.key_table, scopes=scopes, token_id=token_id)


@operation("PATCH /v1/me")
async def update_me(call: Call, body: UpdateMe) -> Me:
    """Rename the account."""
    user = await call.user()
    await rename(call.services.database, user.id, body.name)
    return Me(id=user.id, name=body.name, table_id=None, scopes=None, token_id=user.token_id)


@operation("DELETE /v1/me", status=204)
async def delete_account(call: Call, erase: Erase = None) -> None:
    """Leave every table and delete the account, its keys and webhooks, and its tables where nobody sits."""
    user = await call.user()
    await account_deletion.delete_account(call.services, user.id, bool(erase))
    if erase:
        await queue.wait_for(call.services, id=user.id)


@operation(None)
async def account_export(call: Call) -> str:
    """All that is held about the caller, and that they may see, as JSON."""
    call.admit_heavy()
    user, parts = await call.user(), []
    left = most = call.services.settings.max_graphql_answer_bytes
    with call.meter.long_read(user.id):
        async for part in as_json(call.services, call.meter.turn, user.id):
            parts.append(part)
            if (left := left - len(part)) < 0:
                raise TooLarge(
                    "answer_too_large", f"An answer may have {most:,} bytes. Use GET /v1/me/export."
                )
    return b"".join(parts).decode()


@operation("POST /v1/me/tokens", status=201)
async def create_token(call: Call, body: CreateToken) -> NewToken:
    """Make a token for another device."""
    user = await call.user()
    await call.require_quota(schema.tokens, user_id=user.id)
    async with call.services.database.transaction() as sql:
        await lock_user(sql, user.id)
        row, token = await issue_token(sql, user.id, body.name)
    return from_row(NewToken, token=token)(row)


@operation("GET /v1/me/tokens")
async def tokens(call: Call, after: After = None, limit: Limit = USUAL_PAGE) -> Page[Token]:
    """The caller's tokens."""
    user = await call.user()
    rows = await credentials.page(
        call.services.database, schema.tokens, after or "", limit + 1, user_id=user.id
    )
    return Page[Token].of(rows, limit, from_row(Token))


@operation("DELETE /v1/me/tokens/{token_id}", status=204)
async def revoke_token(call: Call, token_id: Annotated[Id, Field(description="The token's id.")]) -> None:
    """Revoke a token, with its streams and push subscriptions. The last one can be revoked too."""
    user = await call.user()
    async with call.services.revoking(pubsub_messages.revoked(user.id)) as sql:
        await lock_user(sql, user.id)
        if not await credentials.remove(sql, schema.tokens, user_id=user.id, id=token_id):
            raise NotFound("no_such_token", "You have no token with that id. List them to see.")
