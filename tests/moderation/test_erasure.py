"""Erasing a person, beside two servers."""

import asyncio
import json
import signal
import subprocess
import sys

import pytest

from taleloom.cli.local_server import local_server
from taleloom.store.connections import connect
from tests.api.vocabulary import Party, gather, graphql, refusal, server_sent, through
from tests.integrations.devices import Phone, Relay
from tests.moderation.vocabulary import (
    ERASE,
    Operator,
    all_read_by,
    holding,
    id_of,
    marked_party,
    play_marked,
    say,
)
from tests.ops.campaigns import play_on
from tests.ops.processes import environment, eventually
from tests.ops.test_samples import assert_kept_snapshots_are_true, every_release_with
from tests.raw_client.rest import Client
from tests.store.vocabulary import until_someone_waits_for

pytestmark = pytest.mark.anyio


async def gone(sql, *texts):
    async def nowhere():
        return not await sql.fetchval("SELECT count(*) FROM erasures") and not await holding(sql, *texts)

    try:
        await eventually(nowhere, 30)
    finally:
        assert await holding(sql, *texts) == set()


@pytest.mark.parametrize("game", ["tarot_holdem", "tavern"])
async def test_nothing_of_theirs_is_left_and_the_table_plays_on(
    http, second_http, sql, game, hooked_database_url
):
    party, words = await marked_party(http, game, game[:3])
    ada, bo, cy = party.players
    user = await id_of(ada)

    async def piled_and_snapshotted():
        return {"entries", "snapshots"} <= await holding(sql, words[0])

    await play_marked(party, words, piled_and_snapshotted)
    await ada.command(party.id, "add_entropy", {"entropy": words[0]})
    await ada.command(party.id, "roll", {"notation": f"2d6[{words[0]}] # {words[0]}", "label": words[0]})
    await ada.command(party.id, "roll", {"notation": "d20", "label": words[0], "visibility": "self"})
    for _ in range(3):
        await bo.command(party.id, "roll", {"notation": "d6"})
    await say(party, bo, f"{words[1]} was here")
    party.players = [bo, cy, await party.admit("Di")]
    before = await party.log(bo)
    assert words[0] in await all_read_by(through(second_http, bo), party.path, game)
    assert await holding(sql, words[0]) >= {"events", "entries", "snapshots", "retries", "tables", "users"}

    await ada.delete(ERASE)
    await gone(sql, words[0], user)
    for server in (http, second_http):
        assert words[0].lower() not in (await all_read_by(through(server, bo), party.path, game)).lower()
    after = await party.log(bo)
    assert [it["type"] for it in after[: len(before)]] == [it["type"] for it in before]
    assert after[-1]["type"] == "text_erased"
    assert f"{words[1]}: {words[1]} was here" in [event["summary"] for event in after]
    await assert_kept_snapshots_are_true(hooked_database_url)
    await play_on(second_http, {"id": party.id, "players": [each.token for each in party.players]})


async def test_all_that_hangs_on_an_account_goes_with_it(http, second_http, sql, receivers):
    party = await gather(http, players=2)
    mal = await Client.sign_up(http, "Zqhangx")
    user = await id_of(mal)
    await mal.post("/v1/me/recovery-code")
    await mal.post("/v1/me/tokens", {"name": "Zqhangx's phone"})
    await sql.execute("INSERT INTO identities VALUES ($1, 'idn_1', 'https://id.example', 'Zqhangx')", user)
    await Phone(await receivers.start()).of(mal)
    await Relay(await receivers.start()).of(mal)
    await party.host.invite(party.id, mal)
    await mal.post(f"{party.path}/reports", {"seq": 1, "reason": "Zqhangx objects"})
    await sql.execute(
        "INSERT INTO notices (table_id, user_id, target_id, type, seq, due_at) "
        "SELECT $1, user_id, id, 'reminder', 1, now() + '1 day' FROM notice_targets WHERE user_id = $2 "
        "ON CONFLICT DO NOTHING",
        party.id,
        user,
    )
    async with server_sent(through(second_http, mal), f"{party.path}/stream"):
        await eventually(lambda: sql.fetchval("SELECT count(*) FROM presence WHERE who = $1", user))
        held = {"recovery_codes", "identities", "notice_targets", "reports", "presence", "members"}
        assert await holding(sql, user) >= held
        await graphql(mal, "mutation { deleteAccount(erase: true) }")
        await gone(sql, user, "Zqhangx")


