"""A Citus coordinator and its workers. They listen only on sockets, in a folder of their own."""

import asyncio
import signal
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from taleloom.store.connections import connect
from taleloom.store.embedded import EmbeddedPostgres
from taleloom.store.embedded.folder import DataFolder
from taleloom.store.embedded.programs import OVERRIDE, find_programs
from taleloom.store.embedded.server import DATABASE, PORT
from taleloom.store.migrate import distribute
from tests.ops.processes import family, tell

SETTINGS = {
    "shared_preload_libraries": "citus",
    "shared_buffers": "32MB",
    "wal_level": "logical",  # For moving a shard while it is written.
    "max_connections": "200",
    "max_worker_processes": "64",  # Citus keeps one for each database.
    "citus.shard_count": "8",
    "citus.node_conninfo": "sslmode=disable",
    "citus.enable_statistics_collection": "off",
}


def missing():
    """Why Citus cannot be run here, or None if it can."""
    folder = find_programs().folder
    if any(any(folder.parent.glob(f"lib*/{below}citus.*")) for below in ("", "*/")):
        return None
    return f"the PostgreSQL in {folder} has no Citus extension. Set {OVERRIDE} to one that has"


async def run(url, *statements):
    """The rows of the last."""
    connection = await connect(url, patient=True, name="harness")
    try:
        return [await connection.fetch(statement) for statement in statements][-1]
    finally:
        await connection.close()


class Node(EmbeddedPostgres):
    def crash(self):
        tell(family(self.pid), signal.SIGKILL)
        self.kill()


class Citus:
    def __init__(self, folder, stack, settings):
        self._folder, self._stack, self._settings = folder, stack, settings
        self.nodes = []  # The first is the coordinator.

    def start_node(self):
        place = self._folder / str(len(self.nodes))
        settings = SETTINGS | {"citus.local_hostname": str(DataFolder(place).socket)} | self._settings
        self.nodes.append(node := self._stack.enter_context(Node(place, settings)))
        place.chmod(0o711)  # Under root, the nodes run as another account, and must reach each other.
        return node

    def host(self, node):
        return DataFolder(self._folder / str(self.nodes.index(node))).socket

    def url(self, database=DATABASE, node=None):
        return (node or self.nodes[0]).url.replace(f"/{DATABASE}?", f"/{database}?")

    async def new_database(self, name=DATABASE, distributed=True):
        """Its URL. Without `distributed` it is empty, with the extension and the workers in place."""
        await asyncio.gather(*(self._prepare(node, name) for node in self.nodes))
        own = f"SELECT citus_set_coordinator_host('{self.host(self.nodes[0])}', {PORT})"
        await run(self.url(name), own, *map(self._adding, self.nodes[1:]))
        if distributed:
            await distribute(self.url(name))
        return self.url(name)

    async def add_worker(self, database=DATABASE):
        """It holds no shard until a rebalance."""
        node = await asyncio.to_thread(self.start_node)
        await self._prepare(node, database)
        await run(self.url(database), self._adding(node))
        return node

    async def _prepare(self, node, database):
        if database != DATABASE:
            await run(node.url, f"CREATE DATABASE {database}")
        await run(self.url(database, node), "CREATE EXTENSION citus")

    def _adding(self, node):
        return f"SELECT citus_add_node('{self.host(node)}', {PORT})"


@contextmanager
def citus(workers=2, settings=None):
    """Running nodes. `new_database` makes a cluster of them."""
    with TemporaryDirectory(prefix="citus-") as folder, ExitStack() as stack:
        Path(folder).chmod(0o711)
        cluster = Citus(Path(folder), stack, settings or {})
        for _ in range(1 + workers):
            cluster.start_node()
        yield cluster


if __name__ == "__main__":
    if reason := missing():
        print(f"The Citus tests did NOT run: {reason}.")
        sys.exit(1)
