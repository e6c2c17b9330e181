"""The work that a server does with no request to prompt it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from taleloom.refusals import Unavailable
from taleloom.settings import Settings
from taleloom.store import accounts, log, nodes
from taleloom.tables import lag, presence
from taleloom.tables.erasure import queue
from taleloom.tables.expiry import expire_on_schedule
from taleloom.tables.services import Services
from taleloom.tables.timers import fire_overdue

logger = logging.getLogger(__name__)

TIMER_SECONDS = 0.25
READING_SECONDS = 2
SWEEP_SECONDS = 3600


@asynccontextmanager
async def running_services(settings: Settings) -> AsyncIterator[Services]:
    services = Services(settings)
    database = services.database
    chores = [
        _repeat(database.health_check.step),
        _repeat(services.nodes.refresh, nodes.REFRESH_SECONDS),
        _repeat(lambda: services.publisher.step(services.listener)),
        _repeat(services.listener.step),
        _repeat(services.feed.poll),
        _repeat(services.presence.write_step, presence.WRITE_SECONDS),
        _repeat(services.presence.read_step, presence.READ_SECONDS),
        _repeat(services.presence.sweep, presence.SWEEP_SECONDS),
        _repeat(lambda: fire_overdue(services), TIMER_SECONDS),
        *(_repeat(lambda: queue.work(services)) for _ in range(queue.AT_ONCE)),
        _repeat(lambda: expire_on_schedule(services), SWEEP_SECONDS),
        _repeat(lambda: log.forget_old_retries(database), SWEEP_SECONDS),
        _repeat(lambda: accounts.forget_expired_id_tokens(database), SWEEP_SECONDS),
        _repeat(lag.time_the_loop),
        _repeat(lambda: lag.read_overdue_work(database), lag.READING_SECONDS),
        _repeat(services.take_readings, READING_SECONDS),
    ]
    tasks = [asyncio.create_task(chore) for chore in chores]
    try:
        yield services
    finally:
        services.feed.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await services.close()


async def _repeat(chore: Callable[[], Awaitable[None]], pause: float = 0) -> None:
    while True:
        try:
            with suppress(Unavailable):
                await chore()
        except Exception:
            logger.exception("A background task failed, and will run again")
            await asyncio.sleep(1)
        await asyncio.sleep(pause)
