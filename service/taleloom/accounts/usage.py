"""What each token and address costs the server, so that the dearest wait and the rest do not.

A caller is charged for the CPU time of their requests and streams. One who spends faster than their allowance
refills is *heavy*. All heavy callers take turns in one slow lane, which rests after each piece of work.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Generator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from time import monotonic, thread_time
from types import coroutine
from typing import Any, TypeVar

from taleloom.accounts.rates import Rates
from taleloom.refusals import TooMany
from taleloom.settings import Settings

T = TypeVar("T")

BURST_SECONDS = 1  # A caller is heavy once their bucket needs this long to refill.
LANE_REST = 2  # Times as long as it worked, so the lane takes a third of the process at most.
LONGEST_LANE_WAIT = 3
TALLY_SECONDS = 0.001


@dataclass(slots=True)
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0
    delay: float = 0  # How long the last to get through had waited.


class Usage:
    """The state that all meters share."""

    def __init__(self, rates: Rates, settings: Settings) -> None:
        self.rates = rates
        self.settings = settings
        self.queues: dict[Hashable, _Queue] = {}
        self.long_reads: Counter[str] = Counter()
        self.lane = asyncio.Lock()
        self.lane_rests_until = 0.0

    @asynccontextmanager
    async def queued(self, key: Hashable) -> AsyncIterator[None]:
        """One at a time for each key, so that those who ask for most get no more turns than others."""
        queue, began = self.queues.setdefault(key, _Queue()), monotonic()
        queue.length += 1
        try:
            async with queue.lock:
                queue.delay = monotonic() - began
                yield
        finally:
            queue.length -= 1
            if not queue.length:
                del self.queues[key]


@dataclass(slots=True)
class Meter:
    """The usage of one token, from one address."""

    usage: Usage
    token: Hashable
    address: str
    _tallied: float = field(default=0, init=False)
    _was_heavy: bool = field(default=False, init=False)

    @property
    def heavy(self) -> bool:
        rates = self.usage.rates
        return (
            rates.token_cpu.full_in(self.token) > BURST_SECONDS
            or rates.address_cpu.full_in(self.address) > BURST_SECONDS
        )

    def charge(self, seconds: float) -> bool:
        """Returns whether the caller is heavy."""
        seconds, self._tallied = seconds + self._tallied, 0
        usage, rates, ms = self.usage, self.usage.rates, 1000 * seconds
        full_in = max(rates.token_cpu.charge(self.token, ms), rates.address_cpu.charge(self.address, ms))
        self._was_heavy = full_in > BURST_SECONDS
        if self._was_heavy:
            usage.lane_rests_until = max(usage.lane_rests_until + seconds, monotonic()) + LANE_REST * seconds
        return self._was_heavy

    def tally(self, seconds: float) -> bool:
        """As `charge`, but small costs are saved up, since charging each would cost nearly as much again."""
        if self._was_heavy or self._tallied + seconds > TALLY_SECONDS:
            return self.charge(seconds)
        self._tallied += seconds
        return False

    @coroutine
    def run(self, work: Awaitable[T]) -> Generator[Any, None, T]:
        """Await this, and charge for each stretch in which it holds the event loop."""
        steps, error = work.__await__(), None
        while True:
            began = thread_time()
            try:
                awaited = steps.send(None) if error is None else steps.throw(error)
            except BaseException as end:
                self.charge(thread_time() - began)
                if not isinstance(end, StopIteration):
                    raise
                result: T = end.value
                return result
            finally:
                error = None
            self.tally(thread_time() - began)
            try:
                yield awaited
            except BaseException as thrown:
                error = thrown

    def require_time(self) -> None:
        self.usage.rates.token_cpu.require(self.token)
        self.usage.rates.address_cpu.require(self.address)

    async def admit(self) -> None:
        """Before a heavy caller's new request, which may be refused. What is under way is only slowed."""
        self.require_time()
        for key in (self.token, self.address):
            if (queue := self.usage.queues.get(key)) and queue.delay > LONGEST_LANE_WAIT:
                message = "Your earlier requests and streams are using all of your share. Slow down."
                raise TooMany("rate_limited", message, retry_after=LONGEST_LANE_WAIT)
        await self.wait()

    async def wait(self) -> None:
        async with self.turn():
            pass

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """For one piece of work. A token has one turn at a time, and a heavy one waits for the lane."""
        usage = self.usage
        async with usage.queued(self.token):
            if self.heavy:
                await asyncio.sleep(max(usage.rates.token_cpu.overdrawn(self.token), 0))
                async with usage.queued(self.address), usage.lane:
                    await asyncio.sleep(max(usage.lane_rests_until - monotonic(), 0))
            yield

    def require_long_read(self, caller: str) -> None:
        reads, settings = self.usage.long_reads, self.usage.settings
        for key, most, who in (
            (caller, settings.max_history_reads_per_caller, "You"),
            (self.address, settings.max_history_reads_per_address, "One address"),
        ):
            if reads[key] >= most:
                message = f"{who} may have {most} long reads of history under way. Let one finish first."
                raise TooMany("too_many_reads", message, retry_after=1)

    @contextmanager
    def long_read(self, caller: str) -> Iterator[None]:
        self.require_long_read(caller)
        keys = Counter((caller, self.address))
        self.usage.long_reads += keys
        try:
            yield
        finally:
            self.usage.long_reads -= keys

    def require_storage(self, caller: str) -> None:
        self.usage.rates.caller_bytes.require(caller)
        self.usage.rates.address_bytes.require(self.address)

    def charge_storage(self, caller: str, size: int) -> None:
        self.usage.rates.caller_bytes.charge(caller, size)
        self.usage.rates.address_bytes.charge(self.address, size)
