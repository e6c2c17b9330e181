"""Each release opens the databases and exports of all before it. scripts/write_samples.py makes them."""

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
from taleloom.store.connections import connect
from taleloom.store.database import Database
from taleloom.tables.archive.saving import save
from taleloom.tables.records import read_records
from tests.ops.campaigns import cut_to, play_on, seen
from tests.ops.processes import taleloom
from tests.raw_client.rest import Client

pytestmark = pytest.mark.anyio

SAMPLES = Path(__file__).parent / "samples"
every_release = pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda folder: folder.name)


async def assert_whole(http, sample):
    tables = json.loads((sample / "expected.json").read_text())
    assert {table["game"] for table in tables} >= {"tavern", "tarot_holdem"}
    for table in tables:
        assert cut_to(await seen(http, table), table["seen"]) == table["seen"]
        await play_on(http, table)
    return tables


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


@every_release
async def test_a_stored_database_opens_whole(sample, empty_database_url):
    sql = await connect(empty_database_url, patient=True)
    await sql.execute((sample / "database.sql").read_text(encoding="utf-8"))
    await sql.close()
    with local_server(database_url=empty_database_url, rate_limits="off", send_webhooks="off") as server:
        async with server.http() as http:
            for table in await assert_whole(http, sample):
                hooks = await Client(http, table["players"][0]).get(f"/v1/tables/{table['id']}/webhooks")
                assert len(hooks["items"]) == 1
    await assert_kept_snapshots_are_true(empty_database_url)
    saved = await save(empty_database_url, io.BytesIO())
    assert saved.webhooks_left == saved.tables >= 2


@every_release
async def test_a_stored_export_opens_whole(sample, http, database_url):
    finished = taleloom("import", sample / "export.jsonl", database_url=database_url)
    assert finished.returncode == 0, finished.stderr
    await assert_whole(http, sample)
