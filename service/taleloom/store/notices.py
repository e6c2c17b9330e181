"""Turns that may be owed a notice, and notices that wait to be delivered."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import ARRAY, Row, any_, bindparam, delete, func, select, text, update

from taleloom.store.database import Rows, Sql
from taleloom.store.for_each import for_each
from taleloom.store.held import Prepared
from taleloom.store.schema import ID, notice_targets, notices

_USERS = select(notice_targets.c.user_id).distinct()
_USERS_AMONG = _USERS.where(notice_targets.c.user_id == any_(bindparam("ids", type_=ARRAY(ID))))

_UNNOTED = text("""
SELECT m.table_id, m.user_id FROM members m JOIN tables t ON t.id = m.table_id
WHERE m.user_id = ANY(:users) AND t.awaited ? m.user_id
    AND NOT EXISTS (SELECT FROM turns WHERE table_id = m.table_id AND user_id = m.user_id AND head = t.seq)
""")

# The locks keep out a user or table that is being deleted.
_NOTE = Prepared("""
INSERT INTO turns (table_id, user_id, head, due_at)
SELECT t.id, m.user_id, t.seq, CAST(:now AS timestamptz) FROM tables t, members m
WHERE t.id = :table_id AND m.table_id = :table_id AND m.user_id = :user_id AND t.awaited ? m.user_id
    AND NOT EXISTS (SELECT FROM turns WHERE table_id = :table_id AND user_id = :user_id AND head = t.seq)
