"""Each release opens the stored data of all before it. scripts/write_samples.py makes them."""

import asyncio
import gzip
import io
import json
from pathlib import Path

import pytest
from sqlalchemy import select

from taleloom import __version__
from taleloom.cli.local_server import local_server
from taleloom.engine.fold import replay
from taleloom.engine.registry import GAMES
from taleloom.engine.snapshots import dump_snapshot, load_snapshot, snapshot_format
from taleloom.engine.table import blank_table
from taleloom.store import schema
from taleloom.store.backup.file import examine
from taleloom.store.backup.restore import restore
from taleloom.store.connections import connect
from taleloom.store.database import Database
from taleloom.tables.archive.saving import save
from taleloom.tables.records import read_records
from tests.ops.belongings import assert_kept
from tests.ops.campaigns import cut_to, play_on, seen
from tests.ops.game_logs import assert_replays
from tests.ops.processes import taleloom
from tests.raw_client.rest import Client

pytestmark = pytest.mark.anyio

SAMPLES = Path(__file__).parent / "samples"


def every_release_with(file):
    folders = sorted(path.parent for path in SAMPLES.glob(f"*/{file}"))
    return pytest.mark.parametrize("sample", folders, ids=[folder.name for folder in folders])


async def assert_whole(http, sample):
    tables = json.loads((sample / "expected.json").read_text())
    assert {table["game"] for table in tables} >= {"tavern", "tarot_holdem"}
    for table in tables:
        assert cut_to(await seen(http, table), table["seen"]) == table["seen"]
        await play_on(http, table)
    return tables


async def assert_belongings_kept(http, url, sample, exported=False):
    if sample.name != "0.1.0":  # It stored none.
        await assert_kept(http, url, json.loads((sample / "belongings.json").read_text()), exported)


async def assert_kept_snapshots_are_true(url):
    """If this fails, raise ENGINE_VERSION or the game's `version`."""
    database = Database(url)
    for row in await database(select(schema.snapshots, schema.tables.c.game).join(schema.tables)):
        if row.format == snapshot_format(rules := GAMES[row.game]):
            records = await read_records(database, rules, row.table_id, 0, row.seq)
            replayed = replay(blank_table(rules, row.table_id), records)
            assert dump_snapshot(rules, load_snapshot(rules, row.state)) == dump_snapshot(rules, replayed)
    await database.close()


def test_this_release_has_a_sample():
    assert (SAMPLES / __version__).is_dir(), "run python -m scripts.write_samples"


async def assert_opens_whole(url, sample):
    with local_server(database_url=url, rate_limits="off", send_webhooks="off") as server:
        async with server.http() as http:
            await assert_belongings_kept(http, url, sample)
            for table in (tables := await assert_whole(http, sample)):
                hooks = await Client(http, table["players"][0]).get(f"/v1/tables/{table['id']}/webhooks")
                assert len(hooks["items"]) == 1
    await assert_kept_snapshots_are_true(url)
    saved = await save(url, io.BytesIO())
    assert saved.tables >= saved.webhooks_left == len(tables)


@every_release_with("database.sql")
async def test_a_stored_database_opens_whole(sample, empty_database_url):
    sql = await connect(empty_database_url, patient=True)
    await sql.execute((sample / "database.sql").read_text(encoding="utf-8"))
    await sql.close()
    await assert_opens_whole(empty_database_url, sample)


@every_release_with("taleloom.backup")
async def test_a_stored_backup_opens_whole(sample, empty_database_url):
    with (sample / "taleloom.backup").open("rb") as file:
        await asyncio.to_thread(restore, empty_database_url, file, examine(file))
    await assert_opens_whole(empty_database_url, sample)


@every_release_with("export.jsonl")
async def test_a_stored_export_opens_whole(sample, http, database_url):
    finished = taleloom("import", sample / "export.jsonl", database_url=database_url)
    assert finished.returncode == 0, finished.stderr
    await assert_belongings_kept(http, database_url, sample, exported=True)
    await assert_whole(http, sample)


@every_release_with("logs.json.gz")
def test_stored_events_of_every_type_replay(sample):
    logs = json.loads(gzip.decompress((sample / "logs.json.gz").read_bytes()))
    assert {log["game"] for log in logs} >= {"tavern", "tarot_holdem"}
    for log in logs:
        assert_replays(log)
