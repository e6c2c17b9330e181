"""Finding whose token a request carries, and their place at the table that it names."""

from collections.abc import Sequence
from typing import Any

from taleloom.store.database import PreparedSql
from taleloom.store.held import Prepared

# Each LATERAL ends in LIMIT, which keeps it an index lookup whatever the planner guesses of the batch.
_LOOK_UP_TOKENS = Prepared("""
SELECT t.id AS token_id, t.user_id, t.name AS user_name,
    k.id AS key_id, k.table_id AS key_table, k.name AS key_name, k.scopes,
    coalesce(t.banned_at, (SELECT banned_at FROM users WHERE id = k.created_by)) IS NOT NULL AS banned,
    head.seq AS head, (SELECT at FROM events WHERE table_id = asked.table_id AND seq = head.seq) AS head_at,
    (SELECT role FROM members WHERE table_id = asked.table_id AND user_id = t.user_id) AS role
FROM unnest(CAST(:digests AS bytea[]), CAST(:tables AS text[])) WITH ORDINALITY AS asked(digest, table_id, n)
LEFT JOIN LATERAL (
    SELECT tokens.id, user_id, users.name, banned_at FROM tokens JOIN users ON users.id = user_id
    WHERE digest = asked.digest LIMIT 1
) AS t ON true
LEFT JOIN LATERAL (SELECT * FROM keys WHERE digest = asked.digest AND t.id IS NULL LIMIT 1) AS k ON true
LEFT JOIN LATERAL (SELECT seq FROM tables WHERE id = asked.table_id LIMIT 1) AS head ON true
ORDER BY asked.n
""")


async def look_up_tokens(sql: PreparedSql, asked: Sequence[tuple[bytes, str | None]]) -> Sequence[Any]:
    """For each token's digest and table: whose token it is, the table's head, and their role there."""
    digests, tables = zip(*asked, strict=True)
    return await sql(_LOOK_UP_TOKENS, digests=digests, tables=tables)
