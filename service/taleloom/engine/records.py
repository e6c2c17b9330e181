"""An event as the log keeps it, and as one viewer may see it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from taleloom.engine.viewer import Actor, Viewer
from taleloom.kit.events import Event, Public


@dataclass(slots=True)
class Shown:
    """An event as one viewer may see it. It is shared, so never change it."""

    seq: int
    type: str
    at: datetime
    actor: Actor | None
    data: Event[Any]
    summary: str


@dataclass(slots=True)
class Record:
    """One line of the log, secrets and all."""

    seq: int
    at: datetime
    actor: Actor | None
    event: Event[Any]
    summary: str = ""
    secret_summary: str | None = None
    closes: bool = False  # The last event of its command.
    size: int = field(default=0, compare=False)  # The bytes of its stored data, where known.
    _public: Shown | None = field(default=None, init=False, compare=False, repr=False)
    _open: Shown | None = field(default=None, init=False, compare=False, repr=False)
    _redacted: Shown | None = field(default=None, init=False, compare=False, repr=False)

    def shown_to(self, viewer: Viewer) -> Shown:
        """The one way that an event leaves the server. Those who see the same get the same object."""
        if self._public:
            return self._public
        if type(self.event).is_open_to is Public.is_open_to:
            self._public = self._shown(self.event, self.secret_summary or self.summary)
            return self._public
        if self.event.is_open_to(viewer.id):
            self._open = self._open or self._shown(self.event, self.secret_summary or self.summary)
            return self._open
        self._redacted = self._redacted or self._shown(self.event.redacted(), self.summary)
        return self._redacted

    def _shown(self, event: Event[Any], summary: str) -> Shown:
        return Shown(self.seq, event.tag, self.at, self.actor, event, summary)
