"""Writing commands to the log: all of a command or none of it, and many tables to a commit."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic_core import to_json
from sqlalchemy import text

from taleloom.store import members
from taleloom.store.database import PreparedSql, Sql
from taleloom.store.held import Prepared
from taleloom.store.tables import Head

Fields = dict[str, Any]

# The SQL type `new_event`: a row of `events`, with JSON as text.
NewEvent = tuple[str, int, str, int, datetime, bool, str | None, str, str, str | None, str | None]


@dataclass
class Append:
    """One command's writes, good only while the head is (`base`, `base_at`)."""

    table_id: str
    base: int
    base_at: datetime | None
    seq: int
    status: str
    awaited: dict[str, int]
    deadline: datetime | None
    events: list[NewEvent]
    entries: str | None = None  # A JSON list.
    members: list[Fields] = field(default_factory=list)
    name: str | None = None  # If it has changed.
    undone_from: int | None = None
    retry: Fields | None = None
    snapshot: Fields | None = None
    size: int = 0  # About how many bytes it stores.
    traceparent: str | None = None  # For its deliveries. It is not stored.


_APPEND = Prepared("SELECT append_commands(:first, :commands, :events)")


def _as_command(item: Append) -> tuple[Any, ...]:
    """The SQL type `new_command`."""
    retry, snapshot = item.retry, item.snapshot
    return (
        item.table_id,
        item.base,
        item.base_at,
        item.seq,
        item.status,
        to_json(item.awaited).decode(),
        item.deadline,
        item.name,
        item.undone_from,
        item.entries,
        *((retry["caller"], retry["key"], retry["fingerprint"]) if retry else (None, None, None)),
        *((snapshot["format"], snapshot["state"]) if snapshot else (None, None)),
    )


async def append_batch(sql: PreparedSql, batch: list[Append]) -> list[bool]:
    """Whether each was written. Of two for one table, the later loses. So does one whose key was used.

    It leaves out `members`.
    """
    first = {item.table_id: item for item in reversed(batch)}
    commands = list(map(_as_command, first.values()))
    events = [event for item in first.values() for event in item.events]
    won = set((await sql(_APPEND, first=batch[0].table_id, commands=commands, events=events))[0][0])
    return [item.table_id in won and first[item.table_id] is item for item in batch]


async def append(sql: Sql, item: Append) -> bool:
    """The whole of one command, in the caller's transaction."""
    (won,) = await append_batch(sql, [item])
    if won:
        await members.write(sql, item.table_id, item.members)
    return won


async def lock(sql: Sql, table_id: str) -> Head | None:
    """Queue for the table behind other writers, and return its head."""
    rows = await sql(text("SELECT seq FROM tables WHERE id = :id FOR NO KEY UPDATE"), id=table_id)
    return Head(rows[0].seq) if rows else None
