"""Waking those who follow a table. Each keeps its own cursor, so a slow reader delays nobody."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from taleloom import traces
from taleloom.refusals import CannotLoad, Refusal, TooMany, Unavailable
from taleloom.settings import Settings
from taleloom.store import tables
from taleloom.store.database import Database
from taleloom.store.tables import Head
from taleloom.tables import pubsub_messages
from taleloom.tables.cache import CachedTable, TableCache
from taleloom.tables.presence import PresenceTracker
from taleloom.tables.watch import Watch

POLL_SECONDS = 3


class Feed:
    def __init__(
        self, database: Database, cache: TableCache, settings: Settings, presence: PresenceTracker
    ) -> None:
        self._settings = settings
        self._presence = presence
        self._count = 0
        self._database = database
        self._cache = cache
        self._watches: dict[str, set[Watch]] = {}  # By user or key.
        self._catching_up: set[asyncio.Task[None]] = set()
        self._gap = asyncio.Event()
        self._missed = False  # A gap that is kept until a poll gets through.
        self._closing = False

    def count(self) -> int:
        return self._count

    def require_place(self, owner: str, cached: CachedTable | None = None) -> None:
        own, most = self._watches.get(owner, ()), self._settings.max_streams_per_caller_per_table
        if cached and sum(watch.cached is cached for watch in own) >= most:
            sentence = f"You may follow one table with {most} subscriptions and streams. Close one first."
            raise TooMany("too_many_streams", sentence, retry_after=1)
        if len(own) >= (most := self._settings.max_streams_per_caller):
            sentence = f"You may have {most} subscriptions and streams open. Close one first."
            raise TooMany("too_many_streams", sentence, retry_after=1)
        if self._count >= self._settings.max_streams:
            raise Unavailable(
                "server_full", "This server can carry no more streams. Reconnect.", retry_after=5
            )

    @contextmanager
    def watch(self, owner: str, cached: CachedTable | None = None) -> Iterator[Watch]:
        """With no table, it is woken when any table comes to wait on the owner."""
        self.require_place(owner, cached)
        watch = Watch(cached and self._cache.keep(cached))
        self._count += 1
        self._watches.setdefault(owner, set()).add(watch)
        if watch.cached:
            watch.cached.watchers.add(watch.wake)
        try:
            yield watch
        finally:
            self._count -= 1
            if watch.cached:
                watch.cached.watchers.discard(watch.wake)
            self._watches[owner].discard(watch)
            if not self._watches[owner]:
                del self._watches[owner]

    def watches(self) -> list[Watch]:
        return [watch for watches in self._watches.values() for watch in watches]

    def hear(self, message: str) -> None:
        match message.split():
            case [pubsub_messages.ADVANCED, table_id, seq]:
                cached = self._cache.find(table_id)
                if cached and cached.watchers and cached.table.seq < int(seq):
                    self._catch_up_soon(cached, Head(int(seq)))
            case [pubsub_messages.TRACED, table_id, after, until, traceparent]:
                traces.tracer.note_commit(table_id, int(after), int(until), traceparent)
            case [pubsub_messages.ERASED, table_id, seq]:
                if (cached := self._cache.find(table_id)) and cached.table.seq < int(seq):
                    self._catch_up_soon(cached, Head(int(seq)))
            case [pubsub_messages.AWAITED, owner]:
                for watch in self._watches.get(owner, ()):
                    if watch.cached is None:
                        watch.wake()
            case [pubsub_messages.PRESENCE, table_id]:
                self._presence.note_change(table_id)
            case [pubsub_messages.REVOKED, owner]:
                for watch in self._watches.get(owner, ()):
                    watch.recheck()
            case [pubsub_messages.DELETED, table_id]:
                self._drop(table_id)

    def note_gap(self) -> None:
        self._gap.set()

    async def poll(self) -> None:
        """Make up for lost messages, as when a server dies between committing and publishing."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._gap.wait(), POLL_SECONDS)
        self._missed |= self._gap.is_set()
        self._gap.clear()
        self._cache.rest()
        watched = self._cache.watched()
        heads = await tables.heads(self._database, [cached.id for cached in watched]) if watched else {}
        for cached in watched:
            if cached.id not in heads:
                self._drop(cached.id)
            elif heads[cached.id] != cached.head:
                self._catch_up_soon(cached, heads[cached.id])
        if self._missed:
            self._missed = False
            for watch in self.watches():
                watch.recheck()

    def close(self) -> None:
        """End every stream, so that its client resumes on another server."""
        self._closing = True
        for watch in self.watches():
            watch.recheck()

    def require_open(self) -> None:
        if self._closing:
            raise Unavailable(
                "shutting_down", "This server is stopping. Reconnect and resume.", retry_after=1
            )

    def _drop(self, table_id: str) -> None:
        cached = self._cache.find(table_id)
        self._cache.forget(table_id)
        self._recheck(cached)

    def _recheck(self, cached: CachedTable | None) -> None:
        if cached and cached.watchers:
            for watch in self.watches():
                if watch.cached is cached:
                    watch.recheck()

    def _catch_up_soon(self, cached: CachedTable, head: Head) -> None:
        async def catch_up() -> None:
            try:
                await cached.catch_up(self._database, head)
            except CannotLoad:
                self._recheck(cached)  # So each stream ends, and says why.
            except Refusal:
                pass  # The next poll tries again.

        task = asyncio.create_task(catch_up())
        self._catching_up.add(task)
        task.add_done_callback(self._catching_up.discard)
