"""Finding whose token a request carries, and their place at the table that it names."""

from collections.abc import Sequence
from typing import Any

from taleloom.store.database import PreparedSql
from taleloom.store.held import Prepared

_LOOK_UP = Prepared("SELECT look_up_tokens(:first, :digests, :tables)")
# Citus sends a call to a worker only if it stands alone. A NULL to route by would crash the coordinator.
_LOOK_UP_HERE = Prepared("SELECT look_up_tokens('', :digests, :tables), 'here'")


async def look_up_tokens(sql: PreparedSql, asked: Sequence[tuple[bytes, str | None]]) -> Sequence[Any]:
    """For each token's digest and table, a `token_holder`: whose it is, the table's head, and their role."""
    digests, tables = zip(*asked, strict=True)
    statement = _LOOK_UP_HERE if tables[0] is None else _LOOK_UP
    holders: Sequence[Any] = (await sql(statement, first=tables[0], digests=digests, tables=tables))[0][0]
    return holders
