"""Who a token belongs to, and their role at a table. Never cached, so a revocation holds everywhere."""

from functools import partial
from typing import NamedTuple

from taleloom import logs, traces
from taleloom.accounts.secrets import digest_of
from taleloom.engine.viewer import Role, Scope
from taleloom.refusals import Banned, NotYours, Unauthorized
from taleloom.store.database import Database
from taleloom.store.nodes import BatcherByNode, Nodes
from taleloom.store.tables import Head
from taleloom.store.token_lookup import look_up_tokens

_ROLES = {None: None} | {role.value: role for role in Role}


class Caller(NamedTuple):
    """A user, or an integration's key."""

    id: str
    name: str
    token_id: str
    key_table: str | None = None
    scopes: frozenset[Scope] = frozenset()

    def require_user(self) -> "Caller":
        if self.key_table is not None:
            raise NotYours("needs_account", "A key works only at its own table. Use a user's token.")
        return self


class Auth(NamedTuple):
    caller: Caller
    role: Role | None  # None for a stranger.
    head: Head  # Read after the request arrived.


def digest_in(authorization: object) -> bytes:
    """From an Authorization header."""
    words = authorization.split() if isinstance(authorization, str) else []
    if len(words) != 2 or words[0].lower() != "bearer":
        raise Unauthorized(
            "no_token", "Send the header Authorization: Bearer <token>. POST /v1/users gives one."
        )
    return digest_of(words[1])


def banned() -> Banned:
    return Banned("account_banned", "The operator has banned this account, and the keys that it made.")


class Authenticator:
    def __init__(self, database: Database, nodes: Nodes) -> None:
        self._look_up = BatcherByNode(nodes, partial(look_up_tokens, database.reserved))

    @property
    def waiting(self) -> int:
        return self._look_up.waiting

    async def authenticate(self, digest: bytes, table_id: str | None = None) -> Auth:
        with traces.tracer.span("authenticate"):
            row = await self._look_up(table_id, (digest, table_id))
        token_id, user_id, user_name, key_id, key_table, key_name, scopes, is_banned, seq, at, role = row
        logs.identify(user_id, key_id)
        if is_banned:
            raise banned()
        if token_id is not None:
            return Auth(Caller(user_id, user_name, token_id), _ROLES[role], Head(seq or 0, at))
        if key_id is not None:
            caller = Caller(key_id, key_name, key_id, key_table, frozenset(map(Scope, scopes)))
            return Auth(caller, Role.INTEGRATION if key_table == table_id else None, Head(seq or 0, at))
        raise Unauthorized(
            "unknown_token", "That token is unknown or revoked. POST /v1/users gives a new one."
        )
