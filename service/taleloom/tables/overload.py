"""Shedding load. What the server cannot get to soon is refused at once, while that is still cheap."""

from dataclasses import dataclass

from taleloom.refusals import Unavailable

# A table's commands commit one by one. Past half full, the queue keeps its room for those with fewer.
FEW = 4


def too_busy() -> Unavailable:
    return Unavailable("too_busy", "The server has more than it can do. Try again.", retry_after=1)


class Backlog:
    """The requests of one kind that are under way."""

    def __init__(self, most: int) -> None:
        self._most = most
        self.by_table: dict[object, int] = {}
        self.count = 0

    @property
    def full(self) -> bool:
        return self.count >= self._most

    def entry(self, table_id: object = None) -> "_Entry":
        """Use it at once, in a `with`."""
        ahead = self.by_table.get(table_id, 0)
        if self.count >= (self._most // 2 if table_id is not None and ahead >= FEW else self._most):
            raise too_busy()
        return _Entry(self, table_id)


@dataclass(slots=True)
class _Entry:
    backlog: Backlog
    table_id: object

    def __enter__(self) -> None:
        self.backlog.count += 1
        self.backlog.by_table[self.table_id] = self.backlog.by_table.get(self.table_id, 0) + 1

    def __exit__(self, *_: object) -> None:
        self.backlog.count -= 1
        if others := self.backlog.by_table.pop(self.table_id) - 1:
            self.backlog.by_table[self.table_id] = others
