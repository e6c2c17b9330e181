"""The tables that this server has in memory. Any of them may be behind the log."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable
from contextvars import Context
from typing import Any

from sqlalchemy import Row

from taleloom import metrics, traces
from taleloom.engine.builtin.erasing import TextErased
from taleloom.engine.records import Record
from taleloom.engine.registry import installed
from taleloom.engine.snapshots import dump_snapshot, load_snapshot, snapshot_format
from taleloom.engine.table import AnyTable, blank_table
from taleloom.kit.chance import Roots
from taleloom.kit.piles import Entry
from taleloom.kit.rules import Rules
from taleloom.models import MAX_INT
from taleloom.refusals import HistoryChanged, NotFound
from taleloom.store import log, tables
from taleloom.store.database import Database, Sql
from taleloom.store.tables import Head
from taleloom.tables.damage import replay_stored, unreadable
from taleloom.tables.records import SNAPSHOT_EVERY, read_records

logger = logging.getLogger(__name__)

TAIL = 64
TAIL_BYTES = 32 * 1024
PAGE_BYTES = 512 * 1024
REPLAY_PAGE = 200

_NOBODY = Context()


def no_such_table() -> NotFound:
    # The same for a table that the caller is not at, so that ids cannot be probed.
    return NotFound("no_such_table", "There is no such table, or you are not at it. Join with an invite.")


class CachedTable:
    """One table. `table` is always committed, and is replaced, never changed."""

    def __init__(self, table_id: str, rules: Rules, roots: Roots) -> None:
        self.id = table_id
        self.rules = rules
        self.roots = roots
        self.table = blank_table(rules, table_id)
        self.lost = False  # The log went back, as after a failover. This copy is never used again.
        self.writing = asyncio.Lock()
        self.watchers: set[Callable[[], None]] = set()
        self._reading = asyncio.Lock()
        self._tail: list[Record] = []
        self._tail_bytes = 0
        self._active = False

    @property
    def head(self) -> Head:
        return Head(self.table.seq, self.table.at)

    @property
    def in_use(self) -> bool:
        return bool(self.watchers) or self.writing.locked()

    def advance(self, table: AnyTable, records: list[Record]) -> None:
        """Take a newer table, and as many of the records leading up to it as are at hand."""
        have = self.table.seq
        if table.seq <= have:
            return
        if not self.watchers or not records or records[0].seq > have + 1:
            self._drop_tail()
        self.table = table
        if not self.watchers:
            return
        self._active = True
        for record in records:
            if record.seq > have:
                self._tail.append(record)
                self._tail_bytes += record.size
        # Later, and in no request's name, since the sender is neither charged nor traced for its readers.
        asyncio.get_running_loop().call_soon(self._wake_watchers, context=_NOBODY)

    def _wake_watchers(self) -> None:
        for wake in self.watchers:
            wake()
        if len(self._tail) > TAIL or self._tail_bytes > TAIL_BYTES:
            # Only after those just woken have run, so that even the largest event is shared.
            asyncio.get_running_loop().call_soon(self._trim_tail)

    def rest(self) -> None:
        """Let go of the tail if nothing has happened since the last call."""
        if not self._active:
            self._drop_tail()
        self._active = False

    def _trim_tail(self) -> None:
        while len(self._tail) > TAIL // 2 or self._tail_bytes > TAIL_BYTES // 2:
            self._tail_bytes -= self._tail.pop(0).size

    def _drop_tail(self) -> None:
        self._tail.clear()
        self._tail_bytes = 0

    def require_current(self) -> None:
        if self.lost:
            raise HistoryChanged(
                "history_changed", "The database lost this table's latest events. Read the table again."
            )

    async def catch_up(self, sql: Sql, head: Head) -> None:
        """Raises HistoryChanged if the log no longer holds what we have."""
        self.require_current()
        if head.seq > self.table.seq:
            async with self._reading:
                if head.seq > self.table.seq:
                    with traces.tracer.span("read the log"):
                        await self._read_on(sql, head.seq)
                    return
        # A head behind ours was most often read just before a commit, but only the log can say so.
        if head != self.head:
            await self._require_in_log(sql, self.table)

    async def _read_on(self, sql: Sql, seq: int) -> None:
        table = self.table
        if table.seq and seq - table.seq <= TAIL:
            # From our own last event, to see that it is still there.
            found = await read_records(sql, self.rules, self.id, table.seq - 1, seq, PAGE_BYTES)
            # After an erasure, our state holds words that the log does not.
            is_erased = any(type(record.event) is TextErased for record in found[1:])
            if found and found[0].at == table.at and found[-1].seq == seq and not is_erased:
                self.advance(replay_stored(table, found[1:]), found[1:])
                return
        newer = await self.table_at(sql, seq)
        await self._require_in_log(sql, table)
        self.advance(newer, [])

    async def _require_in_log(self, sql: Sql, table: AnyTable) -> None:
        if table.seq and await log.time_of(sql, self.id, table.seq) != table.at and not self.lost:
            logger.warning("The log of table %s no longer holds its event %d", self.id, table.seq)
            metrics.LOST_HISTORIES.inc()
            self.lost = True
            for wake in self.watchers:
                wake()
        self.require_current()

    async def table_at(self, sql: Sql, seq: int) -> AnyTable:
        format, head = snapshot_format(self.rules), max(seq, self.table.seq)
        snapshot = await log.latest_snapshot(sql, self.id, format, seq)
        try:
            table = load_snapshot(self.rules, snapshot) if snapshot else blank_table(self.rules, self.id)
        except ValueError:
            logger.warning("A snapshot of table %s cannot be read, so its log is replayed", self.id)
            table = blank_table(self.rules, self.id)
        while table.seq < seq:
            records = await self._read(sql, table.seq, min(seq, table.seq + REPLAY_PAGE), PAGE_BYTES)
            table = replay_stored(table, records)
            if len(records) > 2 * SNAPSHOT_EVERY:
                state = dump_snapshot(self.rules, table)
                await log.replace_snapshots(sql, self.id, format, table.seq, state, head)
        return table

    async def records(self, sql: Sql, after: int, until: int, most_bytes: int = MAX_INT) -> list[Record]:
        """With `most_bytes` it may stop short of `until`, but gives one at least."""
        records = self.at_hand(after, until)
        return await self._read(sql, after, until, most_bytes) if records is None else records

    def at_hand(self, after: int, until: int) -> list[Record] | None:
        if until <= after:
            return []
        tail = self._tail
        if tail and (first := tail[0].seq) <= after + 1 and until <= tail[-1].seq:
            return tail[after + 1 - first : until + 1 - first]
        return None

    async def entries(self, sql: Sql, pile: str, after: int, until: int) -> list[Entry]:
        rows = await log.read_entries(sql, self.id, pile, after, until)
        return [self.rules.piles[pile].model_validate(row) for row in rows]

    async def _read(self, sql: Sql, after: int, until: int, most_bytes: int) -> list[Record]:
        records = await read_records(sql, self.rules, self.id, after, until, most_bytes)
        if not records:
            row = await tables.find(sql, self.id)
            if row is None:
                raise no_such_table()
            if row.seq <= after:
                await self._require_in_log(sql, self.table)
            raise unreadable(self.id, after + 1)
        return records


class TableCache:
    """The least recently used are dropped, unless someone is watching or writing."""

    def __init__(self, database: Database, capacity: int) -> None:
        self._database = database
        self._loading = database.share()  # After a restart, every table is wanted at once.
        self._capacity = capacity
        self._tables: OrderedDict[str, CachedTable] = OrderedDict()

    def __len__(self) -> int:
        return len(self._tables)

    def find(self, table_id: str) -> CachedTable | None:
        cached = self._tables.get(table_id)
        return None if cached is None or cached.lost else cached

    def rest(self) -> None:
        for cached in self._tables.values():
            cached.rest()

    def watched(self) -> list[CachedTable]:
        return [cached for cached in self._tables.values() if cached.watchers]

    def forget(self, table_id: str) -> None:
        self._tables.pop(table_id, None)

    def forget_unused(self) -> None:
        self._tables = OrderedDict((id, cached) for id, cached in self._tables.items() if cached.in_use)

    async def at(self, table_id: str, head: Head | None = None) -> CachedTable:
        """The table, caught up to `head` at least, or else to the log's head just now."""
        cached = self.find(table_id)
        if cached and head:
            if head.seq == cached.table.seq and head.at == cached.table.at:
                self._tables.move_to_end(table_id)
                return cached
            return await self._caught_up(cached, head)
        row = await tables.find(self._database if cached else self._loading, table_id)
        if row is None:
            raise no_such_table()
        return await self.of_row(row)

    async def of_row(self, row: Row[Any]) -> CachedTable:
        roots = Roots(row.public_root, row.secret_root)
        cached = self.find(row.id) or CachedTable(row.id, installed(row.game), roots)
        return await self._caught_up(cached, Head(row.seq, row.at))

    async def _caught_up(self, cached: CachedTable, head: Head) -> CachedTable:
        try:
            cached = self.keep(cached)
            await cached.catch_up(self._database if cached.table.seq else self._loading, head)
        except HistoryChanged:
            return await self.at(cached.id)
        return cached

    def keep(self, cached: CachedTable) -> CachedTable:
        """Cache it, or return the copy that is cached already."""
        cached.require_current()
        cached = self._tables[cached.id] = self.find(cached.id) or cached
        self._tables.move_to_end(cached.id)
        # A few at a time, so that a cache full of watched tables costs each call little.
        for _ in range(min(8, len(self._tables) - self._capacity)):
            oldest = next(iter(self._tables.values()))
            if oldest is cached or oldest.in_use:
                self._tables.move_to_end(oldest.id)
            else:
                del self._tables[oldest.id]
        return cached
