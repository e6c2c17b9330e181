"""Servers that may call 127.0.0.1, on a database that no other server takes webhooks from."""

import pytest

from taleloom.cli.local_server import local_server
from taleloom.store.connections import connect
from tests.conftest import _new_database
from tests.integrations.receiver import Receivers

SETTINGS = {"rate_limits": "off", "webhook_networks": "127.0.0.1", "webhook_timeout_seconds": 60}


@pytest.fixture(scope="session")
def hooked_database_url(request):
    return _new_database(request)


@pytest.fixture(scope="session")
def server(hooked_database_url):
    with local_server(database_url=hooked_database_url, **SETTINGS) as running:
        yield running


@pytest.fixture(scope="session")
def second_server(hooked_database_url):
    with local_server(database_url=hooked_database_url, **SETTINGS) as running:
        yield running


@pytest.fixture
async def sql(server, hooked_database_url):
    connection = await connect(hooked_database_url)
    yield connection
    await connection.close()


@pytest.fixture
async def receivers(sql):
    async with Receivers() as started:
        yield started
        # Before their ports are free for another program to take.
        await sql.execute("DELETE FROM webhooks")
