import asyncio

import pytest

from tests.backups.vocabulary import load_sample, succeeded
from tests.conftest import _new_database
from tests.ops.conftest import serve  # noqa: F401


@pytest.fixture(scope="session")
def old_database_url(request):
    """The tables that 0.1.0 made, in its own schema. Only ever read."""
    url = _new_database(request)
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(load_sample(url))
    return url


@pytest.fixture(scope="session")
def backup(old_database_url, tmp_path_factory):
    file = tmp_path_factory.mktemp("backups") / "0.1.0.backup"
    succeeded("backup", file, database_url=old_database_url)
    return file
