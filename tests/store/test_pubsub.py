"""Messages go through the database only when another server is there to hear them."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from taleloom.store import pubsub
from taleloom.store.database import Database
from taleloom.store.pubsub import Listener, Publisher
from tests.ops.processes import eventually

pytestmark = pytest.mark.anyio


@asynccontextmanager
async def listening(url):
    heard = []
    listener = Listener(url, heard.append, list)
    task = asyncio.create_task(listener.step())
    await eventually(lambda: listener.listening)
    yield listener, heard
    task.cancel()
    await asyncio.wait([task])


async def test_a_server_tells_itself_while_alone_and_others_once_they_come(empty_database_url, monkeypatch):
    monkeypatch.setattr(pubsub, "HEARTBEAT_SECONDS", 0.5)
    database, sent = Database(empty_database_url), []

    async def sql(statement, **values):
        sent.extend(values["payloads"])
        return await database(statement, **values)

    async def publish(message):
        publisher.publish(message)
        await publisher.step(listener)

    publisher = Publisher(sql)
    async with listening(empty_database_url) as (listener, here):
        await eventually(lambda: listener.alone)
        await publish("first")
        async with listening(empty_database_url) as (_, there):
            await eventually(lambda: listener._joins == 2)
            assert not listener.alone
            await publish("second")
            await eventually(lambda: there == ["second"] and here == ["first", "second"])
        await eventually(lambda: listener.alone)
    await database.close()
    assert sent == ["second"]
