"""The rows that let someone back into an account: recovery codes, identities and spent ID tokens."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Row, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert

from taleloom.refusals import Unauthorized
from taleloom.store.database import Sql
from taleloom.store.schema import identities, recovery_codes, tokens, used_id_tokens, users

# Well past any difference between the clocks of a server and the database.
KEEP_SPENT = timedelta(hours=1)


async def lock_user(sql: Sql, user_id: str) -> Row[Any]:
    """So that changes to one account take turns, and its quotas are exact."""
    for row in await sql(select(users).filter_by(id=user_id).with_for_update(key_share=True)):
        return row
    raise Unauthorized("unknown_token", "The account was deleted just now.")


async def rename(sql: Sql, user_id: str, name: str) -> None:
    await sql(update(users).filter_by(id=user_id).values(name=name))


async def keep_newest_tokens(sql: Sql, user_id: str, count: int) -> None:
    """A full quota must not shut out someone who has no token with which to make room."""
    newest = select(tokens.c.id).filter_by(user_id=user_id).order_by(tokens.c.id.desc()).limit(count)
    await sql(delete(tokens).where(tokens.c.user_id == user_id, tokens.c.id.not_in(newest)))


async def set_recovery_code(
    sql: Sql, user_id: str, digest: bytes, retry_digest: bytes | None = None, retry_salt: bytes | None = None
) -> None:
    code = {
        "digest": digest,
        "retry_digest": retry_digest,
        "retry_salt": retry_salt,
        "created_at": func.now(),
    }
    new = insert(recovery_codes).values(user_id=user_id, **code)
    anew = {name: new.excluded[name] for name in code}
    await sql(new.on_conflict_do_update(index_elements=["user_id"], set_=anew))


async def recovery_code_made_at(sql: Sql, user_id: str) -> datetime | None:
    rows = await sql(select(recovery_codes.c.created_at).filter_by(user_id=user_id))
    return rows[0].created_at if rows else None


async def find_recovery_code(
    sql: Sql, digest: bytes, retry_digest: bytes | None, retry_within: timedelta
) -> Row[Any] | None:
    """The code with that digest, or the one that replaced it a short while ago."""
    matches = recovery_codes.c.digest == digest
    if retry_digest:
        is_recent = recovery_codes.c.created_at > func.now() - retry_within
        matches |= (recovery_codes.c.retry_digest == retry_digest) & is_recent
    return next(iter(await sql(select(recovery_codes).where(matches))), None)


async def owner_of_identity(sql: Sql, issuer: str, subject: str) -> str | None:
    """It locks the identity until the transaction ends, so two first sign-ins make one account."""
    await sql(select(func.pg_advisory_xact_lock(func.hashtextextended(f"{issuer} {subject}", 0))))
    rows = await sql(select(identities.c.user_id).filter_by(issuer=issuer, subject=subject))
    return rows[0].user_id if rows else None


async def spend_id_token(sql: Sql, digest: bytes, expires_at: datetime) -> bool:
    """False if it was spent before."""
    spent = insert(used_id_tokens).values(digest=digest, expires_at=expires_at).on_conflict_do_nothing()
    return bool(await sql(spent.returning(used_id_tokens.c.digest)))


async def forget_expired_id_tokens(sql: Sql) -> None:
    await sql(delete(used_id_tokens).where(used_id_tokens.c.expires_at < func.now() - KEEP_SPENT))
