"""All that is stored besides play, such as ways in, notices and moderation, and the proof that it is kept."""

import asyncio
import hashlib
import json
from datetime import timedelta

from sqlalchemy import select

from taleloom.ids import new_id, now
from taleloom.store import accounts, credentials, erasures, schema
from tests.api.vocabulary import gather
from tests.integrations.devices import Phone, Relay
from tests.integrations.vocabulary import host_without_seat, seat_guest
from tests.moderation.vocabulary import id_of
from tests.ops.campaigns import cut_to
from tests.ops.processes import eventually, taleloom
from tests.raw_client.rest import Client

REGRETTED = "Words to take back"
NOT_EXPORTED = ("/v1/push-key", "/v1/me/push-subscriptions", "/v1/me/webhooks")


async def _admin(url, *words):
    finished = await asyncio.to_thread(taleloom, "admin", *words, "--json", database_url=url)
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


async def stock(http, database, failing):
    """`failing` is a receiver that takes no notice. Returns what `noted` and `assert_kept` need."""
    party = await host_without_seat(http)
    host, key = party.host, await party.key("read", "play")
    ada, bo, troll = [await party.admit(name) for name in ("Ada", "Bo", "Troll")]

    await Phone(failing).of(ada)
    await Relay(failing).of(ada)
    await ada.get("/v1/push-key")
    code = (await ada.post("/v1/me/recovery-code"))["code"]
    identity = {"id": new_id("idn"), "issuer": "https://id.example.org", "subject": "ada"}
    await credentials.add(database, schema.identities, user_id=await id_of(ada), **identity)
    await accounts.spend_id_token(database, hashlib.sha256(b"spent").digest(), now() + timedelta(days=1))
    await ada.request("PUT", f"{party.path}/read", json={"seq": 3})

    await key.command(party.id, "seat_guest", {"name": "Zoe", "external_id": "chat:1"})
    seats = [await seat_guest(party, key, name) for name in ("Yan", "Xi")]
    claims = [await key.post(f"{party.path}/guests/{seat}/claim-code") for seat in seats]
    await (await Client.sign_up(http, "Yan")).post("/v1/join", {"code": claims[0]["code"]})
    await host.post(f"{party.path}/invites", {"role": "spectator", "max_uses": 2})

    insult = (await troll.command(party.id, "say", {"text": "An insult"}))["seq"]
    await host.post(f"{party.path}/events/{insult}/redact")
    await bo.post(f"{party.path}/reports", {"seq": insult, "reason": "Rude"})
    await _admin(database.url, "ban", await id_of(troll), "--reason", "Rude")

    await bo.command(party.id, "set_away", {"text": "At lunch"})
    await bo.command(party.id, "raise_safety_card", {"card": "slow"})
    await host.command(party.id, "change_settings", {"name": "Renamed", "patience": 300})
    await host.command(party.id, "pause_table")
    await host.command(party.id, "seat_bot")

    # Ada is its deputy and then its host, so it waits on her.
    other = await host_without_seat(http)
    await other.host.invite(other.id, ada)
    await other.admit("Cy")
    await other.host.command(other.id, "leave")
    await eventually(lambda: database(select(schema.notices).where(schema.notices.c.failures > 0)))

    closed = await gather(http, players=1, game="tavern")
    regret = (await closed.host.command(closed.id, "say", {"text": REGRETTED}))["seq"]
    await closed.host.command(closed.id, "close_table")

    own = ("/v1/me", "/v1/tables", "/v1/me/identities", "/v1/me/recovery-code", *NOT_EXPORTED)
    reads = [(ada.token, path) for path in own] + [(troll.token, "/v1/me")]
    reads += [(host.token, party.path + part) for part in ("/invites", "/keys", "/transcript")]
    reads += [(reader.token, party.path) for reader in (host, key, ada)] + [(ada.token, other.path)]
    redaction = {"token": closed.host.token, "table_id": closed.id, "seq": regret}
    return {"reads": reads, "recovery_code": code, "redaction": redaction}


async def leave_unfinished(database, redaction):
    """Call it once no server runs."""
    await erasures.ask(database, redaction["table_id"], f"event_{redaction['seq']}", seq=redaction["seq"])


async def _read(http, token, path):
    """Without a refusal's sentence, or what changes with the clock."""
    answer = (await Client(http, token).request("GET", path)).json()
    return {name: value for name, value in answer.items() if name not in ("actions", "detail")}


async def noted(http, url, stocked):
    return stocked | {
        "answers": [await _read(http, *read) for read in stocked["reads"]],
        "admin": {word: await _admin(url, word) for word in ("acts", "reports")},
    }


async def assert_kept(http, url, kept, exported=False):
    for (token, path), answer in zip(kept["reads"], kept["answers"], strict=True):
        if not (exported and path in NOT_EXPORTED):
            assert cut_to(await _read(http, token, path), answer) == answer, path
    for word, rows in () if exported else kept["admin"].items():
        assert cut_to(await _admin(url, word), rows) == rows
    assert (await http.post("/v1/recover", json={"code": kept["recovery_code"]})).status_code == 201

    async def redacted(token, table_id, seq):
        events = (await Client(http, token).get(f"/v1/tables/{table_id}/transcript"))["events"]
        return events[-1]["type"] == "text_erased" and REGRETTED not in str(events[seq - 1])

    await eventually(lambda: redacted(**kept["redaction"]))
