"""The rows of the codes with which guests claim their seats."""

from datetime import datetime
from typing import Any

from sqlalchemy import Row, func, select, text

from taleloom.refusals import Unauthorized
from taleloom.store.database import Sql
from taleloom.store.schema import claim_codes

# The key's row is locked, so that no code made with a token outlives that token's rotation.
_PUT = text("""
INSERT INTO claim_codes (table_id, seat, key_id, digest, expires_at)
SELECT table_id, :seat, id, :digest, :expires_at FROM keys
WHERE table_id = :table_id AND digest = :key_digest FOR NO KEY UPDATE
ON CONFLICT (table_id, seat) DO UPDATE SET digest = excluded.digest, expires_at = excluded.expires_at
RETURNING seat
""")


async def put(
    sql: Sql, table_id: str, key_digest: bytes, seat: str, digest: bytes, expires_at: datetime
) -> None:
    row = {"table_id": table_id, "seat": seat, "digest": digest, "expires_at": expires_at}
    if not await sql(_PUT, key_digest=key_digest, **row):
        raise Unauthorized("unknown_token", "The key was revoked or rotated just now.")


async def live(sql: Sql, digest: bytes) -> Row[Any] | None:
    rows = await sql(
        select(claim_codes).filter_by(digest=digest).where(claim_codes.c.expires_at > func.now())
    )
    return rows[0] if rows else None
