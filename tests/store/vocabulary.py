"""Reaching into the database, in ways that work on Citus too."""

from taleloom.store.distribute import IS_DISTRIBUTED
from tests.ops.processes import eventually

_WAITING_HERE = "SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
_WAITING_ANYWHERE = """
SELECT count(*) FROM citus_internal_global_blocked_processes()
WHERE blocking_global_pid = citus_backend_gpid()
"""


def earlier(column, interval):
    """Citus refuses to update a time from its own value in a way that depends on the time zone."""
    return f"timezone('UTC', timezone('UTC', {column}) - interval '{interval}')"


async def until_someone_waits_for(sql):
    waiting = _WAITING_ANYWHERE if await sql.fetchval(IS_DISTRIBUTED) else _WAITING_HERE
    await eventually(lambda: sql.fetchval(waiting), 30)
