"""Batching the tables that Citus keeps on one node. Citus does the routing, so a wrong guess is safe."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic

from taleloom.store.batcher import A, Batcher, Q
from taleloom.store.database import PreparedSql
from taleloom.store.held import Prepared

REFRESH_SECONDS = 10

_NODES_OF = Prepared("SELECT nodes_of(:ids)")


class Nodes:
    def __init__(self, sql: PreparedSql) -> None:
        self._sql = sql
        self._known: dict[str, int] = {}
        self._ask = Batcher(self._look_up)
        self.distributed = False

    async def refresh(self) -> None:
        """Shards move, and a database may be distributed while we run."""
        self._known.clear()
        self.distributed = (await self._sql(_NODES_OF, ids=[]))[0][0] is not None

    async def of(self, table_id: str) -> int:
        if (node := self._known.get(table_id)) is None:
            node = self._known[table_id] = await self._ask(table_id)
        return node

    async def _look_up(self, table_ids: list[str]) -> list[int]:
        return (await self._sql(_NODES_OF, ids=table_ids))[0][0] or [0] * len(table_ids)


class BatcherByNode(Generic[Q, A]):
    """One for each node, so that a batch is one node's commit, and no node waits for another."""

    def __init__(self, nodes: Nodes, run: Callable[[list[Q]], Awaitable[Sequence[A]]]) -> None:
        self._nodes = nodes
        self._batchers: dict[int | None, Batcher[Q, A]] = defaultdict(lambda: Batcher(run))

    @property
    def waiting(self) -> int:
        return sum(batcher.waiting for batcher in self._batchers.values())

    def __call__(self, table_id: str | None, request: Q) -> Awaitable[A]:
        if table_id and self._nodes.distributed:
            return self._at_its_node(table_id, request)
        return self._batchers[None](request)

    async def _at_its_node(self, table_id: str, request: Q) -> A:
        return await self._batchers[await self._nodes.of(table_id)](request)
