"""What /metrics reports. With several workers each writes to files of its own, and any one adds them up."""

import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import psutil
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

P = ParamSpec("P")
T = TypeVar("T")

CONTENT_TYPE = CONTENT_TYPE_PLAIN_0_0_4
BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
DELIVERY_BUCKETS = (0.1, 0.25, 0.5, 1, 2.5, 10, 30, 60, 300, 3600)

_OWN = CollectorRegistry()
_OURS: dict[str, Any] = {"namespace": "taleloom", "registry": _OWN}
_SUMMED: dict[str, Any] = {**_OURS, "multiprocess_mode": "livesum"}
_WORST: dict[str, Any] = {**_OURS, "multiprocess_mode": "livemin"}
_HIGHEST: dict[str, Any] = {**_OURS, "multiprocess_mode": "livemax"}

_REQUESTS = Counter("http_requests", "HTTP requests answered.", ("method", "route", "status"), **_OURS)
_REQUEST_SECONDS = Histogram(
    "http_request_seconds", "Time until an answer's headers.", ("route",), buckets=BUCKETS, **_OURS
)
_COMMANDS = Counter(
    "commands", "Commands, on any transport: ok, or the refusal's code.", ("outcome",), **_OURS
)
_COMMAND_SECONDS = Histogram("command_seconds", "Time to commit a command.", buckets=BUCKETS, **_OURS)
_CPU_SECONDS = Counter("cpu_seconds", "CPU time that the workers have used.", **_OURS)
_MEMORY = Gauge("resident_memory_bytes", "Memory that the workers hold.", **_SUMMED)
_WORKERS = Gauge("workers", "Workers that are running.", **_SUMMED)
_STARTED = Gauge("start_time_seconds", "When the newest worker started.", **_HIGHEST)
_READ_AT = Gauge("oldest_reading_time_seconds", "When the most silent worker last reported.", **_WORST)
INTERNAL_ERRORS = Counter("internal_errors", "Unexpected errors, each masked and logged.", **_OURS)
UNREADABLE = Counter("unreadable_tables", "Tables whose log was found to be damaged.", **_OURS)
SET_ASIDE = Gauge("tables_set_aside", "Tables lately found damaged, or whose timer failed.", **_HIGHEST)
LOST_HISTORIES = Counter("lost_histories", "Cached tables whose log was found to have gone back.", **_OURS)
SLOW_READERS = Counter("slow_readers", "Clients dropped because they stopped reading.", **_OURS)
QUEUE_DEPTH = Gauge("queue_depth", "What is waiting in each queue.", ("queue",), **_SUMMED)
POOL_WAIT = Histogram("pool_wait_seconds", "Time to get a database connection.", buckets=BUCKETS, **_OURS)
POOL_TIMEOUTS = Counter("pool_timeouts", "Statements that got no connection in time.", **_OURS)
LOOP_LAG = Histogram("event_loop_lag_seconds", "How late a worker's loop woke.", buckets=BUCKETS, **_OURS)
TIMER_LAG = Gauge("timer_lag_seconds", "How long the most overdue timer or bot has waited.", **_HIGHEST)
WEBHOOK_LAG = Gauge("webhook_lag_seconds", "How long the most overdue webhook has waited.", **_HIGHEST)
WEBHOOK_DELIVERY = Histogram(
    "webhook_delivery_seconds",
    "Time from an event until its receiver took it.",
    buckets=DELIVERY_BUCKETS,
    **_OURS,
)
WEBHOOK_POSTS = Counter("webhook_posts", "Posts to webhooks: ok or failed.", ("outcome",), **_OURS)
NOTICE_LAG = Gauge("notice_lag_seconds", "How long the most overdue notice has waited.", **_HIGHEST)
NOTICE_POSTS = Counter("notice_posts", "Tries at sending a notice: ok or failed.", ("outcome",), **_OURS)
PENDING_COMMANDS = Gauge("pending_commands", "Commands that are waiting or under way.", **_SUMMED)
SPARE_CONNECTIONS = Gauge("spare_connections", "How many more clients the fullest worker can take.", **_WORST)
WEBSOCKETS = Gauge("websockets", "Open WebSockets.", **_SUMMED)
SUBSCRIPTIONS = Gauge("subscriptions", "Open streams and subscriptions.", **_SUMMED)
CACHED_TABLES = Gauge("cached_tables", "Tables held in memory.", **_SUMMED)
DATABASE_UP = Gauge("database_up", "1 if every worker can write to the database.", **_WORST)
DISK_FULL = Gauge("database_disk_full", "1 if any worker has found the database's disk full.", **_HIGHEST)
LISTENING = Gauge("database_listening", "1 if every worker has its LISTEN connection.", **_WORST)

# Finding a series by its labels costs more than counting in it.
_requests = cache(_REQUESTS.labels)
_request_seconds = cache(_REQUEST_SECONDS.labels)
_commands = cache(_COMMANDS.labels)
_cpu_counted = 0.0
_started = time.time()


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    _requests(method, route, status).inc()
    _request_seconds(route).observe(seconds)


def count_command(outcome: str, seconds: float | None = None) -> None:
    _commands(outcome).inc()
    if seconds is not None:
        _COMMAND_SECONDS.observe(seconds)


def read_process() -> None:
    global _cpu_counted
    used = time.process_time()
    _CPU_SECONDS.inc(used - _cpu_counted)
    _cpu_counted = used
    _MEMORY.set(psutil.Process().memory_info().rss)
    _WORKERS.set(1)
    _STARTED.set(_started)
    _READ_AT.set_to_current_time()


def exposition() -> bytes:
    folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    if not folder:
        return generate_latest(_OWN)
    # A dead worker's counts stand, but its gauges must go.
    for file in Path(folder).glob("gauge_live*.db"):
        if not psutil.pid_exists(int(file.stem.rpartition("_")[2])):
            with suppress(FileNotFoundError):
                file.unlink()
    return generate_latest(multiprocess.MultiProcessCollector(None, folder))  # type: ignore[no-untyped-call]
