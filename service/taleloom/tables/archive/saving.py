"""Writing tables to an export."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import IO

from taleloom.refusals import listed
from taleloom.store import schema
from taleloom.store.transfer import Fields, belonging_to, one_snapshot, rows_where
from taleloom.tables.archive.file import ArchiveError, Writer
from taleloom.tables.archive.lines import PARTS, Line, Table


@dataclass
class Saved:
    tables: int = 0
    events: int = 0
    webhooks_left: int = 0  # A copy of a table must not start posting to its owners' channels.


async def save(url: str, out: IO[bytes], only: Collection[str] = ()) -> Saved:
    """Every table, or only these, as they stood at one instant. Play may go on meanwhile."""
    saved, chosen = Saved(), [schema.tables.c.id.in_(only)] if only else []
    async with one_snapshot(url) as connection:
        if only:
            require_all(only, [row["id"] async for row in rows_where(connection, schema.tables, *chosen)])
        writer = Writer(out)
        async for table in rows_where(connection, schema.tables, *chosen):
            writer.write(_line(Table, table))
            for kind, name in PARTS.items():
                part = schema.metadata.tables[name]
                async for row in rows_where(connection, part, belonging_to(table["id"], part)):
                    writer.write(_line(kind, row))
            async for _ in rows_where(
                connection, schema.webhooks, belonging_to(table["id"], schema.webhooks)
            ):
                saved.webhooks_left += 1
            saved.tables += 1
            saved.events += table["seq"]
    writer.finish()
    return saved


def require_all(wanted: Collection[str], found: Collection[str]) -> None:
    if missing := sorted({*wanted} - {*found}):
        raise ArchiveError(f"There is no table {listed(map(ascii, missing), 'or')}.")


def _line(kind: type[Line], row: Fields) -> Line:
    return kind(**{name: row[name] for name in kind.model_fields if name != "kind"})
