"""The statements that play waits on, run on asyncpg directly: prepared once, with no pool to go through."""

import asyncio
import re
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from time import monotonic
from typing import Any, NamedTuple

import asyncpg
from pydantic_core import from_json, to_json
from sqlalchemy import text

from taleloom.store.connections import STATEMENT_SECONDS, Connection, is_pooled, was_never_sent

_PARAMETER = re.compile(r"(?<![:\w]):(\w+)")


# Citus refuses, and undoes, a function that began just before the database was distributed.
_WAS_DISTRIBUTED = asyncpg.FeatureNotSupportedError


class Prepared:
    """SQL with `:named` values. In a transaction it runs as any other statement does."""

    def __init__(self, sql: str) -> None:
        self.clause = text(sql)
        self.names = tuple(dict.fromkeys(_PARAMETER.findall(sql)))
        self.query = _PARAMETER.sub(lambda found: f"${self.names.index(found[1]) + 1}", sql)

    def for_each(self, rows: Sequence[Mapping[str, Any]]) -> "ForEach":
        return ForEach(self, rows)


class ForEach(NamedTuple):
    """A statement for each of `rows`, all in one round trip and one transaction."""

    statement: Prepared
    rows: Sequence[Mapping[str, Any]]

    async def run(self, connection: Connection, shared: Mapping[str, Any]) -> list[Any]:
        query, names = self.statement.query, self.statement.names
        arguments = [[row[name] if name in row else shared[name] for name in names] for row in self.rows]
        return await connection.fetchmany(query, arguments, record_class=_Row)


class _Row(asyncpg.Record):
    """Read as SQLAlchemy's rows are."""

    __getattr__ = asyncpg.Record.__getitem__

    @property
    def _mapping(self) -> "_Row":
        return self


class HeldConnections:
    """At most `size`, opened as they are needed. `refusal_for` says what to raise in place of an error."""

    def __init__(
        self,
        size: int,
        connect: Callable[[], Awaitable[Connection]],
        refusal_for: Callable[[Exception], Exception | None],
    ) -> None:
        self._connect = connect
        self._refusal_for = refusal_for
        self._idle: list[Connection | None] = [None] * size
        self._queue: deque[asyncio.Future[Connection | None]] = deque()
        self._busy_since: dict[Connection, float] = {}
        self._watching = False

    async def run(self, statement: Prepared, /, **values: Any) -> list[Any]:
        """Alone, and committed by the time it returns."""
        arguments = [values[name] for name in statement.names]
        connection = self._idle.pop() if self._idle else await self._wait()
        try:
            while True:
                if is_new := connection is None or connection.is_closed():
                    connection = await self._connect()
                assert connection is not None
                self._busy_since[connection] = monotonic()
                if not self._watching:
                    self._cut_overdue()
                try:
                    if is_new:
                        await _set_up(connection)
                    return await connection.fetch(statement.query, *arguments, record_class=_Row)
                except BaseException as error:
                    if is_new or not isinstance(error, asyncpg.DataError | asyncio.CancelledError):
                        connection.terminate()
                    if is_new or not (was_never_sent(error) or isinstance(error, _WAS_DISTRIBUTED)):
                        raise
                finally:
                    del self._busy_since[connection]
        except Exception as error:
            if refusal := self._refusal_for(error):
                raise refusal from error
            raise
        finally:
            self._release(connection)

    async def _wait(self) -> "Connection | None":
        turn: asyncio.Future[Connection | None] = asyncio.get_running_loop().create_future()
        self._queue.append(turn)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._release(turn.result())
            raise

    def _release(self, connection: "Connection | None") -> None:
        while self._queue:
            if not (turn := self._queue.popleft()).done():
                turn.set_result(connection)
                return
        self._idle.append(connection)

    def _cut_overdue(self) -> None:
        """One timer for all. PostgreSQL's own limit covers neither a commit nor the network."""
        self._watching = bool(self._busy_since)
        for connection, since in self._busy_since.items():
            if monotonic() - since > STATEMENT_SECONDS:
                connection.terminate()
        if self._watching:
            asyncio.get_running_loop().call_later(STATEMENT_SECONDS / 20, self._cut_overdue)


async def _set_up(connection: Connection) -> None:
    await connection.set_type_codec(
        "jsonb",
        schema="pg_catalog",
        format="binary",  # The first byte is its version.
        encoder=lambda value: b"\x01" + to_json(value),
        decoder=lambda stored: from_json(stored[1:], cache_strings="keys"),
    )
    if not await is_pooled(connection):  # Or the setting would pass to the pooler's other clients.
        await connection.execute(f"SET statement_timeout = '{STATEMENT_SECONDS}s'")
