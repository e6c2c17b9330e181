"""Write this release's samples of stored data, which all later releases are tested to open.

Run `.venv/bin/python -m scripts.write_samples` just before a release. Never change a released sample.
To try it out, name another folder.
"""

import asyncio
import gzip
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import select

from taleloom import __version__
from taleloom.cli.local_server import local_server
from taleloom.engine.registry import GAMES
from taleloom.store import schema
from taleloom.store.backup.dump import back_up
from taleloom.store.database import Database
from taleloom.store.embedded import embedded_postgres
from taleloom.store.embedded.programs import find_programs
from taleloom.tables.archive.file import read
from taleloom.tables.archive.lines import PARTS
from taleloom.tables.archive.saving import save
from tests.integrations.receiver import Receivers, answer
from tests.ops import belongings
from tests.ops.campaigns import mid_play, seen
from tests.ops.game_logs import logs_of_every_event
from tests.raw_client.rest import Client

SAMPLES = Path(__file__).parent.parent / "tests" / "ops" / "samples"

# What only psql or one version of PostgreSQL would take, and what only takes room.
NOISE = re.compile(r"^(\n*--( .*)?|\\.*|SET \w+ = .*;|SELECT pg_catalog\.set_config.*)\n", re.MULTILINE)


def as_json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


async def fill(database: Database, folder: Path) -> None:
    settings = {"database_url": database.url, "rate_limits": "off", "webhook_networks": "127.0.0.1"}
    async with Receivers() as receivers:
        failing = await receivers.start(usual=answer(503))
        with local_server(**settings) as server:
            async with server.http() as http:
                tables = [await mid_play(http, game, undo_every=10) for game in GAMES]
                for table in tables:
                    host = Client(http, table["players"][0])
                    await host.post(f"/v1/tables/{table['id']}/webhooks", {"url": failing.url})
                stocked = await belongings.stock(http, database, failing)
    with local_server(**settings, send_webhooks="off") as server:  # So that nothing changes once it is read.
        async with server.http() as http:
            expected = [table | {"seen": await seen(http, table)} for table in tables]
            kept = await belongings.noted(http, database.url, stocked)
    await belongings.leave_unfinished(database, kept["redaction"])
    (folder / "expected.json").write_bytes(as_json(expected))
    (folder / "belongings.json").write_bytes(as_json(kept))


def dump(url: str) -> str:
    options = ["--no-owner", "--no-privileges", "--rows-per-insert=1000", "--encoding=UTF8"]
    sql = subprocess.check_output([find_programs().folder / "pg_dump", *options, url])
    return NOISE.sub("", sql.decode())


async def write(url: str, folder: Path) -> None:
    database = Database(url)
    await fill(database, folder)
    lasting = [table for name, table in schema.metadata.tables.items() if name not in schema.FLEETING]
    empty = [table.name for table in lasting if not await database(select(table).limit(1))]
    assert not empty, f"The sample has no row of {empty}. Make some in tests/ops/belongings.py."
    stored = {row.type for row in await database(select(schema.events.c.type).distinct())}
    await database.close()

    (folder / "database.sql").write_text(dump(url), encoding="utf-8")
    with (folder / "taleloom.backup").open("wb") as out:
        await asyncio.to_thread(back_up, url, out)
    with (folder / "export.jsonl").open("w+b") as file:
        await save(url, file)
        missing = PARTS.keys() - set(map(type, read(file)))
    assert not missing, f"The sample export has no line of {missing}."

    logs = [log for rules in GAMES.values() for log in logs_of_every_event(rules, stored)]
    (folder / "logs.json.gz").write_bytes(gzip.compress(as_json(logs), mtime=0))


target = Path(sys.argv[1]) if sys.argv[1:] else SAMPLES / __version__
if target.exists():
    raise SystemExit(f"{target} exists, and a release's samples are never rewritten.")

with TemporaryDirectory() as scratch, embedded_postgres(Path(scratch, "data")) as database_url:
    (written := Path(scratch, "sample")).mkdir()
    asyncio.run(write(database_url, written))
    shutil.copytree(written, target)
print(f"Wrote {target}")