async def test_an_absence_a_new_table_name_and_the_home_screen_are_blanked(http, second_http, sql):
    party = await gather(http, players=2)
    ada, bo = party.host, through(second_http, party.players[1])
    await ada.command(party.id, "change_settings", {"name": "Zqhomex hall"})
    seq = (await ada.command(party.id, "set_away", {"text": "Zqhomex is ill"}))["seq"]
    await ada.request("PUT", f"{party.path}/read", json={"seq": seq})
    (entry,) = (await bo.get("/v1/tables"))["items"]
    assert (entry["name"], entry["last_summary"]) == ("Zqhomex hall", "Ada is away: Zqhomex is ill")
    export = await ada.get("/v1/me/export")
    assert export["records"]["members"][0]["read_seq"] == seq
    assert all(text in str(export["logs"][0]["events"]) for text in ("Zqhomex hall", "Zqhomex is ill"))
    await ada.delete(ERASE)
    await gone(sql, "Zqhomex")
    assert "Zqhomex" not in json.dumps([await bo.get("/v1/tables"), await bo.get(party.path, at=seq)])


async def test_without_erase_their_words_stay_until_the_operator_is_asked(http, sql, admin):
    party = await gather(http, players=1)
    bo = await party.admit("Zqlatex")
    user = await id_of(bo)
    await say(party, bo, "Zqlatex speaks")
    await bo.delete("/v1/me")
    assert "Zqlatex: Zqlatex speaks" in str(await party.log(party.host))
    await admin("erase", user)
    assert await holding(sql, "Zqlatex") == set()
    assert await holding(sql, user) == {"admin_acts"}
    assert "no table has anything" in await admin.fails("erase", user)


async def test_a_namesake_and_others_words_about_them_stay(http):
    party = await gather(http, players=2)
    twin = await party.admit("Bo")
    await say(party, party.host, "Bo is late")
    for player in (party.players[1], twin):
        await say(party, player, "Hello")
    await party.players[1].delete(ERASE)
    said = [event["summary"] for event in await party.log(party.host) if event["type"] == "said"]
    assert said == ["Ada: Bo is late", "[erased 7]: [erased]", "Bo (2): Hello"]


async def test_a_host_with_no_seat_is_erased(http, sql):
    host = await Client.sign_up(http, "Zqhostx")
    made = await host.post("/v1/tables", {"game": "tavern", "name": "Zqhostx's inn", "seated": False})
    party, user = Party(made["id"], [host]), await id_of(host)
    bo = await party.admit("Bo")
    await host.command(party.id, "seat_bot", {"name": "Zqhostx's pet"})
    await (await party.key("roll", name="Zqhostx's dice")).command(party.id, "roll", {"notation": "d6"})
    (own,) = (await host.get("/v1/me/export"))["logs"]
    assert "Zqhostx's pet" in str(own["events"])
    await host.delete(ERASE)
    await gone(sql, "Zqhostx", user)
    assert (await bo.get(party.path))["name"] == "[erased 1]"


@pytest.mark.parametrize("claimed", [True, False])
async def test_a_guest_is_erased_with_their_external_id(http, sql, admin, claimed):
    party = await gather(http, players=1)
    key = await party.key("play")
    await key.command(party.id, "seat_guest", {"name": "Zqguestx", "external_id": "chat:Zqguestx"})
    await say(party, key, "Zqguestx speaks", as_seat="s2", headers={"Idempotency-Key": "Zqguestx"})
    claim = await key.post(f"{party.path}/guests/s2/claim-code")
    if claimed:
        gus = await Client.sign_up(http, "Zqguestx at home")
        await gus.post("/v1/join", {"code": claim["code"]})
        (own,) = (await gus.get("/v1/me/export"))["logs"]
        assert (own["external_id"], "Zqguestx speaks" in str(own["events"])) == ("chat:Zqguestx", True)
        await gus.delete(ERASE)
    else:
        await admin("erase-seat", party.id, "s2")
    await gone(sql, "Zqguestx")
    assert "claim_codes" not in await holding(sql, party.id)


