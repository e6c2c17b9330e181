"""How a stream sleeps until there is something to send, or its caller must be checked again."""

import asyncio
from collections.abc import Callable

from taleloom.tables.cache import CachedTable

# Sends a stream's value at once, if the reader has room for it, and says whether it did. It never raises.
Deliver = Callable[[object], bool]


class Watch:
    """One open stream of one caller."""

    __slots__ = ("_sleeper", "cached", "must_recheck", "push", "woken")

    def __init__(self, cached: CachedTable | None) -> None:
        self.cached = cached
        # At first too, since a revocation may have come between signing in and watching.
        self.must_recheck = True
        self.woken = False
        # Does the sleeping stream's work for it, which costs less than waking it. False if it could not.
        self.push: Callable[[], bool] | None = None
        self._sleeper: asyncio.Future[None] | None = None

    def wake(self) -> None:
        if not self._sleeper or self._sleeper.done():
            self.woken = True
        elif self.must_recheck or not (self.push and self.push()):
            self.woken = True
            self._sleeper.set_result(None)

    def recheck(self) -> None:
        self.must_recheck = True
        self.wake()

    async def sleep(self, seconds: float | None = None) -> None:
        """Until woken, unless that has happened since the last sleep."""
        if not self.woken:
            loop = asyncio.get_running_loop()
            self._sleeper = loop.create_future()
            alarm = None if seconds is None else loop.call_later(seconds, self.wake)
            try:
                await self._sleeper
            finally:
                self._sleeper = None
                if alarm:
                    alarm.cancel()
        self.woken = False
