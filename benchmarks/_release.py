"""Release 0.1.0 as a peer. It is built from this repository's history into `.venv/`, the first time."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

import httpx
import psutil

from benchmarks._servers import UNREACHED, Server
from taleloom.cli.local_server import LOOPBACK, START_SECONDS
from taleloom.store.embedded import EmbeddedPostgres

ROOT = Path(__file__).parents[1]
RELEASE = "d51aabd"


def built_release() -> Path:
    """A folder with the release's `taleloom` and `benchmarks`. Python finds them there when run from it."""
    built = ROOT / ".venv" / f"release-{RELEASE}"
    if not (built / "benchmarks").exists():
        with TemporaryDirectory() as source:
            archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
            subprocess.run(["tar", "-x"], cwd=source, input=archive.stdout, check=True)
            install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", str(built)]
            subprocess.run([*install, source], check=True)
            copytree(Path(source) / "benchmarks", built / "benchmarks")
    return built


@contextmanager
def release() -> Iterator[tuple[Server, str]]:
    """One server process, and the URL of its own PostgreSQL."""
    built = built_release()
    with TemporaryDirectory() as folder, EmbeddedPostgres(Path(folder)) as postgres:
        settings = UNREACHED | {"database_url": postgres.url, "port": 0, "log_level": "warning"}
        environment = {f"TALELOOM_{name.upper()}": str(value) for name, value in settings.items()}
        command = [sys.executable, "-m", "taleloom", "serve"]
        with subprocess.Popen(
            command, cwd=built, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout is not None
                url = server.stdout.readline().rpartition(" ")[2].strip()
                httpx.get(f"{url}/readyz", timeout=START_SECONDS, **LOOPBACK)
                yield Server(url, psutil.Process(server.pid), psutil.Process(postgres.pid)), postgres.url
            finally:
                server.terminate()
