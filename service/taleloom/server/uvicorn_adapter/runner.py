"""Running one server process, or a supervisor of several."""

import logging
import os
import socket
from contextlib import suppress
from tempfile import TemporaryDirectory

import uvicorn
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from taleloom import logs
from taleloom.server.uvicorn_adapter.http_protocol import LimitedHttp
from taleloom.server.uvicorn_adapter.websocket_protocol import GatheringWebSocket
from taleloom.settings import Settings

WORKER_SILENCE_SECONDS = 60  # A worker cannot answer while it is importing, which a busy machine makes slow.

# libuv accepts one connection from each descriptor in each turn of the loop, and a busy loop makes about 20
# turns a second. With only one, new clients would wait in the kernel's queue, unseen and unrefused.
DESCRIPTORS = 32


class _Config(uvicorn.Config):
    def configure_logging(self) -> None:
        """Uvicorn calls this in each worker."""
        logs.configure(str(self.log_level))
        logging.getLogger("uvicorn.access").propagate = False  # Or it prepares a line for each request.


class _Supervisor(Multiprocess):
    def terminate_all(self) -> None:
        # Or the kernel would go on taking connections that no worker will answer.
        for listener in self.sockets:
            listener.close()
        super().terminate_all()


def run(settings: Settings, listener: socket.socket) -> bool:
    """Until stopped. False if a worker failed to start."""
    config = _Config(
        "taleloom.server.app:create_app",
        factory=True,
        lifespan="on",
        workers=settings.workers,
        log_level=settings.log_level,
        access_log=False,
        server_header=False,
        timeout_lame_duck=settings.drain_delay_seconds,
        timeout_graceful_shutdown=settings.drain_seconds,
        timeout_worker_healthcheck=WORKER_SILENCE_SECONDS,
        timeout_keep_alive=settings.keep_alive_seconds,
        http=LimitedHttp,
        ws=GatheringWebSocket,
        ws_max_size=settings.max_body_bytes,
        ws_per_message_deflate=False,  # It doubles the memory of an idle subscription.
    )
    listeners = [listener, *(listener.dup() for _ in range(DESCRIPTORS - 1))]
    with suppress(KeyboardInterrupt):
        if settings.workers == 1:
            uvicorn.Server(config).run(listeners)
            return True
        with TemporaryDirectory(prefix="taleloom-metrics-") as folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            supervisor = _Supervisor(config, sockets=listeners)
            supervisor.run()
        return all(worker.exitcode != STARTUP_FAILURE for worker in supervisor.processes)
    return True
