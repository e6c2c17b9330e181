"""One real PostgreSQL for the whole run, and real server processes on it."""

import asyncio
import gc
from importlib.metadata import entry_points
from itertools import count

import pytest

from taleloom.cli.local_server import local_server
from taleloom.games import BUNDLED, GROUP
from taleloom.store.connections import connect
from taleloom.store.embedded import EmbeddedPostgres
from tests.citus import nodes

_databases = count()


def pytest_addoption(parser):
    parser.addoption("--citus", action="store_true", help="Use distributed databases, on two Citus workers.")


def pytest_collection_modifyitems(config, items):
    on_citus = config.getoption("citus")
    for item in items:
        if on_citus and (mark := item.get_closest_marker("not_on_citus")):
            item.add_marker(pytest.mark.skip(f"Not on Citus: {mark.args[0]}"))


def pytest_sessionstart():
    gc.set_threshold(50_000)  # At the usual 700, much of a run goes on walking the schemas.
    if others := {point.name for point in entry_points(group=GROUP)} - {*BUNDLED}:
        pytest.exit(f"These tests expect only Taleloom's own games. Uninstall: {', '.join(others)}")


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def postgres_url(tmp_path_factory):
    # The servers that last the whole run can hold nearly the usual 100 connections.
    with EmbeddedPostgres(tmp_path_factory.mktemp("postgres"), {"max_connections": "250"}) as running:
        yield running.url


@pytest.fixture(scope="session")
def citus():
    with nodes.citus() as running:
        yield running


async def _plain_database(postgres_url, name):
    await nodes.run(postgres_url, f"CREATE DATABASE {name}")
    place, _, query = postgres_url.partition("?")
    return f"{place.rpartition('/')[0]}/{name}?{query}"


def _new_database(request):
    name = f"test_{next(_databases)}"
    if request.config.getoption("citus"):
        making = request.getfixturevalue("citus").new_database(name)
    else:
        making = _plain_database(request.getfixturevalue("postgres_url"), name)
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(making)


@pytest.fixture(scope="session")
def database_url(request):
    """The database of `server` and `second_server`."""
    return _new_database(request)


@pytest.fixture
def empty_database_url(request):
    """With `--citus` it has the schema already, and no rows."""
    return _new_database(request)


@pytest.fixture(scope="session")
def server(database_url):
    with local_server(database_url=database_url, rate_limits="off") as running:
        yield running


@pytest.fixture(scope="session")
def second_server(database_url):
    with local_server(database_url=database_url, rate_limits="off") as running:
        yield running


@pytest.fixture
async def http(server):
    async with server.http() as client:
        yield client


@pytest.fixture
async def second_http(second_server):
    async with second_server.http() as client:
        yield client


@pytest.fixture
async def sql(server, database_url):
    connection = await connect(database_url)
    yield connection
    await connection.close()
