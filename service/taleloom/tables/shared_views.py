"""The views that subscribers are being sent just now. Each is built once for all who may see the same."""

import asyncio
from datetime import datetime

from taleloom.engine.table import AnyTable
from taleloom.engine.viewer import Role, Viewer
from taleloom.ids import now
from taleloom.tables.views import TableView

SHARED_SECONDS = 0.25


class TableViews:
    """Those of one table as it stands. They are good until `alarm`, when the clock alone changes them."""

    def __init__(self, table: AnyTable, moment: datetime) -> None:
        self.alarm = min((alarm for alarm in table.alarms if alarm > moment), default=None)
        self._table = table
        self._views: dict[tuple[bool, Viewer | None], TableView] = {}

    def of(self, viewer: Viewer, schemas: bool) -> TableView:
        only_watches = viewer.role is Role.SPECTATOR and not viewer.seatless_host
        key = (schemas, None if only_watches else viewer)
        if key not in self._views:
            self._views[key] = TableView.live(self._table, viewer, schemas)
        return self._views[key]


class SharedViews:
    def __init__(self) -> None:
        self._tables: dict[int, TableViews] = {}  # Each holds its table, so that id cannot be reused.

    def at(self, table: AnyTable) -> TableViews:
        views, moment = self._tables.get(id(table)), now()
        if views is None or (views.alarm and views.alarm <= moment):
            if not self._tables:
                asyncio.get_running_loop().call_later(SHARED_SECONDS, self._tables.clear)
            views = self._tables[id(table)] = TableViews(table, moment)
        return views
