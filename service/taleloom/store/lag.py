"""How long due work has waited for a server. Only the database can say, since no server may be trying."""

from collections.abc import Collection

from sqlalchemy import text

from taleloom.store.database import Rows, Sql
from taleloom.store.notices import playable_tables_due

_TIMERS = text("""
SELECT extract(epoch FROM now() - min(deadline)) FROM tables WHERE deadline <= now() AND game = ANY(:games)
""")

# One that is leased, or waiting to try its receiver again, is not due. An idle one has been due since its
# last delivery, so its wait begins with its next event.
_WEBHOOKS = text("""
SELECT extract(epoch FROM now() - min(since)) FROM (
    SELECT greatest(due_at, (SELECT at FROM events WHERE table_id = w.table_id AND seq = w.delivered_seq + 1))
        AS since
    FROM webhooks w
    WHERE due_at <= now() AND delivered_seq < known_seq
        AND delivered_seq < (SELECT seq FROM tables WHERE id = w.table_id AND game = ANY(:games))
    ORDER BY due_at LIMIT 1000
) AS w
""")

_NOTICES = text("""
SELECT extract(epoch FROM now() - min(due_at)) FROM notices WHERE due_at <= now() AND table_id = ANY(:tables)
""")


async def of_timers(sql: Sql, games: Collection[str]) -> float:
    return _seconds(await sql(_TIMERS, games=list(games)))


async def of_webhooks(sql: Sql, games: Collection[str]) -> float:
    return _seconds(await sql(_WEBHOOKS, games=list(games)))


async def of_notices(sql: Sql, games: Collection[str]) -> float:
    return _seconds(await sql(_NOTICES, tables=await playable_tables_due(sql, games)))


def _seconds(rows: Rows) -> float:
    return max(float(rows[0][0] or 0), 0)
