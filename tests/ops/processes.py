"""Servers and databases that a test may kill, freeze and start again, and whose output it may read."""

import asyncio
import inspect
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import AsyncExitStack, contextmanager, suppress

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from taleloom.cli.local_server import LOOPBACK

PATIENCE = 240  # Only a failure waits this long.


async def eventually(probe, seconds=PATIENCE):
    """The first true answer of `probe`."""
    deadline = time.monotonic() + seconds
    while True:
        answer = probe()
        if answer := await answer if inspect.isawaitable(answer) else answer:
            return answer
        assert time.monotonic() < deadline, f"still false after {seconds} s: {probe}"
        await asyncio.sleep(0.05)


def environment(**settings):
    """Without the developer's own settings. A name in capitals is passed as it is."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith("TALELOOM_") or k.endswith("_BIN")}
    return kept | {k if k.isupper() else f"TALELOOM_{k.upper()}": str(v) for k, v in settings.items()}


def taleloom(*arguments, stdin=b"", **settings):
    command = [sys.executable, "-m", "taleloom", *map(str, arguments)]
    return subprocess.run(command, env=environment(**settings), input=stdin, capture_output=True, check=False)


def complaint(finished):
    """The one line of a command that failed."""
    assert finished.returncode == 1, finished
    (line,) = finished.stderr.decode().splitlines()
    return line


def family(pid):
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def tell(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def frozen(pid):
    """Stops the process and its children: their sockets stay open, and say nothing."""
    os.kill(pid, signal.SIGSTOP)
    processes = family(pid)
    try:
        tell(processes, signal.SIGSTOP)
        yield
    finally:
        tell(processes, signal.SIGCONT)


class Server:
    """`taleloom serve` on a free port. `port` is None while it is down, since another program may take it."""

    def __init__(self, log_file, **settings):
        self.log_file = log_file
        self.settings = {"port": 0, "rate_limits": "off"} | settings
        self.process = self.port = None
        self.cwd = None  # Python finds a `taleloom` there before the installed one.

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_):
        await self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def http(self):
        return httpx.AsyncClient(base_url=self.url, timeout=PATIENCE, **LOOPBACK)

    def _spawn(self):
        with self.log_file.open("ab") as log:
            command = [sys.executable, "-m", "taleloom", "serve"]
            return subprocess.Popen(
                command, cwd=self.cwd, env=environment(**self.settings), stdout=subprocess.PIPE, stderr=log
            )

    async def start(self):
        self.process = self._spawn()
        first_line = await asyncio.to_thread(self.process.stdout.readline)
        assert first_line, self.log_file.read_text()
        port = int(first_line.rpartition(b":")[2])
        async with httpx.AsyncClient(timeout=PATIENCE, **LOOPBACK) as http:

            async def ready():
                return (await http.get(f"http://127.0.0.1:{port}/readyz")).is_success

            await eventually(ready)
        self.port = port

    async def stop(self, number=signal.SIGTERM):
        """Returns the exit status."""
        self.port = None
        if self.process is None:
            return None
        self.process.send_signal(number)
        try:
            await eventually(lambda: self.process.poll() is not None)
        finally:
            self.process.kill()
            self.process.stdout.close()
        return self.process.returncode

    def log(self):
        return [json.loads(line) for line in self.log_file.read_text().split("\n")[:-1]]

    async def metrics(self):
        async with self.http() as http:
            return samples_in((await http.get("/metrics")).text)


def samples_in(text):
    """By name, or by name and label values."""
    samples = [sample for found in text_string_to_metric_families(text) for sample in found.samples]
    return {(s.name, *s.labels.values()) if s.labels else s.name: s.value for s in samples}


async def together(stack: AsyncExitStack, servers):
    """Start them all at once."""
    for server in servers:
        stack.push_async_exit(server)
    await asyncio.gather(*(server.start() for server in servers))
    return servers


async def ready(*servers):
    for server in servers:
        async with server.http() as http:
            if not (await http.get("/readyz")).is_success:
                return False
    return True


async def assert_down(party):
    """The database stays down until this returns, so no answer can have waited for it."""
    host = party.host
    for answer in await asyncio.gather(
        host.request("POST", f"{party.path}/commands/say", json={"text": "Anyone there?"}),
        host.request("GET", party.path),
        host.request("GET", f"{party.path}/stream"),
        host.http.post("/v1/users", json={"name": "Late"}),
        host.http.get("/readyz"),
    ):
        assert (answer.status_code, answer.json()["code"]) == (503, "database_unavailable")
        assert answer.headers["Retry-After"] == "1"
    assert (await host.http.get("/healthz")).is_success
