"""Committing commands. Any server may write any table; PostgreSQL settles who is first."""

import hashlib
import hmac
import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from taleloom import traces
from taleloom.engine.actions import require_token
from taleloom.engine.builtin.guests import RemoveGuest
from taleloom.engine.effects import Condition, Revocation
from taleloom.engine.play import Outcome, context_at, play
from taleloom.engine.records import Record
from taleloom.engine.table import AnyTable
from taleloom.engine.viewer import ONLOOKER, Viewer
from taleloom.ids import now
from taleloom.kit.commands import Command
from taleloom.kit.piles import Entry, NotAtHand
from taleloom.refusals import Malformed, Stale, Unavailable
from taleloom.store import log
from taleloom.store.append import Append, append, append_batch, lock
from taleloom.store.database import Database, Sql
from taleloom.store.nodes import BatcherByNode, Nodes
from taleloom.store.pubsub import Publisher
from taleloom.store.tables import Head
from taleloom.tables import pubsub_messages
from taleloom.tables.cache import CachedTable, no_such_table
from taleloom.tables.feed import Feed
from taleloom.tables.records import append_of
from taleloom.tables.revocation import carry_out, next_to_remove

logger = logging.getLogger(__name__)

# After this many conflicts a writer locks the table's row instead, so that a busy table cannot starve it.
OPTIMISTIC_TRIES = 2


@dataclass(frozen=True)
class Retry:
    """An idempotency key, whose it is, and what it was first sent with."""

    caller: str
    key: str
    fingerprint: str

    @classmethod
    def of(cls, caller: str, key: str, command: Command, as_seat: str | None) -> "Retry":
        sent = f"{command.tag}\n{as_seat or ''}\n{command.model_dump_json(exclude_defaults=True)}"
        return cls(caller, key, hashlib.sha256(sent.encode()).hexdigest()[:32])

    @classmethod
    def anonymous(cls, secret: str, key: str, command: Command, as_seat: str | None) -> "Retry":
        """Even the key may name its sender. Only with their `secret`, which is never stored, is it known."""
        hidden = hmac.new(secret.encode(), f"{as_seat or ''}\n{key}".encode(), "sha256").hexdigest()
        return cls.of("", hidden, command, None)


@dataclass(slots=True)
class PendingCommand:
    command: Command
    # A function is asked anew at each try, since the sender may have been removed meanwhile.
    sender: Viewer | Callable[[AnyTable], Viewer] = ONLOOKER
    retry: Retry | None = None
    expected_seq: int | None = None
    token: str | None = None


@dataclass(slots=True)
class Done:
    seq: int
    records: list[Record]
    revoked: Collection[str] = ()  # The users and keys that lost their place.
    stored_bytes: int = 0


