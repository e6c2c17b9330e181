"""`taleloom admin`, beside two servers."""

import asyncio

import pytest

from tests.api.vocabulary import gather, refusal, server_sent, through
from tests.moderation.vocabulary import id_of, say
from tests.ops.processes import Server, eventually
from tests.raw_client.rest import Client
from tests.raw_client.subscriptions import Ended, subscribe
from tests.store.vocabulary import earlier

pytestmark = pytest.mark.anyio

BANNED = (403, "account_banned")
HOSTILE = "\x1b[2J\x1b]0;owned\x07\x9b31m\r\nusr_forged\u202e\u2028"


async def age(sql, days, *ids):
    """Move these users and tables into the past."""
    for name, column, key in (
        ("users", "created_at", "id"),
        ("tokens", "created_at", "user_id"),
        ("tables", "created_at", "id"),
        ("events", "at", "table_id"),
    ):
        await sql.execute(
            f"UPDATE {name} SET {column} = {earlier(column, f'{days} days')} WHERE {key} = ANY($1)", ids
        )


async def test_users_are_found_by_name_id_age_and_size(http, sql, admin):
    party = await gather(http, players=1)
    old, new = await id_of(await party.admit("Åsa 100%")), await id_of(await Client.sign_up(http, "Åsa 1000"))
    await age(sql, 10, old)
    assert await admin.ids("users", "--name", "ÅSA 100") == [new, old]
    assert await admin.ids("users", "--name", "100%") == await admin.ids("users", "--id", old) == [old]
    for words, found in (("--older-than 1w", old), ("--newer-than 2h", new), ("--min-tables 1", old)):
        assert await admin.ids("users", "--name", "Åsa", *words.split()) == [found]
    assert await admin.ids("users", "--name", "Åsa", "--largest", "--limit", 1) == [old]
    assert set(await admin.ids("users", "--table", party.id)) == {old, await id_of(party.host)}


async def test_tables_are_found_by_name_id_age_and_size(http, sql, admin):
    host = await Client.sign_up(http, "Finder")
    long, short = [(await host.post("/v1/tables", {"game": "tavern", "name": "Found"}))["id"] for _ in "ab"]
    await host.command(long, "say", {"text": "Hello"})
    await age(sql, 10, long)
    assert await admin.ids("tables", "--user", "Finder") == [short, long]
    assert await admin.ids("tables", "--id", short) == [short]
    most = (await host.get(f"/v1/tables/{long}"))["seq"]
    for words in ("--older-than 9", "--idle-for 9d", f"--min-events {most}", "--largest --limit 1"):
        assert await admin.ids("tables", "--name", "found", *words.split()) == [long]


async def test_a_ban_stops_tokens_keys_streams_and_webhooks_on_every_server(
    http, second_http, admin, receivers
):
    party = await gather(http, players=2)
    ada, bo = party.players
    user, key, receiver = await id_of(ada), await party.key("read"), await receivers.start()
    code = (await ada.post("/v1/me/recovery-code"))["code"]
    await ada.post(f"{party.path}/webhooks", {"url": receiver.url})
    following = f'subscription {{ table(id: "{party.id}") {{ seq }} }}'
    async with (
        server_sent(through(second_http, ada), f"{party.path}/stream") as messages,
        subscribe(key, following) as views,
    ):
        await anext(views)
        assert await admin("ban", user, "--reason", "Spam") == {"id": user, "changed": True}
        async with asyncio.timeout(60):
            assert [message async for message in messages][-1]["data"]["code"] == "account_banned"
            with pytest.raises(Ended, match="has banned"):
                await anext(views)
    for server in (http, second_http):
        for caller in (ada, key):
            assert await refusal(through(server, caller).get(party.path)) == BANNED
    assert (await http.post("/v1/recover", json={"code": code})).json()["code"] == "account_banned"
    assert user in await admin.ids("users", "--banned")
    assert not (await admin("ban", user))["changed"]
    await say(party, bo, "Peace at last")
    assert b"Peace" not in b"".join(request.body for request in receiver.requests)

    await admin("unban", user, "--reason", "Appeal")
    await through(second_http, key).get(party.path)
    await say(party, ada, "I am back")
    await eventually(lambda: b"Peace" in b"".join(request.body for request in receiver.requests))
    acts = await admin("acts", "--target", user)
    assert [(it["act"], it["reason"]) for it in acts] == [("unban", "Appeal"), ("ban", "Spam")]
    assert acts[0]["created_at"] > acts[1]["created_at"]


