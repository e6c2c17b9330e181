"""One statement for each of many game tables, in one round trip.

Citus locks rows only within one shard. So work is found with a read of every shard, and then claimed or
written by a statement that names one table, and tests again what the read found.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Row

from taleloom.store.database import Rows, Sql
from taleloom.store.held import Prepared


async def for_each(
    sql: Sql, statement: Prepared, rows: Sequence[Row[Any] | Mapping[str, Any]], /, **shared: Any
) -> Rows:
    each = [row._asdict() if isinstance(row, Row) else row for row in rows]
    return await sql(statement.for_each(each), **shared) if each else ()
