"""Who sits at a table. Spectators have no seat."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from taleloom.kit.state import State
from taleloom.models import Id
from taleloom.refusals import AgainstTheRules, NotYours, listed

SeatId = Annotated[Id, Field(description="A seat at this table.")]


@dataclass(frozen=True)
class Seat:
    id: str
    owner: str  # A user, or the key that seated a guest. A bot is its own.
    name: str
    guest: bool = False
    present: bool = True
    removed: bool = False
    bot: bool = False  # The server plays it.


@dataclass
class Seating(State):
    # Clockwise. Those who left keep their place, so that they come back to what they had.
    all: dict[str, Seat] = field(default_factory=dict)
    # Under a host with no seat, this is their deputy: the player whom a game waits on as its host.
    host: str | None = None
    seatless_host: str | None = None  # A user.

    @property
    def present(self) -> list[str]:
        return [seat.id for seat in self.all.values() if seat.present]

    @property
    def people(self) -> list[str]:
        """Those present who are not bots."""
        return [seat.id for seat in self.all.values() if seat.present and not seat.bot]

    @property
    def hosted_by(self) -> str | None:
        """The seat or the seatless user that administers the table."""
        return self.seatless_host or self.host

    @property
    def host_title(self) -> str:
        """What to call the player at `host`."""
        return "host's deputy" if self.seatless_host else "host"

    def is_present(self, seat: str | None) -> bool:
        return seat in self.all and self.all[seat].present

    def name(self, seat: str) -> str:
        return self.all[seat].name

    def of_user(self, user: str) -> Seat | None:
        for seat in self.all.values():
            if seat.owner == user and not seat.guest:
                return seat
        return None

    def clockwise_from(self, seat: str) -> list[str]:
        """Every seat, present or not, beginning after this one and ending with it."""
        order = list(self.all)
        cut = order.index(seat) + 1
        return order[cut:] + order[:cut]

    def require_present(self, seat: str, field: str | None = None) -> Seat:
        if not self.is_present(seat):
            names = listed(map(self.name, self.present), "or")
            raise AgainstTheRules("no_such_seat", f"Nobody sits there. Choose {names}.", field=field)
        return self.all[seat]

    def require_host(self, seat: str | None) -> None:
        if seat is None or seat != self.host:
            raise NotYours("not_host", "Only the table's host may do that.")
