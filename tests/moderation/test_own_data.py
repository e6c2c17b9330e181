"""GET /v1/me/export."""

import json

import pytest

from taleloom.store import schema
from taleloom.store.personal_data import HELD
from taleloom.tables.account_export import AccountExport
from tests.api.vocabulary import gather, graphql, refusal
from tests.integrations.devices import Phone
from tests.moderation.vocabulary import id_of, say

pytestmark = pytest.mark.anyio

FROM_THE_LOG = {"events", "snapshots", "entries"}
REPEAT_OTHERS = {"user_tables"}
NAME_NO_USER = {"used_id_tokens", "server_keys", "presence_leases", "typists", "invites", "claim_codes"}


def test_every_sql_table_is_accounted_for():
    assert HELD.keys() | FROM_THE_LOG | REPEAT_OTHERS | NAME_NO_USER == schema.metadata.tables.keys()


async def test_a_person_gets_their_own_data_and_no_secret(http, sql, receivers, admin):
    party = await gather(http, players=3)
    ada, bo, _ = party.players
    code = (await bo.post("/v1/me/recovery-code"))["code"]
    phone = await Phone(await receivers.start()).of(bo)
    await party.play_until("shuttle_dealt")
    await say(party, ada, "Ada's words")
    await say(party, bo, "Bo's words")
    for player, label in ((ada, "Ada's secret"), (bo, "Bo's secret")):
        await player.command(party.id, "roll", {"notation": "d6", "visibility": "self", "label": label})
    await bo.post(f"{party.path}/reports", {"seq": 1, "reason": "Bo's report"})
    await ada.post(f"{party.path}/reports", {"seq": 1, "reason": "Ada's report"})

    export = await bo.get("/v1/me/export")
    text, records, (log,) = json.dumps(export), export["records"], export["logs"]
    assert export.keys() == AccountExport.model_fields.keys()
    assert [user["name"] for user in records["users"]] == ["Bo"]
    assert (len(records["recovery_codes"]), records["notice_targets"][0]["id"]) == (1, phone.id)
    assert (log["table_name"], log["seat"], log["unreadable"]) == ("The Long Table", "s2", False)
    for kind in ("words", "secret", "report"):
        assert (f"Bo's {kind}" in text, f"Ada's {kind}" in text) == (True, False)
    for secret in (bo.token, code, phone.subscription["keys"]["auth"], await id_of(ada), "digest", "_root"):
        assert secret not in text
    transcript = await party.log(bo)
    assert all(event == transcript[event["seq"] - 1] for event in log["events"])
    assert json.loads(await graphql(bo, "{ accountExport }"))["logs"] == export["logs"]
    await admin("ban", user := await id_of(bo))
    assert (await admin("export-user", user))["logs"] == export["logs"]
    await sql.execute("DELETE FROM notice_targets")


async def test_a_removed_player_gets_their_part_and_nothing_later(http):
    party = await gather(http, players=2)
    await say(party, bo := party.players[1], "Before")
    await party.host.command(party.id, "remove_seat", {"seat": "s2"})
    await say(party, party.host, "After")
    (log,) = (await bo.get("/v1/me/export"))["logs"]
    assert ("Before" in str(log), "After" in str(log), log["table_name"]) == (True, False, None)


async def test_a_key_has_no_export(http):
    key = await (await gather(http, players=1)).key("read")
    assert (await refusal(key.get("/v1/me/export")))[0] == 403