async def test_followers_are_told_and_commands_sent_meanwhile_are_kept(http, second_http, sql):
    party = await gather(http, players=2)
    mal, bo = await party.admit("Zqracex"), through(second_http, party.players[1])
    for number in range(120):
        await say(party, mal, f"Zqracex {number}")
    async with server_sent(bo, f"{party.path}/stream") as messages:
        erasing, sent = asyncio.create_task(mal.delete(ERASE)), 0
        while not erasing.done():
            await say(party, bo, f"Line {(sent := sent + 1)}")
        await erasing
        told = await anext(it["data"] async for it in messages if it["data"]["type"] == "text_erased")
        await gone(sql, "Zqracex")
        log = await party.log(bo)
        assert "Zqracex" not in json.dumps([log, await bo.get(party.path)])
    assert log[told["data"]["first_seq"] - 1]["type"] == "seat_taken"
    assert sum(event["summary"].startswith("Bo: Line") for event in log) == sent


async def test_a_server_finishes_an_erasure_that_was_killed(http, sql, admin):
    party = await gather(http, players=2)
    mal = await party.admit("Zqkillx")
    seq, user = await say(party, mal, "Zqkillx speaks"), await id_of(mal)
    command = [sys.executable, "-m", "taleloom", "admin", "erase", user, "--database-url", admin.url]
    blocker = await connect(admin.url)
    async with blocker.transaction():  # It stops half-way through the log.
        await blocker.execute("SELECT FROM events WHERE table_id = $1 AND seq = $2 FOR UPDATE", party.id, seq)
        with await asyncio.to_thread(subprocess.Popen, command, env=environment()) as process:
            try:
                await until_someone_waits_for(blocker)
            finally:
                process.send_signal(signal.SIGKILL)
        assert [each["table_id"] for each in await admin("erasures")] == [party.id]
        await say(party, party.host, "Play goes on")
        assert "Zqkillx speaks" in str(await party.log(party.host))
    await blocker.close()
    await sql.execute("UPDATE erasures SET due_at = now()")  # Spares the wait for a claim to lapse.
    await gone(sql, "Zqkillx")
    assert await refusal(mal.get("/v1/me")) == (401, "unknown_token")


@pytest.mark.not_on_citus("a sample is loaded into an empty database")
@every_release_with("database.sql")
async def test_tables_of_an_earlier_release_are_erased_too(sample, empty_database_url):
    sql = await connect(empty_database_url, patient=True)
    await sql.execute((sample / "database.sql").read_text(encoding="utf-8"))
    await sql.execute("RESET search_path")
    tables = json.loads((sample / "expected.json").read_text())
    # Other people's tables in a sample have the same name.
    await sql.execute("DELETE FROM tables WHERE id <> ALL($1)", [table["id"] for table in tables])
    with local_server(database_url=empty_database_url, rate_limits="off", send_webhooks="off") as server:
        async with server.http() as http:
            users = []
            for table in tables:
                ada, bo, _ = players = [Client(http, token) for token in table["players"]]
                party = Party(table["id"], players)
                table["players"] = [*table["players"][1:], (await party.admit("Di")).token]
                users.append(await id_of(ada))
                for _ in range(3):
                    await bo.command(party.id, "roll", {"notation": "d6"})
            assert "events" in await holding(sql, "乾杯")
            await Client(http, ada.token).delete(ERASE)
            await Operator(empty_database_url)("erase", users[0])
            await gone(sql, "乾杯", users[1], "The Long Table")
            for table in tables:
                reader = Client(http, table["players"][0])
                read = await all_read_by(reader, f"/v1/tables/{table['id']}", table["game"])
                assert "Ada" not in read
                assert "The Long Table" not in read
                await play_on(http, table)
    await assert_kept_snapshots_are_true(empty_database_url)
    await sql.close()
