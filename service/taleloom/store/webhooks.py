"""Leasing webhooks and moving their cursors, timed by the database's clock."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

from pydantic_core import to_json
from sqlalchemy import ARRAY, Row, Update, any_, func, literal, select, text, update

from taleloom.store.database import Rows, Sql
from taleloom.store.for_each import for_each
from taleloom.store.held import Prepared
from taleloom.store.schema import ID, tables, webhooks

_NOTE_HEAD = Prepared("UPDATE webhooks SET known_seq = :seq WHERE table_id = :table_id AND known_seq < :seq")

# `place` is how many deliveries the receiver would have under way from this server, this one included.
_BEHIND = text("""
SELECT table_id, id FROM (
    SELECT table_id, id, failures > 0 AS failing, due_at,
        row_number() OVER (PARTITION BY origin ORDER BY failures > 0, due_at)
            + coalesce(CAST(CAST(CAST(:busy AS text) AS jsonb) ->> origin AS int), 0) AS place
    FROM webhooks w
    WHERE due_at <= now() AND delivered_seq < known_seq AND (failures = 0 OR :retries)
        AND delivered_seq < (SELECT seq FROM tables WHERE id = w.table_id AND game = ANY(:games))
) AS behind
WHERE place <= :per_origin ORDER BY failing, place, due_at LIMIT :most
""")

# `due_at` is tested again under the lock, so two servers cannot both take a webhook.
_CLAIM = Prepared("""
UPDATE webhooks w SET lease = :lease, due_at = now() + CAST(:term AS interval)
FROM tables t WHERE t.id = :table_id AND w.table_id = :table_id AND w.id = :id AND EXISTS (
    SELECT FROM webhooks WHERE table_id = :table_id AND id = :id AND due_at <= now()
    FOR NO KEY UPDATE SKIP LOCKED)
RETURNING w.*, t.game, t.seq AS head
""")


async def note_heads(sql: Sql, table_ids: Collection[str] | None) -> None:
    """Tell the webhooks of these tables how far their logs have come. With None, every webhook."""
    behind = (tables.c.id == webhooks.c.table_id) & (webhooks.c.known_seq < tables.c.seq)
    stale = select(webhooks.c.table_id, tables.c.seq).where(behind).distinct().order_by(webhooks.c.table_id)
    if table_ids is not None:
        stale = stale.where(webhooks.c.table_id == any_(literal(list(table_ids), ARRAY(ID))))
    await for_each(sql, _NOTE_HEAD, await sql(stale))


async def claim(
    sql: Sql,
    lease: str,
    term: timedelta,
    most: int,
    per_origin: int,
    busy: Mapping[str, int],
    games: Collection[str],
    retries: bool,
) -> Rows:
    """Lease webhooks that are behind their tables. Without `retries`, only those whose last try worked."""
    under_way = to_json(dict(busy)).decode()
    limits = {"most": most, "per_origin": per_origin, "busy": under_way}
    behind = await sql(_BEHIND, games=list(games), retries=retries, **limits)
    return await for_each(sql, _CLAIM, behind, lease=lease, term=term)


def _while_leased(hook: Row[Any]) -> Update:
    return update(webhooks).filter_by(table_id=hook.table_id, id=hook.id, lease=hook.lease)


async def advance(sql: Sql, hook: Row[Any], seq: int, parts: int, term: timedelta, **more: Any) -> bool:
    """Move the cursor and renew the lease. False if it was revoked, or has passed to another server."""
    moved = _while_leased(hook).values(
        delivered_seq=seq, delivered_parts=parts, due_at=func.now() + term, **more
    )
    return bool(await sql(moved.returning(webhooks.c.id)))


async def release(sql: Sql, hook: Row[Any], wait: float | None, **more: Any) -> None:
    """Give up the lease until `wait` seconds have passed, or with None until the host resumes it."""
    due_at = None if wait is None else func.now() + timedelta(seconds=wait)
    await sql(_while_leased(hook).values(lease=None, due_at=due_at, **more))


async def hold_back(sql: Sql, format: str, origins: Collection[str], wait: float) -> None:
    """Make every idle webhook of this format and receiver wait."""
    until = func.now() + timedelta(seconds=wait)
    alike = update(webhooks).filter_by(format=format, lease=None).where(webhooks.c.origin.in_(origins))
    await sql(alike.where(webhooks.c.due_at < until).values(due_at=until))


async def resume(sql: Sql, table_id: str, webhook_id: str) -> None:
    """A delivery that is under way keeps its lease."""
    idle = update(webhooks).filter_by(table_id=table_id, id=webhook_id, lease=None)
    await sql(idle.where(webhooks.c.failures > 0).values(due_at=func.now(), failures=0))
