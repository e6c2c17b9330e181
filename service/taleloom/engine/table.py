"""The state of a table: its game, and what the engine keeps around it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Generic, Self

from taleloom.kit.chance import Commitment, Stream
from taleloom.kit.game import G, Game, Status
from taleloom.kit.rules import Rules
from taleloom.kit.state import State

# Timers rest after this many moves in a row that nobody made, or a deserted table would play for ever.
UNATTENDED_MOVES = 100

LONG_AGO = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Wait:
    """A decision that the table is waiting for, and since when. Its pace may be slowed, but never hurried."""

    decision: str
    seq: int
    since: datetime
    patience: int
    turn_timer: int | None


@dataclass(frozen=True)
class Undoable(State, Generic[G]):
    """The last game command, while it can still be taken back, and what stood before it."""

    seat: str
    first_seq: int
    last_seq: int
    game: G
    waits: dict[str, Wait]

    def clone(self) -> Self:
        return self  # Undoing clones `game`, so nothing ever changes it.


@dataclass(frozen=True)
class Vote:
    office: str
    holder: str
    voter: str
    successor: str


@dataclass(frozen=True)
class ExternalId:
    """What a key calls one of its guests, and the event that last seated them."""

    key: str
    id: str
    seated_seq: int


@dataclass(frozen=True)
class Absence:
    until: datetime | None
    text: str | None


class SafetyCard(StrEnum):
    """Stop this thread of the story, go gently with it, or carry on."""

    STOP = "stop"
    SLOW = "slow"
    GO = "go"


@dataclass(kw_only=True)
class Table(State, Generic[G]):
    id: str
    game_id: str
    game: G
    name: str = ""
    seq: int = 0
    at: datetime = LONG_AGO
    between_commands: bool = True
    closed: bool = False
    commitments: dict[Stream, Commitment] = field(default_factory=dict)
    waits: dict[str, Wait] = field(default_factory=dict)
    undoable: Undoable[G] | None = None
    last_heard: dict[str, datetime] = field(default_factory=dict)
    external_ids: dict[str, ExternalId] = field(default_factory=dict)  # By seat.
    votes: tuple[Vote, ...] = ()
    unattended: int = 0
    bot_moves: int = 0  # Since a person last sent a command.
    paused_at: datetime | None = None
    away: dict[str, Absence] = field(default_factory=dict)
    safety_card: SafetyCard | None = None

    @property
    def status(self) -> Status:
        return Status.OVER if self.closed else self.game.status

    def patience_ends(self, wait: Wait) -> datetime | None:
        return None if self.paused_at else wait.since + timedelta(seconds=wait.patience)

    def absent_from(self, seat: str) -> datetime | None:
        """When its silence allows a vote. A host's counts during a pause, which nobody else could end."""
        if self.paused_at and seat != self.game.seats.host:
            return None
        return self.last_heard[seat] + timedelta(seconds=self.game.options.patience)

    @property
    def alarms(self) -> list[datetime]:
        """When time alone changes the table's views: `move_on` and votes are offered, and absences end."""
        ends = [self.patience_ends(wait) for wait in self.waits.values()]
        ends += [self.absent_from(seat) for seat in (self.game.seats.host, self.game.gm) if seat]
        ends += [absence.until for absence in self.away.values()]
        return [end for end in ends if end and end > self.at]

    @property
    def timers_run(self) -> bool:
        return not self.paused_at and self.unattended < UNATTENDED_MOVES and self.status is Status.PLAYING

    def deadline_of(self, wait: Wait) -> datetime | None:
        if wait.turn_timer is None or not self.timers_run:
            return None
        return wait.since + timedelta(seconds=wait.turn_timer)

    @property
    def deadline(self) -> datetime | None:
        return min(filter(None, map(self.deadline_of, self.waits.values())), default=None)


AnyTable = Table[Game]


def blank_table(rules: Rules, table_id: str) -> AnyTable:
    """A table before its first event."""
    return Table(id=table_id, game_id=rules.id, game=rules.state(options=rules.options()))