async def test_the_operator_reads_what_a_spectator_would(http, admin):
    party = await gather(http, players=3)
    await party.play_until("shuttle_dealt")
    await party.host.command(party.id, "roll", {"notation": "d6", "label": "Hush", "visibility": "self"})
    sam = await party.admit("Sam", "spectator")
    read = await admin("read", party.id, "--after", 0, "--limit", 1000, "--reason", "A report")
    assert read["events"] == await party.log(sam)
    assert read["table"]["state"] == (await sam.get(party.path))["state"]
    assert "Hush" not in await admin.prints("read", party.id)
    around = await admin("read", party.id, "--around", 6, "--limit", 3)
    assert [event["seq"] for event in around["events"]] == [5, 6, 7]
    assert (await admin("acts", "--target", party.id))[-1]["reason"] == "A report"


async def test_players_text_cannot_drive_the_terminal(http, sql, admin):
    party = await gather(http, players=1)
    user, seq = await id_of(party.host), await say(party, party.host, HOSTILE)
    await party.host.post(f"{party.path}/reports", {"seq": seq, "reason": HOSTILE})
    for name, row in (("users", user), ("tables", party.id)):  # The API would refuse such a name.
        await sql.execute(f"UPDATE {name} SET name = $1 WHERE id = $2", HOSTILE, row)
    for words in (
        f"users --id {user}",
        f"tables --id {party.id}",
        f"read {party.id}",
        "reports",
        f"export-user {user}",
    ):
        for form in ((), ("--json",)):
            lines = (await admin.prints(*words.split(), *form)).split("\n")
            assert "owned" in "".join(lines)
            assert all(line.isprintable() and not line.startswith("usr_forged") for line in lines)


async def test_mistakes_get_one_line_and_change_nothing(http, admin):
    party = await gather(http, players=1)
    for _ in range(2):
        await Client.sign_up(http, "Twin")
    before = await admin("acts")
    for words, cause in (
        ("ban Twin", "2 users are called Twin"),
        ("erase Nobody", "no user Nobody"),
        ("unban usr_0", "no user usr_0"),
        ("read tbl_0", "no such table"),
        ("delete-table tbl_0", "no such table"),
        (f"redact {party.id} 99", "numbered from 1 to"),
        (f"redact {party.id} 2", "Nobody typed anything"),
        (f"erase-seat {party.id} s9", "no seat s9"),
        ("expire --delete", "Say what to delete"),
        ("expire --tables 6M", "such as 90d"),
        ("expire --tables 0", "above zero"),
    ):
        assert cause in await admin.fails(*words.split())
    assert await admin("acts") == before


async def test_expiry_deletes_what_its_dry_run_named_and_nothing_in_use(http, second_http, sql, admin):
    idle, reported, revived = [await gather(http, players=1) for _ in range(3)]
    empty, banned, fresh = [await id_of(await Client.sign_up(http, "Eve")) for _ in range(3)]
    await reported.host.post(f"{reported.path}/reports", {"seq": 1})
    await admin("ban", banned)
    await age(sql, 400, idle.id, reported.id, revived.id, empty, banned, await id_of(revived.host))
    await say(revived, revived.host, "Still here")
    await through(second_http, idle.host).get(idle.path)

    ages = ("--tables", "1y", "--accounts", "1y")
    dry = await admin("expire", *ages)
    assert [[row["id"] for row in dry[kind]] for kind in ("tables", "accounts")] == [[idle.id], [empty]]
    await idle.host.get(idle.path)
    assert await admin("expire", *ages, "--delete", "--reason", "Tidying") == dry | {"deleted": True}
    assert await refusal(through(second_http, idle.host).get(idle.path)) == (404, "no_such_table")
    assert {empty, banned, fresh} & set(await admin.ids("users", "--name", "Eve")) == {banned, fresh}
    assert [(it["act"], it["reason"]) for it in await admin("acts", "--target", idle.id)] == [
        ("expire", "Tidying")
    ]


async def test_a_server_expires_on_a_schedule_if_told_to(http, sql, admin, tmp_path):
    idle, empty = await gather(http, players=1), await id_of(await Client.sign_up(http, "Eve"))
    await age(sql, 600, idle.id, empty)
    days = {"expire_tables_days": 500, "expire_accounts_days": 500}
    async with Server(tmp_path / "log", database_url=admin.url, send_webhooks="off", **days):
        (act,) = await eventually(lambda: admin("acts", "--target", idle.id))
    assert act["reason"] == "On schedule, after 500 days"
    assert await admin("users", "--id", empty) == await admin("tables", "--id", idle.id) == []


async def test_a_table_is_deleted_under_its_followers(http, admin):
    party = await gather(http, players=1)
    async with server_sent(party.host, f"{party.path}/stream") as messages, asyncio.timeout(60):
        await admin("delete-table", party.id)
        assert [message async for message in messages][-1]["event"] == "refusal"
    assert await refusal(party.host.get(party.path)) == (404, "no_such_table")
