"""Two servers whose logs and traces can be read, on a database of their own."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass

import pytest

from tests.conftest import _new_database
from tests.integrations.receiver import Receivers
from tests.monitoring.collector import Collector
from tests.ops.conftest import serve  # noqa: F401
from tests.ops.processes import Server, together


@dataclass
class Site:
    """Only `there` sends webhooks, so every delivery of a command sent `here` crosses between servers."""

    here: Server
    there: Server
    collector: Collector
    receivers: Receivers
    database_url: str


@pytest.fixture(scope="session")
async def site(request, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("site"), await asyncio.to_thread(_new_database, request)
    async with AsyncExitStack() as stack:
        receivers = await stack.enter_async_context(Receivers())
        collector = Collector(await receivers.start())
        settings = {"database_url": url, "webhook_networks": "127.0.0.1", "cors_origins": "*"}
        settings |= collector.settings
        here, there = (
            Server(folder / "here", send_webhooks="off", **settings),
            Server(folder / "there", **settings),
        )
        await together(stack, [here, there])
        yield Site(here, there, collector, receivers, url)


@pytest.fixture
async def http(site):
    async with site.here.http() as client:
        yield client


@pytest.fixture
async def second_http(site):
    async with site.there.http() as client:
        yield client
