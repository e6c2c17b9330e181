"""Taking a backup."""

import asyncio
import io
import stat
import subprocess

import pytest

from taleloom.store.backup.dump import back_up
from taleloom.store.backup.file import BackupError, examine
from taleloom.store.backup.libpq import keywords_in
from taleloom.store.backup.restore import restore
from taleloom.store.embedded.programs import CLIENTS, installations
from taleloom.store.migrate import migrate
from taleloom.store.urls import hosts_in
from tests.api.vocabulary import gather
from tests.backups.vocabulary import connected, load_sample, succeeded
from tests.conftest import _new_database
from tests.ops.processes import complaint, eventually, taleloom

pytestmark = pytest.mark.anyio

WAITING = """
SELECT array_agg(locktype) FROM pg_locks
WHERE NOT granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


def test_only_its_owner_reads_it_and_postgresql_still_does(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert list(backup.parent.iterdir()) == [backup]
    newest = max(installations(CLIENTS), key=lambda programs: programs.major)
    rows = subprocess.check_output([newest.folder / "pg_restore", "--table=webhooks", "--file=-", backup])
    assert b"whsec_" in rows


async def test_it_is_one_instant_of_tables_in_play(serve, request, empty_database_url, tmp_path):
    async with serve(database_url=empty_database_url) as server, server.http() as http:
        party, acknowledged, done = await gather(http, 2), [], asyncio.Event()

        async def talk():
            while not done.is_set():
                acknowledged.append((await party.host.command(party.id, "say", {"text": "More"}))["seq"])

        talking = asyncio.create_task(talk())
        before = (await eventually(lambda: acknowledged))[-1]
        with (tmp_path / "live").open("w+b") as file:
            manifest = await asyncio.to_thread(back_up, empty_database_url, file)
            done.set()
            await talking
            copy = await asyncio.to_thread(_new_database, request)
            await asyncio.to_thread(restore, copy, file, examine(file))
    async with connected(copy) as sql:
        heads = await sql.fetchrow("SELECT seq, (SELECT count(*) FROM events) FROM tables")
    assert tuple(heads) == (manifest.events, manifest.events)
    assert before <= manifest.events < acknowledged[-1]


async def test_a_migration_waits_for_it_without_holding_up_play(empty_database_url):
    await load_sample(empty_database_url)
    async with connected(empty_database_url) as holder, connected(empty_database_url) as sql:

        async def waiting_on(*kinds):
            return sorted(await sql.fetchval(WAITING) or ()) == sorted(kinds)

        async with holder.transaction():
            await holder.execute("LOCK webhooks")  # Keeps pg_dump waiting.
            saving = asyncio.create_task(asyncio.to_thread(back_up, empty_database_url, io.BytesIO()))
            await eventually(lambda: waiting_on("relation"))
            migrating = asyncio.create_task(migrate(empty_database_url))
            await eventually(lambda: waiting_on("relation", "advisory"))
            await sql.execute("UPDATE tables SET seq = seq; UPDATE events SET seq = seq")
        assert (await saving).revision == "0002"
        await migrating

        async with holder.transaction():
            await holder.execute("LOCK webhooks")
            saving = asyncio.create_task(asyncio.to_thread(back_up, empty_database_url, io.BytesIO()))
            await eventually(lambda: waiting_on("relation"))
            await migrate(empty_database_url)  # As a server does when it starts.
        assert (await saving).revision > "0002"


async def test_an_older_backup_is_replaced_only_by_a_whole_one(backup, empty_database_url, tmp_path):
    await load_sample(empty_database_url)
    (file := tmp_path / "nightly").write_bytes(older := backup.read_bytes())
    file.chmod(0o644)
    async with connected(empty_database_url) as holder, holder.transaction():
        await holder.execute("LOCK webhooks")
        saving = asyncio.create_task(
            asyncio.to_thread(taleloom, "backup", file, database_url=empty_database_url)
        )
        await eventually(lambda: holder.fetchval(WAITING))
        assert file.read_bytes() == older
        await holder.execute(WAITING.replace("array_agg(locktype)", "pg_terminate_backend(pid)"))
        assert "pg_dump failed: terminating connection" in complaint(await saving)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], older)

    assert succeeded("backup", file, database_url=empty_database_url).startswith(b"Backed up ")
    assert (file.read_bytes() != older, stat.S_IMODE(file.stat().st_mode)) == (True, 0o600)


def test_what_cannot_be_backed_up_leaves_nothing_behind(empty_database_url, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Mine")
    for file, settings, cause in [
        (notes, {"database_url": empty_database_url}, "exists, and is not a backup"),
        (tmp_path / "new", {"database_url": empty_database_url}, "holds no Taleloom data"),
        (tmp_path / "new", {"data_dir": tmp_path / "data"}, "holds no database"),
    ]:
        assert cause in complaint(taleloom("backup", file, **settings))
    assert (list(tmp_path.iterdir()), notes.read_text()) == ([notes], "Mine")


def test_a_full_disk_is_named(old_database_url):
    with open("/dev/full", "wb", 0) as full, pytest.raises(BackupError, match="No space left on device"):
        back_up(old_database_url, full)


def test_missing_programs_are_named(old_database_url, monkeypatch, tmp_path):
    monkeypatch.setenv("TALELOOM_POSTGRES_BIN", str(tmp_path))
    with pytest.raises(BackupError, match=r"needs pg_dump, pg_restore and psql \d+ or newer.* holds none"):
        back_up(old_database_url, io.BytesIO())


@pytest.mark.parametrize(
    ("url", "keywords"),
    [
        (
            "postgres://a%40b:p%2F%20'@db:6432/t%C3%A9",
            {"user": "a@b", "password": "p/ '", "host": "db", "port": "6432", "dbname": "té"},
        ),
        (
            "postgresql+asyncpg://[::1]/t?ssl=true&keepalives=1",
            {"host": "::1", "dbname": "t", "sslmode": "require"},
        ),
        ("postgresql://%2FRun%2Fpg/t?password=x", {"host": "/Run/pg", "dbname": "t", "password": "x"}),
        (
            "postgresql:///?host=/tmp&database=t&search_path=a,+b",
            {"host": "/tmp", "dbname": "t", "options": r"-c search_path=a,\ b"},
        ),
    ],
)
def test_a_url_means_the_same_to_postgresqls_programs(url, keywords):
    assert keywords_in(*hosts_in(url).urls) == keywords
