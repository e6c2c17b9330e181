"""Taking a backup. It reads one snapshot, and takes no lock that a command waits for."""

import asyncio
import subprocess
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO

from taleloom.store.backup import file, libpq
from taleloom.store.backup.file import BackupError, Manifest
from taleloom.store.connections import Connection, connect, host_reached
from taleloom.store.distribute import (
    HOLD_WIDE_COMMITS,
    IS_DISTRIBUTED,
    PLACEMENTS,
    SHARD_MOVED,
    SHOW_SHARDS_TO,
)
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
    with asyncio.Runner() as runner, _session(runner, url) as connection:
        runner.run(connection.execute(_BEGIN))
        distributed = runner.run(connection.fetchval(IS_DISTRIBUTED))
        with ExitStack() as start:
            if distributed:
                placements = runner.run(connection.fetchval(PLACEMENTS))
                runner.run(start.enter_context(_session(runner, url)).execute(f"BEGIN; {HOLD_WIDE_COMMITS}"))
            folder, snapshot, manifest = runner.run(_begin(connection))
            source = host_reached(url)
            if distributed:  # Or the coordinator's shards would be dumped as tables of their own.
                source += f"{'&' if '?' in source else '?'}{SHOW_SHARDS_TO}=nobody"

            def checked() -> Generator[bytes, None, None]:
                yield from _archive(folder, source, snapshot, manifest.namespace, start.close)
                if distributed and runner.run(connection.fetchval(PLACEMENTS)) != placements:
                    raise BackupError(SHARD_MOVED)

            with closing(checked()) as archive:
                file.write(out, archive, manifest)
    return manifest


@contextmanager
def _session(runner: asyncio.Runner, url: str) -> Iterator[Connection]:
    connection = runner.run(connect(url, patient=True, name="taleloom-backup"))
    try:
        yield connection
    finally:
        connection.terminate()
        runner.run(asyncio.sleep(0))  # It is the loop that closes the socket, and so frees the locks.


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
