"""Whole tables, out of one database and into another."""

import gzip
import io
import json
from contextlib import closing

import pytest

from taleloom.cli.local_server import local_server
from taleloom.engine.registry import GAMES
from taleloom.store import schema, transfer
from taleloom.store.connections import connect
from taleloom.store.migrate import migrate
from taleloom.tables.archive import lines
from taleloom.tables.archive.file import ArchiveError, Checksum, read
from taleloom.tables.archive.loading import load, survey
from taleloom.tables.archive.saving import save
from tests.api.vocabulary import gather, refusal
from tests.ops.campaigns import WORDS, mid_play, play_on, seen
from tests.ops.processes import complaint, taleloom
from tests.raw_client.rest import Client

pytestmark = pytest.mark.anyio

OPERATORS_OWN = {"reports", "admin_acts", "server_keys"}
NOTICES = {"notice_targets", "turns", "notices"}
LEFT_OUT = schema.FLEETING | OPERATORS_OWN | NOTICES | {"claim_codes", "used_id_tokens"}
OF_PEOPLE = "IN (SELECT user_id FROM members WHERE table_id = ANY($1))"
BELONGING = {"tables": "id = ANY($1)", "users": f"id {OF_PEOPLE}"}
BELONGING |= dict.fromkeys(("tokens", "recovery_codes", "identities"), f"user_id {OF_PEOPLE}")


@pytest.fixture(scope="module")
async def tables(server, database_url):
    async with server.http() as http:
        played = [await mid_play(http, game, undo_every=2) for game in GAMES]
        host, sql = Client(http, played[0]["players"][0]), await connect(database_url)
        await host.post("/v1/me/recovery-code")
        link = "INSERT INTO identities (user_id, id, issuer, subject) VALUES ($1, 'idn_1', 'here', 'ada')"
        await sql.execute(link, (await host.get("/v1/me"))["id"])
        await sql.close()
        return played


@pytest.fixture(scope="module")
async def export(tables, database_url):
    out = io.BytesIO()
    await save(database_url, out, [table["id"] for table in tables])
    return out.getvalue()


@pytest.fixture
async def target(empty_database_url):
    await migrate(empty_database_url)
    return empty_database_url


async def rows(url, tables):
    """Everything that is stored for them, but the snapshots."""
    sql, found = await connect(url), {}
    for name in schema.metadata.tables.keys() - {"snapshots"} - LEFT_OUT:
        query = f"SELECT t::text FROM {name} t WHERE {BELONGING.get(name, 'table_id = ANY($1)')} ORDER BY 1"
        found[name] = [row[0] for row in await sql.fetch(query, [table["id"] for table in tables])]
    await sql.close()
    return found


def rewritten(export, change):
    """As another program might write it: changed, but with a checksum that holds."""
    values, checksum = [json.loads(line) for line in export.splitlines()[:-1]], Checksum()
    change(values)
    for value in values:
        checksum.add(value)
    return "".join(json.dumps(value) + "\n" for value in [*values, checksum.ending()]).encode()


def last(values, kind):
    return [value for value in values if value.get("kind") == kind][-1]


async def test_tables_move_to_another_database_and_play_on(
    tables, http, database_url, empty_database_url, tmp_path
):
    file, only = tmp_path / "tables.jsonl", [f"--table={table['id']}" for table in tables]
    invite = await Client(http, tables[0]["players"][0]).post(
        f"/v1/tables/{tables[0]['id']}/invites", {"role": "spectator"}
    )
    assert b"Exported 2 tables" in taleloom("export", file, *only, database_url=database_url).stderr
    assert file.stat().st_mode & 0o077 == 0
    moved = taleloom("import", "-", stdin=file.read_bytes(), database_url=empty_database_url)
    assert b"Imported 2 tables" in moved.stdout, moved.stderr

    with local_server(database_url=empty_database_url, rate_limits="off") as copy:
        async with copy.http() as elsewhere:
            for table in tables:
                assert await seen(elsewhere, table) == await seen(http, table)
                toast = (table["id"], "say", {"text": WORDS})
                here, there = (
                    Client(place, table["players"][0]).command(*toast, headers={"Idempotency-Key": "toast"})
                    for place in (http, elsewhere)
                )
                assert await here == await there
                await play_on(elsewhere, table)
            newcomer = await Client.sign_up(elsewhere, "Late")
            assert (await newcomer.post("/v1/join", {"code": invite["code"]}))["id"] == tables[0]["id"]


@pytest.mark.parametrize("page", [1, 7, transfer.PAGE])
async def test_every_row_arrives_as_it_was(tables, database_url, target, monkeypatch, page):
    monkeypatch.setattr(transfer, "PAGE", page)
    file = io.BytesIO()
    await save(database_url, file, [table["id"] for table in tables])
    await load(target, file)
    original = await rows(database_url, tables)
    assert await rows(target, tables) == original
    assert {name for name, found in original.items() if not found} == {"webhooks", "erasures"}


def test_every_column_is_exported_or_left_out_on_purpose():
    exported = {
        f"{name}.{field}"
        for kind, name in (lines.PARTS | {lines.Table: "tables"}).items()
        for field in (*kind.model_fields, "table_id")
    }
    stored = {
        str(column)
        for name, table in schema.metadata.tables.items()
        if name not in ("snapshots", "entries", "webhooks", "user_tables") and name not in LEFT_OUT
        for column in table.columns
    }
    stored -= {"erasures.due_at", "erasures.last_error"}  # The copy tries at once.
    stored -= {"recovery_codes.retry_digest", "recovery_codes.retry_salt"}  # For repeating one request.
    assert stored - exported == {"tables.status", "tables.awaited", "tables.deadline", "events.quotes"}


