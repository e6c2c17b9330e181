"""Opening a connection to PostgreSQL, directly or through a pooler."""

import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

import asyncpg
from asyncpg.exceptions import TargetServerAttributeNotMatched

from taleloom.store.urls import BadUrl, hosts_in

CONNECT_SECONDS = 3
PATIENT_CONNECT_SECONDS = 30
STATEMENT_SECONDS = 10

# All that PostgreSQL 15 says, and as an internal error, when a full disk keeps a new session from starting.
_NO_ROOM_TO_CONNECT = "could not write init file"

Connection: TypeAlias = "asyncpg.Connection[Any]"


# By URL, the host that last worked. It is tried first, so that a silent one delays only one connection.
_last_good: dict[str, str] = {}


class ReadOnly(ConnectionError):
    def __init__(self) -> None:
        super().__init__("it is a standby, or read-only")


async def require_writable(connection: Connection) -> None:
    if await connection.fetchval("SHOW transaction_read_only", timeout=CONNECT_SECONDS) == "on":
        raise ReadOnly


async def is_pooled(connection: Connection) -> bool:
    """A pooler greets its clients with a process id of its own invention."""
    asking = await connection.prepare("SELECT pg_backend_pid()", name="", timeout=STATEMENT_SECONDS)
    backend = await asking.fetchval(timeout=STATEMENT_SECONDS)
    return bool(backend != connection.get_server_pid())


async def connect(url: str, patient: bool = False, name: str = "taleloom", timed: bool = True) -> Connection:
    """To the first host that takes writes. `name` shows in pg_stat_activity.

    Unless it is `timed`, the caller must see to statements that take too long.

    An operator's `patient` work has no limit on time, and may read a standby if the URL asks for that one.
    """
    try:
        hosts = hosts_in(url)
        dial = partial(
            asyncpg.connect,
            timeout=hosts.connect_seconds or (PATIENT_CONNECT_SECONDS if patient else CONNECT_SECONDS),
            command_timeout=STATEMENT_SECONDS if timed and not patient else None,
            server_settings={"application_name": name},
        )
        writable = not patient or (len(hosts.urls) > 1 and not hosts.picks_a_role)
        *others, last = sorted(hosts.urls, key=lambda host: host != _last_good.get(url))
        for host in others:
            with suppress(OSError, asyncpg.OperatorInterventionError, TargetServerAttributeNotMatched):
                connection, _last_good[url] = await _open(partial(dial, host), writable), host
                return connection
        connection, _last_good[url] = await _open(partial(dial, last), writable), last
        return connection
    except (OSError, BadUrl):
        raise  # A bad certificate is a ValueError too.
    except (ValueError, OverflowError, IndexError):
        raise BadUrl from None


def host_reached(url: str) -> str:
    """The URL of the one host that `connect` last chose."""
    return _last_good[url]


async def _open(dial: Callable[..., Awaitable[Connection]], writable: bool) -> Connection:
    connection = await dial()
    try:
        if await is_pooled(connection):
            connection.terminate()
            # Each transaction may get another backend, so no statement can be prepared under a name.
            connection = await dial(statement_cache_size=0)
        if writable:
            await require_writable(connection)
    except BaseException:
        connection.terminate()
        raise
    return connection


def was_never_sent(cause: BaseException | None) -> bool:
    """A backend says why it is ending before its socket closes. In between, asyncpg calls the connection
    open, and then declines to write to it. Any other failure may have come after a commit."""
    return isinstance(cause, asyncpg.InternalClientError) and str(cause).startswith("cannot switch to state")


def root_of(error: BaseException) -> BaseException:
    while not isinstance(error, asyncpg.PostgresError | OSError) and error.__cause__:
        error = error.__cause__
    return error


def is_disk_full(error: BaseException) -> bool:
    error = root_of(error)
    return isinstance(error, asyncpg.DiskFullError) or str(error) == _NO_ROOM_TO_CONNECT


def cause_of(error: BaseException) -> str:
    """Why the database cannot be used, in one line that holds no password and none of any row."""
    error = root_of(error)
    if isinstance(error, TargetServerAttributeNotMatched):
        return "no host has the role that target_session_attrs asks for"
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if isinstance(error, ConnectionError | FileNotFoundError | PermissionError) and error.errno:
        return os.strerror(error.errno).lower()
    if str(error) == _NO_ROOM_TO_CONNECT:
        return f"{error}, so its disk is probably full"
    if isinstance(error, asyncpg.DataError):
        return f"{type(error).__name__} ({error.sqlstate})"
    if isinstance(error, OSError | BadUrl | asyncpg.PostgresError):
        return str(getattr(error, "strerror", None) or error).partition("\n")[0]
    return type(error).__name__
