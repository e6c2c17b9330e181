"""Carrying out one erasure at one table, in one transaction.

Play goes on while the log is rewritten. Only the last few events are done with the table's row locked.
"""

import asyncio
from functools import partial
from time import thread_time
from typing import Any

from sqlalchemy import Row

from taleloom.engine.builtin.erasing import NoteErasure
from taleloom.engine.erasure.blanker import Target
from taleloom.engine.erasure.eraser import Changes, Eraser
from taleloom.engine.play import play
from taleloom.engine.records import Record
from taleloom.engine.snapshots import dump_snapshot, snapshot_format
from taleloom.engine.table import AnyTable, blank_table
from taleloom.engine.viewer import ONLOOKER
from taleloom.ids import now
from taleloom.store import erasures, tables
from taleloom.store.append import Append, append, lock
from taleloom.store.database import LET_GO_IF_FROZEN, Sql, execute, long_transaction
from taleloom.store.pubsub import notify
from taleloom.store.quotes import cut_quotes
from taleloom.tables import pubsub_messages
from taleloom.tables.cache import CachedTable, no_such_table
from taleloom.tables.damage import unreadable
from taleloom.tables.records import append_of, read_records, row_of
from taleloom.tables.services import Services

PAGE = 100
PAGE_BYTES = 128 * 1024
SLICE_SECONDS = 0.004  # How long it keeps the event loop at a time.
SNAPSHOT_EVERY = 2000  # They wait in memory. Reading a past view fills in more.


async def carry_out(services: Services, erasure: Row[Any], rest: float) -> bool:
    """False if it is in other hands. After each slice of work it sleeps `rest` times as long."""
    async with long_transaction(services.database.url) as connection:
        sql = partial(execute, connection)
        if not await erasures.begin(sql, erasure):
            return False
        cached = await services.cache.at(erasure.table_id)
        target = _target_of(erasure, cached.table)
        if target.seq:
            before = await erasures.start_of_command(sql, cached.id, target.seq)
            start = await cached.table_at(services.history, before)
        else:
            start = blank_table(cached.rules, cached.id)
            await erasures.forget_sender(sql, cached.id, target.user, target.seats)
        written = None
        if await _is_in_log(sql, cached.id, target):
            written = await _Rewriting(sql, cached, start, target, rest).run()
        if target.user:
            await erasures.forget_maker(sql, cached.id, target.user)
        await erasures.end(sql, erasure)
        if written:
            await notify(sql, pubsub_messages.erased(cached.id, written.seq))
    if written:
        services.committer.publish(written)
        services.feed.hear(pubsub_messages.erased(cached.id, written.seq))
    return True


def _target_of(erasure: Row[Any], table: AnyTable) -> Target:
    seats = table.game.seats.all.values()
    theirs = frozenset(seat.id for seat in seats if seat.id == erasure.seat or seat.owner == erasure.user_id)
    return Target(theirs, erasure.user_id, tuple(erasure.key_names), erasure.seq)


async def _is_in_log(sql: Sql, table_id: str, target: Target) -> bool:
    """The log says nothing of a spectator, unless they made the table and hosted it without a seat."""
    row = await tables.find(sql, table_id)
    return bool(target.seats or target.key_names or target.seq or (row and row.created_by == target.user))


class _Rewriting:
    def __init__(self, sql: Sql, cached: CachedTable, start: AnyTable, target: Target, rest: float) -> None:
        self._sql = sql
        self._cached = cached
        self._target = target
        self._rest = rest
        self._eraser = Eraser(start, target)
        self._seq = start.seq  # The last event read.
        self._command: list[Record] = []
        self._unwritten = Changes()
        self._snapshots: dict[int, str] = {}
        self._snapshot_due = start.seq + SNAPSHOT_EVERY

    async def run(self) -> Append | None:
        """Returns the event that it appended; None if there was nothing to blank."""
        sql, table_id = self._sql, self._cached.id
        seq = self._cached.table.seq
        while not await self._rewrite_to(seq):
            if (seq := (await tables.heads(sql, [table_id]))[table_id].seq) <= self._seq + PAGE:
                break
            self._rest /= 2  # Or a busy table could stay ahead for ever.
        await sql(LET_GO_IF_FROZEN)
        if (head := await lock(sql, table_id)) is None:
            raise no_such_table()
        self._rest = 0
        await self._rewrite_to(head.seq)
        await self._write(undone_from=None)
        return await self._finish(self._eraser.first_seq, head.seq) if self._eraser.first_seq else None

    async def _rewrite_to(self, seq: int) -> bool:
        """True if no later event can need it."""
        cached, eraser = self._cached, self._eraser
        while self._seq < seq and not eraser.is_done:
            until = min(seq, self._seq + PAGE)
            records = await read_records(self._sql, cached.rules, cached.id, self._seq, until, PAGE_BYTES)
            if not records:
                raise unreadable(cached.id, self._seq + 1)
            began = thread_time()
            for record in records:
                self._take(record)
                if (worked := thread_time() - began) > SLICE_SECONDS:
                    await asyncio.sleep(worked * self._rest)
                    began = thread_time()
            await self._write(last.first_seq if (last := eraser.table.undoable) else None)
        return eraser.is_done

    def _take(self, record: Record) -> None:
        self._seq = record.seq
        self._command.append(record)
        if not record.closes:
            return
        changes, self._command = self._eraser.take(self._command), []
        self._unwritten.records += changes.records
        self._unwritten.writes += changes.writes
        if self._eraser.first_seq and record.seq >= self._snapshot_due:
            self._snapshots[record.seq] = dump_snapshot(self._cached.rules, self._eraser.table)
            self._snapshot_due = record.seq + SNAPSHOT_EVERY

    async def _write(self, undone_from: int | None) -> None:
        """Entries that `undo` could delete are held back. Locked, they would stall a batch of appends."""
        records, writes = self._unwritten.records, self._unwritten.writes
        safe = [write for write in writes if undone_from is None or write.seq < undone_from]
        self._unwritten = Changes(writes=writes[len(safe) :])
        await erasures.rewrite_events(self._sql, self._cached.id, [cut_quotes(row_of(it)) for it in records])
        await erasures.rewrite_entries(self._sql, self._cached.id, [write._asdict() for write in safe])

    async def _finish(self, first_seq: int, head: int) -> Append:
        sql, cached, table = self._sql, self._cached, self._eraser.table
        format = snapshot_format(cached.rules)
        await erasures.replace_snapshots(sql, cached.id, first_seq, table.seq, format, self._snapshots)
        if table.seq < head:
            table = await cached.table_at(sql, head)
        noting = NoteErasure(first_seq=first_seq, redacted_seq=self._target.seq)
        outcome = play(cached.rules, table, ONLOOKER, noting, cached.roots, now())
        item = append_of(cached.rules, outcome)
        item.snapshot = {"format": format, "state": dump_snapshot(cached.rules, outcome.table)}
        won = await append(sql, item)
        assert won
        await erasures.note_rewritten(sql, cached.id, table.name, item.seq)
        return item
