"""The text of what is going out just now, so that each event or view is rendered once for each plan."""

import asyncio

from taleloom.api.graphql.plans import RootField

MOST_SHARED_BYTES = 4 * 1024 * 1024


class Renderings:
    """Text is found only by the very object that it was made from, which only those who may see it are given.

    All is forgotten after `seconds`.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._texts: dict[tuple[RootField, int], tuple[object, bytes]] = {}
        self._size = 0

    def find(self, field: RootField, value: object) -> bytes | None:
        found = self._texts.get((field, id(value)))
        return found[1] if found else None

    def keep(self, field: RootField, value: object, text: bytes) -> None:
        if self._size > MOST_SHARED_BYTES:
            self._forget()
        if not self._texts:
            asyncio.get_running_loop().call_later(self._seconds, self._forget)
        self._texts[field, id(value)] = (value, text)  # Holding it keeps its id from being reused.
        self._size += len(text)

    def _forget(self) -> None:
        self._texts.clear()
        self._size = 0
