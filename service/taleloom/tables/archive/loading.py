"""Reading an export into a database: all of it, or nothing."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import groupby, islice
from typing import IO

from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from taleloom.engine.builtin.bots import due_at
from taleloom.engine.builtin.undo import CommandUndone
from taleloom.engine.catalog import events_of
from taleloom.engine.fold import fold, settle
from taleloom.engine.registry import GAMES
from taleloom.engine.snapshots import dump_snapshot, snapshot_format
from taleloom.engine.table import AnyTable, blank_table
from taleloom.kit.chance import Roots, Stream, digest_of
from taleloom.kit.piles import Write
from taleloom.kit.rules import Rules
from taleloom.refusals import CannotLoad
from taleloom.store import log, schema, transfer
from taleloom.store.database import execute, long_transaction
from taleloom.tables.archive.file import ArchiveError, read
from taleloom.tables.archive.lines import PARTS, Event, Identity, Line, RecoveryCode, Table, Token, User
from taleloom.tables.archive.saving import require_all
from taleloom.tables.records import awaited_owners, read_records


def survey(file: IO[bytes], only: Collection[str] = ()) -> dict[str, int]:
    """Check all that needs no database, and return how many events each table has."""
    for _ in read(file):  # Damage first, or it would be taken for a fault of some table.
        pass
    heads = {table.id: _check_log(table, lines) for table, lines in _sections(file, only)}
    require_all(only, heads)
    return heads


async def load(url: str, file: IO[bytes], only: Collection[str] = ()) -> None:
    async with long_transaction(url) as connection:
        for table, lines in _sections(file, only):
            try:
                await _add_rows(connection, table, lines)
                await _rebuild(connection, GAMES[table.game], table)
            except DBAPIError as error:
                # Bad values and broken constraints. Their text would quote the row.
                if (state := str(getattr(error.orig, "sqlstate", ""))).startswith(("22", "23")):
                    raise ArchiveError(
                        f"Table {table.id} does not fit with what the database holds (SQLSTATE {state})."
                    ) from None
                raise


def _sections(file: IO[bytes], only: Collection[str]) -> Iterator[tuple[Table, Iterator[Line]]]:
    current: Table | None = None

    def table_of(line: Line) -> Table:
        nonlocal current
        if isinstance(line, Table):
            current = line
        if current is None:
            raise ArchiveError("The file has lines before its first table.")
        return current

    for table, lines in groupby(read(file), table_of):
        if not only or table.id in only:
            yield table, (line for line in lines if not isinstance(line, Table))


def _check_log(table: Table, lines: Iterable[Line]) -> int:
    rules, seq = GAMES.get(table.game), 0
    newer = "which this release does not know. Upgrade Taleloom, or the game."
    if rules is None:
        raise ArchiveError(f"Table {table.id} plays {table.game}. Install that game, or upgrade Taleloom.")
    for seq, event in enumerate((line for line in lines if isinstance(line, Event)), 1):
        if event.seq != seq:
            raise ArchiveError(f"Event {seq} of table {table.id} is missing or out of order.")
        if event.type not in events_of(rules) or event.version > events_of(rules)[event.type].version:
            raise ArchiveError(f"Table {table.id} has version {event.version} of {event.type}, {newer}")
    if seq != table.seq:
        raise ArchiveError(f"Table {table.id} should have {table.seq} events, and has {seq}.")
    return seq


async def _add_rows(connection: AsyncConnection, table: Table, lines: Iterable[Line]) -> None:
    if not await transfer.add_if_new(connection, schema.tables, table.row()):
        raise ArchiveError(f"Table {table.id} is in the database already. Choose others with --table.")
    # An account that is here already keeps its own ways in, or one that was revoked would come back.
    newcomers: set[str] = set()
    for kind, run in groupby(lines, type):
        into = schema.metadata.tables[PARTS[kind]]
        while page := list(islice(run, transfer.PAGE)):
            if kind is User:
                rows = [line.row() for line in page]
                newcomers |= {row["id"] for row in rows if await transfer.add_if_new(connection, into, row)}
                continue
            if kind in (Token, RecoveryCode, Identity):
                rows = [row for line in page if (row := line.row())["user_id"] in newcomers]
            else:
                rows = [line.row() | {"table_id": table.id} for line in page]
            await transfer.add_all(connection, into, rows)
    await transfer.index_members(connection, table.row())


async def _rebuild(connection: AsyncConnection, rules: Rules, head: Table) -> None:
    """Replay the log as a server would. That proves it playable, and gives all that is kept beside it."""
    sql, table = partial(execute, connection), blank_table(rules, head.id)
    while table.seq < head.seq:
        first, last = table.seq + 1, min(head.seq, table.seq + transfer.PAGE)
        writes: list[Write] = []
        undone_from = first
        try:
            for record in await read_records(sql, rules, head.id, table.seq, last):
                writes += fold(table, record)
                if isinstance(record.event, CommandUndone):
                    writes = [write for write in writes if write.seq < record.event.first_seq]
                    undone_from = min(undone_from, record.event.first_seq)
                if record.closes:
                    settle(table)
        except (CannotLoad, ValueError, LookupError, AssertionError, AttributeError, TypeError):
            raise ArchiveError(f"Events {first} to {last} of table {head.id} cannot be replayed.") from None
        await transfer.drop_entries(connection, head.id, undone_from)
        entries = [write._asdict() | {"table_id": head.id} for write in writes]
        await transfer.add_all(connection, schema.entries, entries)
        await log.replace_snapshots(
            sql, head.id, snapshot_format(rules), table.seq, dump_snapshot(rules, table), head.seq
        )
    _check_end(head, table)
    summary = {"status": table.status, "awaited": awaited_owners(table), "deadline": due_at(table)}
    await transfer.set_summary(connection, head.id, **summary)


def _check_end(head: Table, table: AnyTable) -> None:
    if not table.between_commands:
        raise ArchiveError(f"The log of table {head.id} ends in the middle of a command.")
    roots = Roots(head.public_root, head.secret_root)
    for stream in Stream:
        promised = table.commitments.get(stream)
        if promised is None or promised.digest != digest_of(roots.seed(stream, promised.epoch)):
            raise ArchiveError(f"The {stream} seed of table {head.id} is not the one that it committed to.")
