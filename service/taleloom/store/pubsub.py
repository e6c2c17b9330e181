"""Messages between servers, over LISTEN and NOTIFY. One says only where to look, and may be lost."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from taleloom.refusals import Unavailable
from taleloom.store.connections import Connection, cause_of, connect, is_pooled, require_writable
from taleloom.store.database import Sql
from taleloom.store.health_check import until_lost
from taleloom.store.held import Prepared

logger = logging.getLogger(__name__)

CHANNEL = "taleloom"
MESSAGES_PER_PAYLOAD = 64  # A payload holds 8,000 bytes, and a message is under 120.
GATHER_SECONDS = 0.01
HEARTBEAT_SECONDS = 3
RECONNECT_SECONDS = 0.5
LISTENER = "taleloom-listen"
JOINED = "joined"

_LISTENERS = """
SELECT count(*) FROM pg_stat_activity WHERE application_name = $1 AND datname = current_database()
"""
_NOTIFY = Prepared("SELECT pg_notify(:channel, payload) FROM unnest(CAST(:payloads AS text[])) AS payload")


async def notify(sql: Sql, *messages: str) -> None:
    starts = range(0, len(messages), MESSAGES_PER_PAYLOAD)
    payloads = ["\n".join(messages[start : start + MESSAGES_PER_PAYLOAD]) for start in starts]
    await sql(_NOTIFY, channel=CHANNEL, payloads=payloads)


class Publisher:
    """Sends messages in batches after their commits. Inside one, NOTIFY would make all commits take turns."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql
        self._messages: list[str] = []
        self._pending = asyncio.Event()

    def publish(self, message: str) -> None:
        self._messages.append(message)
        self._pending.set()

    def _take(self) -> list[str]:
        messages, self._messages = self._messages, []
        self._pending.clear()
        return messages

    async def flush(self) -> None:
        # Every server also polls, which makes up for these.
        with suppress(Unavailable):
            if messages := self._take():
                await notify(self._sql, *messages)

    async def step(self, listener: "Listener") -> None:
        """A server that is alone tells only itself, which spares the database."""
        await self._pending.wait()
        if not listener.alone:
            await self.flush()
            await asyncio.sleep(GATHER_SECONDS)
            return
        messages = self._take()
        await asyncio.sleep(GATHER_SECONDS)  # By then, those who committed have advanced their own tables.
        if listener.alone:
            for message in messages:
                listener.on_message(message)
        else:
            self._messages[:0] = messages
            self._pending.set()


class Listener:
    """Hears messages on a connection of its own. `on_gap` is called whenever some may have been missed."""

    def __init__(self, url: str, on_message: Callable[[str], None], on_gap: Callable[[], None]) -> None:
        self._url = url
        self.on_message = on_message
        self._on_gap = on_gap
        self._complained = False
        self._joins = 0
        self.listening = False
        self.alone = False  # No other server is listening.

    async def step(self) -> None:
        try:
            await self._listen()
        except Exception as error:
            if not self._complained:
                logger.warning("No LISTEN connection (%s); polling until there is one", cause_of(error))
            self._complained = True
        self.listening = self.alone = False
        self._on_gap()
        await asyncio.sleep(RECONNECT_SECONDS)

    async def _listen(self) -> None:
        connection = await connect(self._url, name=LISTENER)
        try:
            if pooled := await is_pooled(connection):
                logger.warning(
                    "LISTEN goes through a pooler. In transaction mode, events from other servers will "
                    "come seconds late and revoked streams stay open: set TALELOOM_DIRECT_DATABASE_URL"
                )
            await connection.add_listener(CHANNEL, self._hear)
            await connection.execute(f"NOTIFY {CHANNEL}, '{JOINED}'")
            self.listening, self._complained = True, False
            self._on_gap()
            await until_lost(connection, HEARTBEAT_SECONDS, require_writable if pooled else self._count)
        finally:
            connection.terminate()

    async def _count(self, connection: Connection) -> None:
        await require_writable(connection)
        joins = self._joins
        listeners = await connection.fetchval(_LISTENERS, LISTENER, timeout=HEARTBEAT_SECONDS)
        self.alone = listeners == 1 and joins == self._joins

    def _hear(self, connection: Any, pid: int, channel: str, payload: object) -> None:
        if payload == JOINED:
            self._joins += 1
            self.alone = False
            return
        for message in str(payload).splitlines():
            self.on_message(message)