FOR KEY SHARE
ON CONFLICT (table_id, user_id) DO UPDATE SET head = excluded.head, due_at = excluded.due_at
""")

_DUE_TURNS = text("""
SELECT table_id, user_id FROM turns u
WHERE due_at <= :now AND (SELECT game FROM tables WHERE id = u.table_id) = ANY(:games)
ORDER BY due_at LIMIT :most
""")

_CLAIM_TURN = Prepared("""
WITH claimed AS (
    UPDATE turns SET due_at = :until WHERE table_id = :table_id AND user_id = :user_id AND EXISTS (
        SELECT FROM turns WHERE table_id = :table_id AND user_id = :user_id AND due_at <= :now
        FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING user_id, told_seq, reminded_seq
)
SELECT claimed.*, t.*, (SELECT at FROM events WHERE table_id = :table_id AND seq = t.seq) AS at
FROM claimed, tables t WHERE t.id = :table_id
""")

# A turn is marked in the statement that queues its notices, and only while the claim holds. So they are
# queued once. A newer notice takes the place of one that has not got through yet. The table and the
# user are locked before the turn, as deleting either would lock them.
_SETTLE_TURN = Prepared("""
WITH settled AS (
    UPDATE turns SET due_at = :due_at, told_seq = coalesce(CAST(:seq AS int), told_seq),
        reminded_seq = CASE WHEN CAST(:type AS text) = 'reminder' THEN CAST(:seq AS int) ELSE reminded_seq END
    WHERE table_id = :table_id AND user_id = :user_id AND due_at = :claimed_until
        AND EXISTS (SELECT FROM tables t, users u WHERE t.id = :table_id AND u.id = :user_id FOR KEY SHARE)
    RETURNING table_id, user_id
), target AS MATERIALIZED (
    SELECT id FROM notice_targets WHERE user_id = :user_id AND created_at <= :owed_since FOR KEY SHARE
)
INSERT INTO notices (table_id, user_id, target_id, type, seq)
SELECT table_id, user_id, target.id, CAST(:type AS text), CAST(:seq AS int) FROM settled, target
ON CONFLICT (table_id, user_id, target_id) DO UPDATE
    SET type = excluded.type, seq = excluded.seq, due_at = excluded.due_at, lease = NULL, failures = 0
RETURNING table_id
""")

_TABLES_DUE = text("SELECT array_agg(DISTINCT table_id) FROM notices WHERE due_at <= now()")
_PLAYABLE = text("SELECT array_agg(id) FROM tables WHERE id = ANY(:ids) AND game = ANY(:games)")

# A place is how many deliveries a user, or an origin, would have under way from this server with this one.
_DUE_NOTICES = text("""
WITH by_user AS (
    SELECT n.table_id, n.user_id, n.target_id, n.due_at, n.failures > 0 AS failing, target.origin,
        row_number() OVER (PARTITION BY n.user_id ORDER BY n.failures > 0, n.due_at)
            + coalesce(CAST(CAST(CAST(:busy AS text) AS jsonb) ->> n.user_id AS int), 0) AS user_place
    FROM notices n JOIN notice_targets target ON target.user_id = n.user_id AND target.id = n.target_id
    WHERE n.due_at <= now() AND (n.failures = 0 OR :retries) AND n.table_id = ANY(:tables)
), by_origin AS (
    SELECT *, row_number() OVER (PARTITION BY origin ORDER BY failing, due_at)
        + coalesce(CAST(CAST(CAST(:busy AS text) AS jsonb) ->> origin AS int), 0) AS origin_place
    FROM by_user WHERE user_place <= :per_user
)
SELECT table_id, user_id, target_id FROM by_origin WHERE origin_place <= :per_origin
ORDER BY failing, origin_place, due_at LIMIT :most
""")

_CLAIM_NOTICE = Prepared("""
WITH claimed AS (
    UPDATE notices SET lease = :lease, due_at = now() + CAST(:term AS interval)
    WHERE table_id = :table_id AND user_id = :user_id AND target_id = :target_id AND EXISTS (
        SELECT 1 FROM notices
        WHERE table_id = :table_id AND user_id = :user_id AND target_id = :target_id AND due_at <= now()
        FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING *
)
SELECT claimed.*, kind, url, origin, secret, public_key, banned_at FROM claimed, notice_targets target, users
WHERE target.user_id = :user_id AND target.id = :target_id AND users.id = :user_id
""")


class Decision(NamedTuple):
    """What is to be done about a turn: when to look again, and the notice to queue, if any."""

    due_at: datetime | None = None
    type: str | None = None
    seq: int | None = None
    owed_since: datetime | None = None  # Targets that were made later do not get it.


async def users_among(sql: Sql, user_ids: Collection[str]) -> set[str]:
    """Those of them who have somewhere for notices to go."""
    return {row.user_id for row in await sql(_USERS_AMONG, ids=list(user_ids))}


async def users_after(sql: Sql, after: str, limit: int) -> list[str]:
    page = _USERS.where(notice_targets.c.user_id > after).order_by(notice_targets.c.user_id).limit(limit)
    return [row.user_id for row in await sql(page)]


async def note_places(sql: Sql, places: Collection[tuple[str, str]], now: datetime) -> None:
    """For each table and user: make the turn due, if the table waits on them and its log has moved."""
    in_order = sorted(places)  # Or two servers could deadlock.
    await for_each(sql, _NOTE, [{"table_id": table, "user_id": user} for table, user in in_order], now=now)


async def note_users(sql: Sql, user_ids: Sequence[str], now: datetime) -> None:
    """The same, at every table of these users."""
    unnoted = await sql(_UNNOTED, users=user_ids)
    await note_places(sql, [(row.table_id, row.user_id) for row in unnoted], now)


async def claim_turns(sql: Sql, games: Collection[str], now: datetime, until: datetime, most: int) -> Rows:
    """Each comes with its table's row. Other servers leave them alone `until` then."""
    due = await sql(_DUE_TURNS, games=list(games), now=now, most=most)
    return await for_each(sql, _CLAIM_TURN, due, now=now, until=until)


async def settle_turns(sql: Sql, decided: Mapping[tuple[str, str], Decision], claimed_until: datetime) -> int:
    """Returns how many notices it queued."""
    in_order = sorted(decided.items())
    rows = [{"table_id": table, "user_id": user} | each._asdict() for (table, user), each in in_order]
    return len(await for_each(sql, _SETTLE_TURN, rows, claimed_until=claimed_until))


async def playable_tables_due(sql: Sql, games: Collection[str]) -> list[str]:
    """Those that have a notice due. In two steps, since on Citus notices are not kept with their tables."""
    ids = (await sql(_TABLES_DUE))[0][0]
    return (ids and (await sql(_PLAYABLE, ids=ids, games=list(games)))[0][0]) or []


async def claim_notices(
    sql: Sql, busy: Mapping[str, int], games: Collection[str], lease: str, term: timedelta, **limits: Any
) -> Rows:
    """Lease notices that are due, each with its target. `busy` counts deliveries by user and by origin."""
    if not (table_ids := await playable_tables_due(sql, games)):
        return ()
    due = await sql(_DUE_NOTICES, busy=to_json(dict(busy)).decode(), tables=table_ids, **limits)
    return await for_each(sql, _CLAIM_NOTICE, due, lease=lease, term=term)


def _leased(notice: Row[Any]) -> dict[str, str]:
    return {name: getattr(notice, name) for name in ("table_id", "user_id", "target_id", "lease")}


async def finish(sql: Sql, notice: Row[Any]) -> None:
    await sql(delete(notices).filter_by(**_leased(notice)))


async def release(sql: Sql, notice: Row[Any], wait: float, **more: Any) -> None:
    due_at = func.now() + timedelta(seconds=wait)
    await sql(update(notices).filter_by(**_leased(notice)).values(lease=None, due_at=due_at, **more))
