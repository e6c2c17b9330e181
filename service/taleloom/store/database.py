"""Connections to PostgreSQL. A database that cannot be reached is a 503, never a 500."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from time import perf_counter
from typing import Any, Protocol
from weakref import WeakSet

import asyncpg
from pydantic_core import from_json
from sqlalchemy import Executable, NullPool, Row, event, exc, text
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from taleloom import metrics
from taleloom.refusals import Unavailable
from taleloom.store.connections import Connection, connect, root_of, was_never_sent
from taleloom.store.health_check import HealthCheck
from taleloom.store.held import ForEach, HeldConnections, Prepared

# Lost connections, shutdowns and cancellations, a full disk, deadlocks, a standby, a stalled transaction.
_PASSING = ("08", "53", "57", "40", "25006", "25P03")
_BROKEN = (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_FULL = "has no room left on its disk"

# A frozen server must not keep a table locked.
LET_GO_IF_FROZEN = text("SET LOCAL idle_in_transaction_session_timeout = '3s'")

POOL_WAIT_SECONDS = 10
RESERVED = 2  # Of the held connections: one each for the token lookups and the appends, a batch at a time.

_READY = Prepared("SELECT 1")

Rows = Sequence[Row[Any]]
Statement = Executable | Prepared | ForEach


class Sql(Protocol):
    async def __call__(self, statement: Statement, /, **values: Any) -> Rows: ...


class PreparedSql(Protocol):
    async def __call__(self, statement: Prepared, /, **values: Any) -> Sequence[Any]: ...


def _busy() -> Unavailable:
    metrics.POOL_TIMEOUTS.inc()
    return Unavailable("too_busy", "Every database connection is in use. Try again.", retry_after=1)


def _unavailable(state: str = "is not answering") -> Unavailable:
    message = f"The database {state}. Try again shortly, with the same Idempotency-Key."
    return Unavailable("database_unavailable", message, retry_after=1)


def _is_outage(error: BaseException | None) -> bool:
    while error is not None:
        if isinstance(error, asyncpg.PostgresError):
            return error.sqlstate.startswith(_PASSING)
        if isinstance(error, _BROKEN) or getattr(error, "connection_invalidated", False):
            return True
        error = error.__cause__
    return False


async def execute(connection: AsyncConnection, statement: Statement, /, **values: Any) -> Rows:
    if isinstance(statement, ForEach):
        driver: Any = (await connection.get_raw_connection()).driver_connection
        try:
            return await statement.run(driver, values)
        except BaseException as error:
            if not isinstance(error, asyncpg.PostgresError):
                await connection.invalidate()  # As SQLAlchemy would, had it seen this.
            raise
    result = await connection.execute(
        statement.clause if isinstance(statement, Prepared) else statement, values
    )
    return result.all() if result.returns_rows else ()


def _skip_if_closed(adapted: Any, *_: object) -> None:
    if adapted.driver_connection.is_closed():
        raise exc.DisconnectionError  # The pool opens another, and the caller never knows.


@asynccontextmanager
async def long_transaction(url: str, isolation: str = "READ COMMITTED") -> AsyncIterator[AsyncConnection]:
    """For an operator's work: a connection of its own, with no limit on time."""
    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=partial(connect, url, patient=True),
        poolclass=NullPool,
        isolation_level=isolation,
        hide_parameters=True,
    )
    try:
        async with engine.begin() as connection:
            yield connection
    finally:
        await engine.dispose()


