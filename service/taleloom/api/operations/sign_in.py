"""Signing in through an OpenID Connect provider."""

import asyncio
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import Row

from taleloom.accounts import id_tokens
from taleloom.accounts.oidc import Provider
from taleloom.accounts.users import issue_token
from taleloom.api.operation import Call, operation
from taleloom.api.operations.accounts import admit_sign_up
from taleloom.api.pages import USUAL_PAGE, After, Limit, Page, from_row
from taleloom.ids import new_id
from taleloom.models import Id, Model, Name, Storable, text_of
from taleloom.refusals import AgainstTheRules, Malformed, NotFound, Unavailable, listed
from taleloom.store import accounts, credentials, schema
from taleloom.store.database import Sql
from taleloom.store.pubsub import notify
from taleloom.tables import pubsub_messages

MOST_IDENTITIES = 20


class SignInProvider(Model):
    """An OpenID Connect provider that the operator has listed."""

    id: str
    """What to send as `provider`."""
    name: str
    """What to call it on a button."""
    issuer: str
    """Its issuer URL."""
    client_id: str
    """This server's client id there."""
    scope: str
    """The scopes to ask it for."""
    authorization_endpoint: str | None
    """Where to send a browser; null while the provider cannot be reached."""


class SignIn(Model):
    """What a provider gave: an ID token, or an authorization code with what it was asked for with."""

    provider: Id
    """The provider's id."""
    id_token: Annotated[Storable, text_of(16_000)] | None = None
    """An ID token, as a native app gets. Each works once."""
    code: Annotated[Storable, text_of(4000)] | None = None
    """An authorization code, as a browser gets."""
    code_verifier: Annotated[Storable, text_of(128)] | None = None
    """With `code`: the PKCE verifier."""
    redirect_uri: Annotated[Storable, text_of(2000)] | None = None
    """With `code`: where the provider sent the browser back to."""
    nonce: Annotated[Storable, text_of(500)] | None = None
    """The nonce that was sent to the provider. The ID token must then hold it, or its SHA-256 in hex."""
    name: Name | None = None
    """The name for a new account. Left out, it is the one that the provider gives."""


class SignedIn(Model):
    """An account that was just signed in to."""

    id: str
    """The user's id."""
    name: str
    """Their name."""
    token: str
    """A new token. It is shown only now."""
    created: bool
    """Whether this sign-in made the account."""


class Identity(Model):
    """Someone at a provider who may sign in to the caller's account."""

    id: str
    """The identity's id."""
    issuer: str
    """The provider's issuer URL."""
    subject: str
    """The provider's id for that person."""
    created_at: datetime
    """When it was linked."""


async def _described(provider: Provider) -> SignInProvider:
    endpoint = None
    with suppress(Unavailable):
        endpoint = (await provider.published()).metadata.authorization_endpoint
    return from_row(SignInProvider, name=provider.name, authorization_endpoint=endpoint)(provider.settings)


@operation("GET /v1/sign-in", signed_in=False, topic="accounts")
async def sign_in_providers(
    call: Call, after: After = None, limit: Limit = USUAL_PAGE
) -> Page[SignInProvider]:
    """The providers that people may sign in with. There may be none."""
    providers = [each for id, each in sorted(call.services.providers.items()) if id > (after or "")]
    return Page[SignInProvider].of(
        await asyncio.gather(*map(_described, providers)), limit, lambda each: each
    )


@operation("POST /v1/sign-in", status=201, signed_in=False, topic="accounts", refuses=(401, 404, 409))
async def sign_in(call: Call, body: SignIn) -> SignedIn:
    """Sign in, or sign up, through a provider. Sent with a token, it links the identity to that account."""
    services = call.services
    services.rates.sign_ins.spend(call.address)
    linking = (await call.user()).id if call.authorization else None
    proof = await _proof_in(body, services.providers)
    async with services.database.transaction() as sql:
        # The provider lets a code work once, and may give the very same token for two codes in one second.
        if not await accounts.spend_id_token(sql, proof.digest, proof.expires_at) and not body.code:
            raise id_tokens.bad_id_token("was used before")
        owner = await accounts.owner_of_identity(sql, proof.issuer, proof.subject)
        if owner and linking and owner != linking:
            raise AgainstTheRules(
                "identity_taken",
                "That identity belongs to another account. Sign in to that one, and unlink it.",
            )
        if known := owner or linking:
            user = await accounts.lock_user(sql, known)
            await accounts.keep_newest_tokens(sql, user.id, services.settings.max_credentials - 1)
        else:
            admit_sign_up(call)
            user = await credentials.add(sql, schema.users, id=new_id("usr"), name=body.name or proof.name)
        if not owner:
            await _link(sql, user, proof)
        await notify(sql, pubsub_messages.revoked(user.id))
        _, token = await issue_token(sql, user.id, body.provider)
    return SignedIn(id=user.id, name=user.name, token=token, created=not known)


async def _proof_in(body: SignIn, providers: dict[str, Provider]) -> id_tokens.Proof:
    provider = providers.get(body.provider)
    if provider is None:
        choices = f"Choose {listed(providers, 'or')}." if providers else "Its operator has listed none."
        raise NotFound("no_such_provider", f"This server has no such provider. {choices}", field="provider")
    if body.id_token and not body.code:
        id_token = body.id_token
    elif body.code and body.code_verifier and body.redirect_uri and not body.id_token:
        id_token = await provider.exchange(body.code, body.code_verifier, body.redirect_uri)
    else:
        raise Malformed(
            "invalid_input", "Send an ID token, or else a code with its verifier and redirect URI."
        )
    return await id_tokens.verify(provider, id_token, body.nonce)


async def _link(sql: Sql, user: Row[Any], proof: id_tokens.Proof) -> None:
    if await credentials.count(sql, schema.identities, user_id=user.id) >= MOST_IDENTITIES:
        raise AgainstTheRules(
            "too_many_credentials", f"The limit is {MOST_IDENTITIES} identities. Unlink one first."
        )
    await credentials.add(
        sql, schema.identities, user_id=user.id, id=new_id("idn"), issuer=proof.issuer, subject=proof.subject
    )


@operation("GET /v1/me/identities", topic="accounts")
async def identities(call: Call, after: After = None, limit: Limit = USUAL_PAGE) -> Page[Identity]:
    """The identities that can sign in to the caller's account."""
    user, database = await call.user(), call.services.database
    rows = await credentials.page(database, schema.identities, after or "", limit + 1, user_id=user.id)
    return Page[Identity].of(rows, limit, from_row(Identity))


@operation("DELETE /v1/me/identities/{identity_id}", status=204, topic="accounts")
async def unlink_identity(
    call: Call, identity_id: Annotated[Id, Field(description="The identity's id.")]
) -> None:
    """Stop an identity from signing in to this account. The tokens that it was given stay."""
    user = await call.user()
    if not await credentials.remove(
        call.services.database, schema.identities, user_id=user.id, id=identity_id
    ):
        raise NotFound("no_such_identity", "You have no identity with that id. List them to see.")