class Committer:
    def __init__(self, database: Database, nodes: Nodes, publisher: Publisher, feed: Feed) -> None:
        self._database = database
        self._publisher = publisher
        self._feed = feed
        self.written: set[str] = set()  # The tables whose webhooks have yet to be told.
        self.awaiting: dict[str, Collection[str]] = {}  # Whom each awaits, until notices have been seen to.
        self._append_with_others = BatcherByNode(nodes, self._append_batch)

    async def submit(self, cached: CachedTable, pending: PendingCommand) -> Done:
        """The table must have caught up since the request arrived, which is what makes a refusal current."""
        with traces.tracer.span("commit") as span:
            span.note("taleloom.table_id", cached.id)
            span.note("taleloom.command", pending.command.tag)
            async with cached.writing:
                cached.require_current()
                for _ in range(OPTIMISTIC_TRIES):
                    if done := await self._try(cached, pending):
                        break
                else:
                    done = await self._submit_locked(cached, pending)
            span.note("taleloom.seq", done.seq)
            return done

    @property
    def waiting(self) -> int:
        return self._append_with_others.waiting

    async def _try(self, cached: CachedTable, pending: PendingCommand) -> Done | None:
        """A repeat is rare, and its append loses. So its key is looked up only if nothing was written."""
        database = self._database
        try:
            with traces.tracer.span("decide"):
                outcome = await _decide(database, cached, cached.table, pending)
        except Exception:
            if done := await _earlier_answer(database, cached, pending.retry):
                return done
            raise
        if outcome and outcome.effects:  # They are written with more statements than one.
            return await self._submit_locked(cached, pending)
        if outcome and outcome.records:
            item = _append_of(cached, pending, outcome)
            with traces.tracer.span("append"):
                won = await self._append_with_others(cached.id, item)
            if won:
                cached.advance(outcome.table, outcome.records)
                return Done(item.seq, outcome.records, (), item.size)
        if done := await _earlier_answer(database, cached, pending.retry):
            return done
        if outcome and not outcome.records:
            return Done(outcome.table.seq, [])
        await _catch_up(database, cached, await log.head_of(database, cached.id))
        return None

    async def _submit_locked(self, cached: CachedTable, pending: PendingCommand) -> Done:
        """One transaction holds the command, what it revokes, and the removal of the revoked keys' guests."""
        async with self._database.transaction() as sql:
            await _catch_up(sql, cached, await lock(sql, cached.id))
            if done := await _earlier_answer(sql, cached, pending.retry):
                return done
            with traces.tracer.span("decide"):
                decided = await _decide(sql, cached, cached.table, pending)
            first, item = await _write(sql, cached, pending, decided)
            written = [(first, item)]
            revoked = {
                owner for each in _to_carry_out(first) for owner in await carry_out(sql, cached.id, each)
            }
            while guest := next_to_remove(table := written[-1][0].table, revoked):
                leaving = PendingCommand(RemoveGuest(seat=guest))
                try:
                    left = await _decide(sql, cached, table, leaving)
                except Exception:  # A fault in a game must not keep a key alive.
                    logger.exception("A revoked key's guest could not leave table %s", cached.id)
                    break
                written.append(await _write(sql, cached, leaving, left))
        for outcome, item in written:
            self.publish(item)
            cached.advance(outcome.table, outcome.records)
        for owner in revoked:
            self._feed.hear(pubsub_messages.revoked(owner))
        return Done(first.table.seq, first.records, revoked, sum(item.size for _, item in written))

    def publish(self, item: Append) -> None:
        self.written.add(item.table_id)
        self.awaiting[item.table_id] = item.awaited
        if item.traceparent:  # First, so that every server knows the trace before it delivers the events.
            commit = (item.table_id, item.base, item.seq, item.traceparent)
            traces.tracer.note_commit(*commit)
            self._publisher.publish(pubsub_messages.traced(*commit))
        self._publisher.publish(pubsub_messages.advanced(item.table_id, item.seq))
        for owner, since in item.awaited.items():
            if since > item.base:
                self._publisher.publish(pubsub_messages.awaited(owner))

    async def _append_batch(self, batch: list[Append]) -> list[bool]:
        # Published here, not by the callers, who may have hung up.
        results = await append_batch(self._database.reserved, batch)
        for item, won in zip(batch, results, strict=True):
            if won:
                self.publish(item)
        return results


def _to_carry_out(outcome: Outcome) -> list[Condition | Revocation]:
    return [effect for effect in outcome.effects if isinstance(effect, Condition | Revocation)]


def _append_of(cached: CachedTable, pending: PendingCommand, outcome: Outcome) -> Append:
    item = append_of(cached.rules, outcome, vars(pending.retry) if pending.retry else None)
    item.traceparent = traces.tracer.traceparent()
    return item


async def _write(
    sql: Sql, cached: CachedTable, pending: PendingCommand, outcome: Outcome | None
) -> tuple[Outcome, Append]:
    if outcome and await append(sql, item := _append_of(cached, pending, outcome)):
        return outcome, item
    raise Unavailable("table_busy", "The table could not be written. Try again.", retry_after=1)


def key_reused() -> Malformed:
    return Malformed(
        "idempotency_key_reused", "That Idempotency-Key came with another request. Use a new one."
    )


async def _catch_up(sql: Sql, cached: CachedTable, head: Head | None) -> None:
    if head is None:
        raise no_such_table()
    await cached.catch_up(sql, head)


async def _earlier_answer(sql: Sql, cached: CachedTable, retry: Retry | None) -> Done | None:
    if not retry or not (found := await log.find_retry(sql, cached.id, retry.caller, retry.key)):
        return None
    if found.fingerprint != retry.fingerprint:
        raise key_reused() from None
    return Done(found.last_seq, await cached.records(sql, found.first_seq - 1, found.last_seq))


async def _decide(sql: Sql, cached: CachedTable, table: AnyTable, pending: PendingCommand) -> Outcome | None:
    """None if the table turns out to be behind the log."""
    sender, moment = pending.sender(table) if callable(pending.sender) else pending.sender, now()
    if pending.expected_seq not in (None, table.seq):
        raise Stale("stale_seq", f"The table has moved on, to event {table.seq}. Look at it again.")
    if pending.token is not None:
        require_token(type(pending.command), context_at(cached.rules, table, sender, moment), pending.token)
    fetched: list[tuple[str, Entry]] = []
    run = partial(play, cached.rules, table, sender, pending.command, cached.roots, moment, fetched)
    while True:
        try:
            return run()
        except NotAtHand as missing:
            entries = await cached.entries(sql, missing.pile, missing.number - 1, missing.number)
            if not entries:
                return None
            fetched.append((missing.pile, entries[0]))