class Database:
    """Call it with a statement to run that alone, committed by the time it returns."""

    def __init__(self, url: str, connections: int = 10) -> None:
        self.url = url
        self.waiting = 0  # For a connection.
        self.health_check = HealthCheck(url, self._cut_connections)
        self._connections: WeakSet[Connection] = WeakSet()
        held = max(RESERVED, connections * 2 // 5)
        pooled = max(1, connections - held)
        self._held = HeldConnections(held, partial(self._connect, timed=False), self._refusal_for)
        self.reserved = self._held.run  # For commands, which nothing else can keep waiting for long.
        self._spare_held = asyncio.Semaphore(held - RESERVED)
        self._unreserved = asyncio.Semaphore(pooled)
        self._share = max(1, connections // 4)
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            isolation_level="AUTOCOMMIT",
            pool_size=pooled,
            max_overflow=0,
            pool_timeout=POOL_WAIT_SECONDS,
            json_deserializer=partial(from_json, cache_strings="keys"),  # Kept values would pin the heap.
            hide_parameters=True,  # They hold seeds and hands, and errors are logged.
        )
        event.listen(self.engine.sync_engine, "checkout", _skip_if_closed)

    async def __call__(self, statement: Statement, /, **values: Any) -> Rows:
        if isinstance(statement, Prepared) and not self._spare_held.locked():
            async with self._spare_held:
                return await self._held.run(statement, **values)
        return await self._pooled(statement, values)

    async def _pooled(self, statement: Statement, values: dict[str, Any]) -> Rows:
        async with self._unreserved_place() as waited, self._after(statement, values, waited) as (_, rows):
            return rows

    def share(self) -> Sql:
        """For one kind of bulk work: a quarter of the pool, for which it waits as long as it takes."""
        places = asyncio.Semaphore(self._share)

        async def run(statement: Statement, /, **values: Any) -> Rows:
            async with places:
                return await self._pooled(statement, values)

        return run

    async def require_ready(self) -> None:
        if self.health_check.full:
            raise _unavailable(_FULL)
        await self.reserved(_READY)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Sql]:
        async with (
            self._unreserved_place() as waited,
            self._after(LET_GO_IF_FROZEN, {}, waited, isolation="READ COMMITTED") as (connection, _),
        ):
            yield partial(execute, connection)
            await connection.commit()

    @asynccontextmanager
    async def _unreserved_place(self) -> AsyncIterator[float]:
        """Yields how long it waited."""
        began = perf_counter()
        self.waiting += 1
        try:
            async with asyncio.timeout(POOL_WAIT_SECONDS):
                await self._unreserved.acquire()
        except TimeoutError:
            raise _busy() from None
        finally:
            self.waiting -= 1
        try:
            yield perf_counter() - began
        finally:
            self._unreserved.release()

    @contextmanager
    def _refusing_outages(self) -> Iterator[None]:
        try:
            yield
        except exc.TimeoutError:
            raise _busy() from None
        except Exception as error:
            if refusal := self._refusal_for(error):
                raise refusal from error
            raise

    def _refusal_for(self, error: Exception) -> Unavailable | None:
        return self._noting(error) if not isinstance(error, Unavailable) and _is_outage(error) else None

    def _noting(self, error: Exception) -> Unavailable:
        self.health_check.note_failure(error)
        return _unavailable(_FULL) if self.health_check.full else _unavailable()

    @asynccontextmanager
    async def _after(
        self, statement: Statement, values: dict[str, Any], waited: float, isolation: str | None = None
    ) -> AsyncIterator[tuple[AsyncConnection, Rows]]:
        """A pooled connection that has run this statement, and the rows that it gave."""
        with self._refusing_outages():
            for last_try in (False, True):
                began = perf_counter()
                async with self.engine.connect() as connection:
                    metrics.POOL_WAIT.observe(waited + perf_counter() - began)
                    if isolation:
                        await connection.execution_options(isolation_level=isolation)
                    try:
                        rows = await execute(connection, statement, **values)
                    except (exc.DBAPIError, asyncpg.InternalClientError) as error:
                        if last_try or not was_never_sent(root_of(error)):
                            raise
                        continue  # The pool has retired every connection as old as that one.
                    yield connection, rows
                    return

    async def close(self) -> None:
        self.health_check.up = False  # So a statement that this cuts short is not logged as a fault.
        self._cut_connections()  # A polite goodbye would wait on a frozen database.
        await self.engine.dispose()

    async def _connect(self, timed: bool = True) -> Connection:
        if self.health_check.silent:
            raise _unavailable()
        try:
            connection = await connect(self.url, timed=timed)
        except asyncpg.PostgresError as error:  # Such as a changed password, or a database in maintenance.
            raise self._noting(error) from error
        self._connections.add(connection)
        return connection

    def _cut_connections(self) -> None:
        """Whoever is waiting on one is refused at once."""
        for connection in list(self._connections):
            connection.terminate()
