"""Webhooks on servers that stop, die, or are set up in their own way."""

import shutil
import signal
import ssl
import subprocess
from contextlib import AsyncExitStack

import pytest

from taleloom.store.connections import connect
from tests.api.vocabulary import gather, refusal
from tests.integrations.receiver import Receivers, answer, held
from tests.integrations.vocabulary import hook, say, status_of
from tests.ops.processes import Server, together
from tests.ops.programs import pooled_postgres
from tests.store.vocabulary import earlier

pytestmark = pytest.mark.anyio


@pytest.fixture
async def receivers():
    async with Receivers() as started:
        yield started


@pytest.fixture
async def server(tmp_path, empty_database_url, receivers):
    """Not yet started."""
    made = Server(tmp_path / "log", database_url=empty_database_url, webhook_networks="127.0.0.0/31")
    yield made
    await made.stop()


@pytest.fixture
async def sql(empty_database_url):
    connection = await connect(empty_database_url)
    yield connection
    await connection.close()


async def restart(server, party, number=signal.SIGTERM, **settings):
    await server.stop(number)
    server.settings |= settings
    await server.start()
    party.host.http.base_url = server.url


async def test_cursors_and_back_off_outlive_their_servers(server, sql, receivers):
    server.settings["webhook_timeout_seconds"] = 60
    await server.start()
    async with server.http() as http:
        party = await gather(http, players=1)
        busy = await receivers.start(answer(429, {"Retry-After": 3600}))
        slow = await receivers.start(answer(200), held(), answer(200), held())
        waiting, cut_off = await hook(party, busy.url), await hook(party, slow.url)
        one, two, three = await say(party, *"abc")
        before = await status_of(party, waiting, status="retrying")
        await slow.has(2)

        await server.stop()
        assert await sql.fetchval("SELECT count(lease) FROM webhooks") == 0  # It handed its lease back.
        await restart(server, party)
        await slow.has(4)

        await restart(server, party, signal.SIGKILL)
        assert await status_of(party, waiting) == before
        assert (busy.seqs, slow.seqs) == ([one], [one, two, two, three])
        await sql.execute(f"UPDATE webhooks SET due_at = {earlier('due_at', '61 minutes')}")
        for made in waiting, cut_off:
            await status_of(party, made, delivered_seq=three)
        assert (busy.seqs, slow.seqs) == ([one, one, two, three], [one, two, two, three, three])


async def test_loopback_is_reached_only_while_the_operator_allows_it(server, receivers):
    await server.start()
    async with server.http() as http:
        party, receiver = await gather(http, players=1), await receivers.start()
        made = await hook(party, receiver.url)
        await restart(server, party, webhook_networks="")
        assert await refusal(hook(party, receiver.url)) == (422, "private_address")
        await say(party, "Knock, knock.")
        status = await status_of(party, made, status="retrying")
    assert "not public" in status["last_error"]
    assert receiver.connections == []


def certificate(folder, name):
    """Self-signed, for 127.0.0.1."""
    key, public = folder / f"{name}.key", folder / f"{name}.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -days 1 -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *request.split(), "-subj", f"/CN={name}", "-keyout", key, "-out", public]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(public, key)
    return context


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs the openssl program")
async def test_certificates_are_checked_proxies_ignored_and_no_url_or_secret_logged(
    server, receivers, tmp_path
):
    proxy, plain, silent = (
        await receivers.start(),
        await receivers.start(),
        await receivers.start(usual=held()),
    )
    trusted = await receivers.start(tls=certificate(tmp_path, "trusted"))
    unknown = await receivers.start(tls=certificate(tmp_path, "unknown"))
    gone = await receivers.start(usual=answer(410))
    server.settings |= dict.fromkeys(["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"], proxy.origin)
    server.settings |= {
        "NO_PROXY": "",
        "SSL_CERT_FILE": tmp_path / "trusted.pem",
        "webhook_timeout_seconds": 3,
    }
    await server.start()
    async with server.http() as http:
        party = await gather(http, players=1)
        made = {
            receiver: await hook(party, receiver.url) for receiver in (plain, trusted, unknown, silent, gone)
        }
        (seq,) = await say(party, "Hello.")
        for receiver in plain, trusted:
            await status_of(party, made[receiver], delivered_seq=seq)
        await status_of(party, made[unknown], last_error=lambda words: "certificate" in (words or ""))
        await status_of(party, made[silent], last_error="The receiver did not answer within 3 seconds.")
        await status_of(party, made[gone], status="stopped")
    await server.stop()
    assert (proxy.connections, unknown.requests) == ([], [])
    log = server.log_file.read_text()
    assert f"Webhook {made[gone]['id']}" in log
    assert "private-path" not in log
    assert not any(webhook["secret"].removeprefix("whsec_") in log for webhook in made.values())
    assert [line for line in server.log() if line["level"] != "info"] == []


@pytest.mark.deploy
async def test_two_servers_share_webhooks_through_pgbouncer(tmp_path, receivers):
    async with AsyncExitStack() as stack:
        postgres, pooled = stack.enter_context(pooled_postgres())
        settings = {
            "database_url": pooled,
            "direct_database_url": postgres.url,
            "webhook_networks": "127.0.0.1",
        }
        servers = await together(stack, [Server(tmp_path / f"{n}.log", **settings) for n in (1, 2)])
        party = await gather(await stack.enter_async_context(servers[0].http()), players=1)
        listening = [await receivers.start(answer(500)) for _ in range(5)]
        made = [await hook(party, receiver.url) for receiver in listening]
        seqs = await say(party, *"abcdefghij" * 2)
        for one, receiver in zip(made, listening, strict=True):
            await status_of(party, one, delivered_seq=seqs[-1])
            assert receiver.seqs == [seqs[0], *seqs]
        assert not [line for server in servers for line in server.log() if "errors" in line]
