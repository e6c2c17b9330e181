"""Restoring a backup into an empty database, in one transaction."""

import asyncio
import os
import shutil
import subprocess
from pathlib import Path
from typing import IO

from taleloom.store.backup import libpq
from taleloom.store.backup.file import CHUNK, BackupError, Manifest
from taleloom.store.connections import Connection, connect, host_reached, require_writable
from taleloom.store.migrate import MIGRATION_LOCK, require_utf8

LEAVING_SECONDS = 2  # A session that has just been closed is still listed for a moment.

# Other roles are a hosting service's own agents, which are in every database. So are those of Citus.
_SESSIONS = """
SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
    AND (usename = session_user OR application_name LIKE 'taleloom%') AND application_name NOT ILIKE 'citus%'
"""
_CONTENTS = """
SELECT min(relname::text) FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT EXISTS (
    SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
"""

# A server that starts meanwhile waits for the lock, and then finds the whole database.
_BEGIN = f"BEGIN;\nSELECT pg_advisory_xact_lock({MIGRATION_LOCK});\n".encode()
_NO_TIMEOUT = b"SELECT set_config(name, '0', false) FROM pg_settings WHERE name = 'transaction_timeout';\n"
_COMMIT = b"ANALYZE;\nCOMMIT;\n"

_PSQL = ("--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse")


def restore(url: str, file: IO[bytes], manifest: Manifest) -> None:
    """The file must have been examined. It is not migrated, so that the release that wrote it can open it."""
    folder = asyncio.run(_prepare(url, manifest))
    os.lseek(file.fileno(), 0, os.SEEK_SET)
    options = ("--no-owner", "--no-comments", f"--schema={manifest.namespace}", "--file=-")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with libpq.running(folder / "psql", *_PSQL, url=host_reached(url), **pipes) as psql:
        assert psql.stdin
        psql.stdin.write(_BEGIN)
        with libpq.running(folder / "pg_restore", *options, stdin=file, stdout=subprocess.PIPE) as script:
            assert script.stdout
            _copy_script(script.stdout, psql.stdin)
        psql.stdin.write(_COMMIT)  # Only now, so that a failure of either program rolls everything back.


def _copy_script(script: IO[bytes], psql: IO[bytes]) -> None:
    """Servers before 17 refuse one setting of a newer preamble, and a hosted server may well be older."""
    for line in script:
        psql.write(_NO_TIMEOUT if line.startswith(b"SET transaction_timeout") else line)
        if line.startswith(b"CREATE "):
            break
    shutil.copyfileobj(script, psql, CHUNK)


async def _prepare(url: str, manifest: Manifest) -> Path:
    connection = await connect(url, patient=True, name="taleloom-backup")
    try:
        await require_writable(connection)
        require_utf8(connection.get_settings().server_encoding)
        await _require_unused(connection)
        if found := await connection.fetchval(_CONTENTS):
            raise BackupError(
                f"The database is not empty: it has the SQL table {found}. "
                "Restore into a new database, or a new --data-dir."
            )
        if await connection.fetchval("SELECT current_schema()") != manifest.namespace:
            raise BackupError(
                f"The backup is of the SQL schema {manifest.namespace}. "
                "Create that, and put it first in the role's search_path."
            )
        return (await libpq.find_clients(connection, manifest.pg_dump))[0]
    finally:
        await connection.close()


async def _require_unused(connection: Connection) -> None:
    for _ in range(10 * LEAVING_SECONDS):
        if not (sessions := await connection.fetchval(_SESSIONS)):
            return
        await asyncio.sleep(0.1)
    raise BackupError(
        f"The database is in use, by {sessions} other connection{'s' * (sessions > 1)}. "
        "Stop its servers, and restore into a new database."
    )