async def test_a_deleted_table_comes_back_but_a_revoked_token_does_not(http, database_url):
    kept, lost = await gather(http, players=1), await gather(http, players=2)
    phone = await lost.host.post("/v1/me/tokens", {"name": "Phone"})
    file = io.BytesIO()
    await save(database_url, file, [kept.id, lost.id])
    await lost.host.delete(f"/v1/me/tokens/{phone['id']}")
    await lost.host.delete(lost.path)

    with pytest.raises(ArchiveError, match=f"{kept.id} is in the database already"):
        await load(database_url, file)
    await load(database_url, file, [lost.id])
    assert (await lost.players[1].get(lost.path))["you"]["seat"] == "s2"
    assert await refusal(Client(http, phone["token"]).get("/v1/me")) == (401, "unknown_token")


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.decode().encode("utf-8-sig"),
        lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
        lambda data: b"\n" + data.replace(b"\n", b"\n\n"),
        lambda data: data.rstrip(),
        lambda data: "\n".join(
            json.dumps(json.loads(line), sort_keys=True, ensure_ascii=False) for line in data.splitlines()
        ).encode(),
        gzip.compress,
    ],
    ids=["crlf", "bom", "utf-16", "blank lines", "no last newline", "sorted keys", "gzip"],
)
async def test_a_file_saved_another_way_reads_the_same(export, resave):
    assert list(read(io.BytesIO(resave(export)))) == list(read(io.BytesIO(export)))


def without_line(data, number):
    kept = data.splitlines(keepends=True)
    del kept[number]
    return b"".join(kept)


DAMAGE = {
    "is empty": lambda data: b"",
    "not a file from taleloom export": lambda data: b'{"format": 1, "id": "tbl_1", "events": []}',
    "not UTF-8": lambda data: data.replace(b"Watcher", b"W\xe5tcher"),
    "cut short, in line": lambda data: data[:-20],
    "cut short: the line that ends": lambda data: without_line(data, -1),
    "gzip cannot unpack": lambda data: gzip.compress(data)[:-100],
    "damaged at line 2, which is not a JSON": lambda data: data.replace(b'"kind":', b'"kind";', 1),
    "line 2. See table.public_root": lambda data: data.replace(b'public_root":"', b'public_root":"x'),
    "checksum does not match": lambda data: data.replace(b"Watcher", b"Wetcher"),
    "damaged or was edited": lambda data: without_line(data, -5),
    "after the export's end": lambda data: data + data,
    "format 3, from a newer Taleloom": lambda data: data.replace(b'"version":2', b'"version":3', 1),
}
MISWRITTEN = {
    "plays chess. Install that game": lambda v: last(v, "table").update(game="chess"),
    "version 1 of duel_begun, which this release": lambda v: last(v, "event").update(type="duel_begun"),
    "version 99 of": lambda v: last(v, "event").update(version=99),
    "is missing or out of order": lambda v: last(v, "event").update(seq=1),
    "should have": lambda v: v.remove(last(v, "event")),
    "lines before its first table": lambda v: v.pop(1),
    r"member\.\\x1b\[2J. There is no field": lambda v: last(v, "member").update({"\x1b[2J": 1}),
    "cannot be replayed": lambda v: last(v, "event").update(data={"deck": "the-miller-did-it"}),
    "middle of a command": lambda v: last(v, "event").update(closes=False),
    "secret seed of table .* is not the one": lambda v: last(v, "table").update(secret_root="00" * 32),
    "does not fit with what the database holds": lambda v: last(v, "member").update(user_id="usr_nobody"),
    "SQLSTATE 22": lambda v: last(v, "key").update(name="\0"),
}


async def test_a_bad_file_is_explained_and_changes_nothing(export, tables, target):
    files = {cause: damage(export) for cause, damage in DAMAGE.items()}
    files |= {cause: rewritten(export, change) for cause, change in MISWRITTEN.items()}

    async def take(file):
        survey(file)
        await load(target, file)

    for cause, data in files.items():
        with closing(io.BytesIO(data)) as file, pytest.raises(ArchiveError, match=cause) as failure:
            await take(file)
        assert str(failure.value).isprintable()
        assert "miller" not in str(failure.value)
    sql = await connect(target)
    assert await sql.fetchval("SELECT (SELECT count(*) FROM tables) + (SELECT count(*) FROM users)") == 0
    await sql.close()


async def test_the_commands_fail_in_one_line_and_leave_nothing_behind(export, database_url, tmp_path):
    old, new, folder = tmp_path / "old.jsonl", tmp_path / "new.jsonl", tmp_path / "data"
    old.write_bytes(export[:5000])
    assert complaint(taleloom("import", old, data_dir=folder)).endswith("Nothing was imported.")
    assert "File exists" in complaint(taleloom("export", old, database_url=database_url))
    assert "holds no database" in complaint(taleloom("export", new, data_dir=folder))
    assert "no table 'tbl_0'" in complaint(
        taleloom("export", new, "--table=tbl_0", database_url=database_url)
    )
    assert (list(tmp_path.iterdir()), old.read_bytes()) == ([old], export[:5000])
