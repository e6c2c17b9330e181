"""A PostgreSQL with a second one to fail over to. Its URL names both."""

import asyncio
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager, contextmanager
from urllib.parse import parse_qs, urlsplit

from taleloom.store.connections import connect
from taleloom.store.embedded import EmbeddedPostgres
from taleloom.store.embedded.folder import DataFolder
from taleloom.store.embedded.programs import find_programs
from tests.ops.processes import eventually, family, frozen, tell

IN_MID_COMMIT = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
CAUGHT_UP = "SELECT count(*) FROM pg_stat_replication WHERE sync_state = 'sync' AND flush_lsn >= $1"


class Node(EmbeddedPostgres):
    def __init__(self, folder):
        super().__init__(folder)
        self.files = DataFolder(folder).cluster

    @property
    def host(self):
        return parse_qs(urlsplit(self.url).query)["host"][0]

    def crash(self):
        tell(family(self.pid), signal.SIGKILL)
        self.kill()

    def follow(self, primary):
        """Start afresh, as a streaming standby."""
        owner = self.files.stat()
        shutil.rmtree(self.files)
        copy = [find_programs().folder / "pg_basebackup", "--write-recovery-conf", "--checkpoint=fast"]
        subprocess.run([*copy, "--no-sync", "--dbname", primary.url, "--pgdata", self.files], check=True)
        subprocess.run(["chown", "-R", f"{owner.st_uid}:{owner.st_gid}", self.files], check=True)
        self.start()


class Pair:
    """The standby runs only during a failover, so that the other faults strike a plain PostgreSQL."""

    def __init__(self, primary, spare):
        self.primary, self._spare = primary, spare
        self.url = primary.url.replace(primary.host, f"{primary.host},{spare.host}")

    async def fail_over(self):
        """Kill the primary while a commit waits for the synchronous standby, and promote that."""
        primary, standby = self.primary, self._spare
        await asyncio.to_thread(standby.follow, primary)
        async with _session(primary) as old, _session(standby) as new:
            await old.execute("ALTER SYSTEM SET synchronous_standby_names = '*'")
            await old.execute("SELECT pg_reload_conf()")
            await eventually(lambda: old.fetchval(IN_MID_COMMIT))
            # What was committed before that did not wait for the standby.
            written = await old.fetchval("SELECT pg_current_wal_lsn()")
            await eventually(lambda: old.fetchval(CAUGHT_UP, written))
            with frozen(await new.fetchval("SELECT pid FROM pg_stat_wal_receiver")):
                await eventually(lambda: old.fetchval(IN_MID_COMMIT))
                primary.crash()
            assert await new.fetchval("SELECT pg_promote()")
        self.primary, self._spare = standby, primary


@asynccontextmanager
async def _session(node):
    connection = await connect(node.url, patient=True, name="harness")
    try:
        yield connection
    finally:
        connection.terminate()


@contextmanager
def primary_and_standby(folder):
    with Node(folder / "postgres-1") as primary, Node(folder / "postgres-2") as spare:
        spare.stop()
        # Under root, PostgreSQL has another account, which must reach the other's socket.
        for above in (folder, primary.files.parent, spare.files.parent):
            above.chmod(0o711)
        yield Pair(primary, spare)
