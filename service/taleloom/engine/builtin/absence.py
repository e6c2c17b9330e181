"""Keeping play going when someone does not answer."""

from collections.abc import Iterator

from taleloom.engine.builtin.pace import table_paused
from taleloom.engine.commands import Context, ServerCommand, TableCommand, TableEvent, yielded
from taleloom.engine.table import AnyTable
from taleloom.errors import GameError
from taleloom.kit.chance import Chance
from taleloom.kit.events import Events
from taleloom.kit.free_text import Quoted
from taleloom.kit.game import Status
from taleloom.kit.moves import Move
from taleloom.kit.offers import Offer, OneOf
from taleloom.kit.seats import SeatId
from taleloom.refusals import AgainstTheRules, Refusal, listed, more_seconds

# No game waits on the departed for this many steps in a row; reaching it is a fault in its rules.
MOST_ANSWERS = 500


class MovedOn(TableEvent):
    """A seat kept the table waiting too long. The events that follow are its most passive answer."""

    seat: SeatId
    timed_out: bool
    """Whether the turn timer did this, and not a player."""
    duty: Quoted[str | None] = None
    """What the table goes on doing for the seat until it sends a command; null for just this one answer."""

    def evolve(self, table: AnyTable) -> None:
        table.unattended = table.unattended + 1 if self.timed_out else 0
        if self.duty:
            table.game.neglected_duties[self.seat] = self.duty

    def tell(self, table: AnyTable) -> str:
        name = table.game.seats.name(self.seat)
        told = f"Time runs out for {name}." if self.timed_out else f"The table moves on without {name}."
        return f"{told} Until they are back, the table sees to {self.duty}." if self.duty else told


def passive_answer(context: Context, seat: str, chance: Chance) -> Events:
    game = context.table.game
    for move in context.moves:
        try:
            move.check(game, seat)
        except Refusal:
            continue
        for offer in yielded(move.offers, game, seat):
            if offer.passive and isinstance(offer.example, Move):
                return yielded(offer.example.decide, game, seat, chance)
    raise GameError(f"{seat} is awaited at {game.moment!r} but has no passive offer")


def answer_for_the_departed(context: Context, chance: Chance) -> Events:
    game = context.table.game

    def is_gone(seat: str) -> bool:
        return not game.seats.all[seat].present or game.is_covered_for(seat)

    if context.table.closed or not (game.neglected_duties or len(game.seats.present) < len(game.seats.all)):
        return
    for _ in range(MOST_ANSWERS):
        gone = next(filter(is_gone, game.awaited()), None)
        if gone is None:
            return
        yield from passive_answer(context, gone, chance)
    raise GameError(f"the game keeps waiting on seats that have left, at {game.moment!r}")


class MoveOn(TableCommand):
    """Give the most passive answer for a seat that has outlasted the table's patience."""

    seat: SeatId

    @classmethod
    def admit(cls, context: Context) -> None:
        if not context.sender.seatless_host:
            context.sender.require_seat()
        if context.table.status is not Status.PLAYING:
            raise AgainstTheRules("not_playing", "Play is not under way, so nobody is holding it up.")
        if context.table.paused_at:
            raise table_paused()

    @classmethod
    def offered(cls, context: Context) -> Iterator[Offer]:
        for seat, wait in context.table.waits.items():
            ends = context.table.patience_ends(wait)
            if seat != context.sender.seat and ends and ends <= context.now:
                name = context.table.game.seats.name(seat)
                choice = {"seat": OneOf({seat: name})}
                yield Offer(
                    f"Move on without {name}",
                    cls(seat=seat),
                    choice,
                    about=f"{seat} {wait.seq}",
                    help="Keep the game going when someone is not answering.",
                    consequences=(f"The table gives the most passive answer for {name}.",),
                    final=True,
                )

    def run(self, context: Context, chance: Chance) -> Events:
        table = context.table
        name = table.game.seats.require_present(self.seat, "seat").name
        if self.seat == context.sender.seat:
            raise AgainstTheRules("own_seat", "That is your own seat. Make your move yourself.", field="seat")
        if self.seat not in table.waits:
            names = listed(map(table.game.seats.name, table.waits))
            raise AgainstTheRules(
                "not_awaited", f"The table is waiting on {names}, not {name}.", field="seat"
            )
        ends = table.patience_ends(table.waits[self.seat])
        if ends and (left := (ends - context.now).total_seconds()) > 0:
            raise AgainstTheRules("still_patient", f"{name} has {more_seconds(left)} to answer.")
        yield MovedOn(seat=self.seat, timed_out=False, duty=table.game.duty_of(self.seat))
        yield from passive_answer(context, self.seat, chance)


class TimeOut(ServerCommand):
    """Move on from every seat whose deadline has passed."""

    when_closed = True

    def run(self, context: Context, chance: Chance) -> Events:
        table = context.table
        faced = dict(table.game.awaited())
        for seat, wait in table.waits.items():
            deadline = table.deadline_of(wait)
            # One seat's answer can end or change another's decision.
            if deadline and deadline <= context.now and table.game.awaited().get(seat) == faced[seat]:
                yield MovedOn(seat=seat, timed_out=True, duty=table.game.duty_of(seat))
                yield from passive_answer(context, seat, chance)
