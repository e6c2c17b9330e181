"""Taking a backup. It reads one snapshot, and takes no lock that a command waits for."""

import asyncio
import subprocess
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import IO

from taleloom.store.backup import file, libpq
from taleloom.store.backup.file import BackupError, Manifest
from taleloom.store.connections import Connection, connect, host_reached
from taleloom.store.distribute import HOLD_WIDE_COMMITS, IS_DISTRIBUTED, KEEP_SHARDS_STILL
from taleloom.store.migrate import MIGRATION_LOCK, require_known

# Roles, grants and places on disk belong to one server, and would stop a restore on another.
_PORTABLE = ("--no-privileges", "--no-tablespaces", "--no-security-labels", "--no-publications")

# A migration that queued for pg_dump's locks would make every command queue behind it. So it waits here.
_BEGIN = f"""
BEGIN ISOLATION LEVEL READ COMMITTED READ ONLY;
SET LOCAL statement_timeout = 0;
SET LOCAL idle_in_transaction_session_timeout = 0;
SELECT pg_advisory_xact_lock_shared({MIGRATION_LOCK})
"""
_NAMESPACE = """
SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
WHERE c.oid = to_regclass('alembic_version') AND to_regclass('events') IS NOT NULL
"""
# In one statement, so that the counts are those of the snapshot that pg_dump reads.
_SNAPSHOT = """
SELECT pg_export_snapshot() AS snapshot, statement_timestamp() AS taken_at,
    (SELECT count(*) FROM users) AS users, (SELECT count(*) FROM tables) AS tables,
    (SELECT coalesce(sum(seq), 0) FROM tables) AS events
"""


def back_up(url: str, out: IO[bytes]) -> Manifest:
    """Of any schema up to this release's, so that a database can be saved before it is migrated."""
    with asyncio.Runner() as runner, ExitStack() as whole, ExitStack() as start:

        def session(until: ExitStack) -> Connection:
            connection = runner.run(connect(url, patient=True, name="taleloom-backup"))
            until.callback(connection.terminate)
            return connection

        def end_start() -> None:
            start.close()
            runner.run(asyncio.sleep(0))  # It is the loop that closes a socket.

        connection = session(whole)
        runner.run(connection.execute(_BEGIN))
        if runner.run(connection.fetchval(IS_DISTRIBUTED)):
            runner.run(connection.execute(KEEP_SHARDS_STILL))
            runner.run(session(start).execute(f"BEGIN; {HOLD_WIDE_COMMITS}"))
        folder, snapshot, manifest = runner.run(_begin(connection))
        archive = _archive(folder, host_reached(url), snapshot, manifest.namespace, end_start)
        with closing(archive):
            file.write(out, archive, manifest)
    return manifest


async def _begin(connection: Connection) -> tuple[Path, str, Manifest]:
    namespace = await connection.fetchval(_NAMESPACE)
    if namespace is None:
        raise BackupError("That database holds no Taleloom data.")
    revision = await connection.fetchval("SELECT version_num FROM alembic_version")
    require_known(revision)
    folder, major = await libpq.find_clients(connection, connection.get_server_version().major)
    facts = dict(await connection.fetchrow(_SNAPSHOT) or ())
    return (
        folder,
        facts.pop("snapshot"),
        Manifest(revision=revision, namespace=namespace, pg_dump=major, **facts),
    )


def _archive(
    folder: Path, url: str, snapshot: str, namespace: str, on_start: Callable[[], None]
) -> Generator[bytes, None, None]:
    """It raises if pg_dump fails, so a part of an archive never gets a checksum."""
    options = ("--format=custom", f"--snapshot={snapshot}", f"--schema={libpq.quoted(namespace)}", *_PORTABLE)
    with libpq.running(folder / "pg_dump", *options, url=url, stdout=subprocess.PIPE) as pg_dump:
        assert pg_dump.stdout
        first = pg_dump.stdout.read(1)  # By now it has locked the tables, and has a snapshot on every node.
        on_start()
        yield first
        yield from file.chunks(pg_dump.stdout)
