"""Request rates. Each server process counts for itself, so a limit costs no trip to the database."""

import ipaddress
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache
from math import ceil
from time import monotonic

from taleloom.refusals import TooMany
from taleloom.settings import Settings

MOST_BUCKETS = 50_000
MINUTE, HOUR = 60, 3600


class Rate:
    """A token bucket for each key, which holds one period's worth."""

    def __init__(
        self, what: str, most: int | None, clock: Callable[[], float] = monotonic, period: int = MINUTE
    ) -> None:
        self._what = what
        self._most = most
        self._clock = clock
        self._period = period
        self._each = period / most if most else 0  # The seconds in which a bucket regains one.
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()

    def spend(self, key: Hashable, count: int = 1) -> None:
        """Refuse, or take `count`. A count that is more than a bucket holds takes all of a full one."""
        if self._most is not None:
            count = count if count < self._most else self._most
            if (early := self.charge(key, count) - self._period) > 1e-6:
                self.refund(key, count)
                raise self._too_many(early)

    def require(self, key: Hashable) -> None:
        if (early := self.full_in(key) - self._period) > 1e-6:
            raise self._too_many(early)

    def _too_many(self, early: float) -> TooMany:
        period = "a minute" if self._period == MINUTE else "an hour"
        message = f"The limit is {self._most:,} {self._what} {period}. Slow down."
        return TooMany("rate_limited", message, retry_after=ceil(early))

    def charge(self, key: Hashable, amount: float) -> float:
        """For work that is done already, so it may overdraw. Returns the seconds until the bucket is full."""
        if self._most is None:
            return 0
        now, buckets = self._clock(), self._full_at
        if key in buckets:
            buckets.move_to_end(key)
            owed = buckets[key] - now
        else:
            if len(buckets) >= MOST_BUCKETS:
                buckets.popitem(last=False)
            owed = 0
        full_in = (owed if owed > 0 else 0) + self._each * amount
        buckets[key] = now + full_in
        return full_in

    def full_in(self, key: Hashable) -> float:
        full_in = self._full_at[key] - self._clock() if key in self._full_at else 0
        return full_in if full_in > 0 else 0

    def overdrawn(self, key: Hashable) -> float:
        """The seconds until the bucket holds anything; negative if it does."""
        return self.full_in(key) - self._period

    def refund(self, key: Hashable, count: int = 1) -> None:
        if key in self._full_at:
            self._full_at[key] -= self._each * count

    def forget_full(self) -> None:
        """A full bucket is the same as none."""
        now = self._clock()
        self._full_at = OrderedDict((key, at) for key, at in self._full_at.items() if at > now)


class Rates:
    def __init__(self, settings: Settings) -> None:
        def rate(what: str, most: int, period: int = MINUTE) -> Rate:
            return Rate(what, most if settings.rate_limits else None, period=period)

        self.token = rate("requests with one token", settings.token_requests_per_minute)
        self.address = rate("requests from one address", settings.address_requests_per_minute)
        self.sign_ups = rate("sign-ups from one address", settings.sign_ups_per_minute)
        self.guesses = rate("wrong invite codes", settings.invite_guesses_per_minute)
        self.recovery_guesses = rate("wrong recovery codes", settings.recovery_guesses_per_minute)
        self.sign_ins = rate("sign-ins from one address", settings.sign_ins_per_minute)
        self.heavy = rate(
            "odds, equities, transcripts and introspections from one address",
            settings.heavy_requests_per_minute,
        )
        self.token_cpu = rate("ms of the server's time for one token", settings.token_cpu_ms_per_minute)
        self.address_cpu = rate("ms of the server's time for one address", settings.address_cpu_ms_per_minute)
        self.caller_bytes = rate("bytes stored by one caller", settings.caller_stored_bytes_per_hour, HOUR)
        self.address_bytes = rate(
            "bytes stored from one address", settings.address_stored_bytes_per_hour, HOUR
        )

    def forget_full(self) -> None:
        for rate in vars(self).values():
            rate.forget_full()


@lru_cache(maxsize=4096)
def network_of(address: str) -> str:
    """An IPv6 host has a whole /64 to send from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
