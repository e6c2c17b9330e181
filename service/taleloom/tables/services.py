"""Everything that one server process holds."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from taleloom import metrics
from taleloom.accounts.auth import Authenticator
from taleloom.accounts.oidc import Provider
from taleloom.accounts.rates import Rates
from taleloom.accounts.usage import Usage
from taleloom.settings import Settings
from taleloom.store.database import Database, Sql
from taleloom.store.nodes import Nodes
from taleloom.store.pubsub import Listener, Publisher, notify
from taleloom.tables.cache import TableCache
from taleloom.tables.committer import Committer
from taleloom.tables.compute_pool import ComputePool
from taleloom.tables.damage import count_set_aside
from taleloom.tables.feed import Feed
from taleloom.tables.overload import Backlog
from taleloom.tables.presence import PresenceTracker
from taleloom.tables.shared_views import SharedViews


class Services:
    def __init__(self, settings: Settings) -> None:
        assert settings.database_url is not None
        self.settings = settings
        self.database = Database(settings.database_url, settings.database_connections)
        self.nodes = Nodes(self.database.reserved)
        self.rates = Rates(settings)
        self.usage = Usage(self.rates, settings)
        self.commands = Backlog(settings.max_pending_commands)
        self.requests = Backlog(settings.max_pending_requests)
        self.history = self.database.share()
        self.views = SharedViews()
        self.compressed_streams = asyncio.Semaphore(settings.max_compressed_streams)
        self.authenticator = Authenticator(self.database, self.nodes)
        self.providers = {each.id: Provider(each) for each in settings.sign_in_providers}
        self.cache = TableCache(self.database, settings.cached_tables)
        self.publisher = Publisher(self.database)
        self.presence = PresenceTracker(self.database, self.publisher)
        self.feed = Feed(self.database, self.cache, settings, self.presence)
        direct_url = settings.direct_database_url or settings.database_url
        self.listener = Listener(direct_url, self.feed.hear, self.feed.note_gap)
        self.committer = Committer(self.database, self.nodes, self.publisher, self.feed)
        self.compute = ComputePool()
        self.erasure_asked = asyncio.Event()

    async def close(self) -> None:
        if self.database.health_check.up:
            await self.presence.close()
            await self.publisher.flush()
        await self.database.close()
        self.compute.close()

    def empty_caches(self) -> None:
        self.cache.forget_unused()
        self.rates.forget_full()

    async def take_readings(self) -> None:
        """On a timer, so that play pays nothing for them, and any worker can report those of the others."""
        metrics.DATABASE_UP.set(self.database.health_check.up and not self.database.health_check.full)
        metrics.DISK_FULL.set(self.database.health_check.full)
        metrics.PENDING_COMMANDS.set(self.commands.count)
        metrics.QUEUE_DEPTH.labels("requests").set(self.requests.count)
        metrics.QUEUE_DEPTH.labels("token_lookups").set(self.authenticator.waiting)
        metrics.QUEUE_DEPTH.labels("appends").set(self.committer.waiting)
        metrics.QUEUE_DEPTH.labels("connections").set(self.database.waiting)
        metrics.QUEUE_DEPTH.labels("odds").set(self.compute.waiting)
        metrics.SET_ASIDE.set(count_set_aside())
        metrics.LISTENING.set(self.listener.listening)
        metrics.CACHED_TABLES.set(len(self.cache))
        metrics.SUBSCRIPTIONS.set(len(self.feed.watches()))
        metrics.read_process()

    @asynccontextmanager
    async def revoking(self, message: str) -> AsyncIterator[Sql]:
        """A transaction that takes access away. Its NOTIFY is inside it, so every listening server hears."""
        async with self.database.transaction() as sql:
            yield sql
            await notify(sql, message)
        self.feed.hear(message)
