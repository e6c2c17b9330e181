"""The bases of the built-in commands and events, and how they and a game's moves are called alike."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, TypeVar

from taleloom.engine.effects import Effect
from taleloom.engine.table import AnyTable
from taleloom.engine.viewer import Viewer
from taleloom.errors import GameError
from taleloom.kit.chance import Chance
from taleloom.kit.commands import Command
from taleloom.kit.events import Events, Public
from taleloom.kit.moves import Move
from taleloom.kit.offers import Offer
from taleloom.models import Model
from taleloom.refusals import AgainstTheRules

T = TypeVar("T")


class TableEvent(Public[AnyTable]):
    on_table = True

    def effects(self, table: AnyTable, /) -> Iterable[Effect]:
        """What it changes outside the log. The table has already evolved."""
        return ()


@dataclass(slots=True)
class Context:
    """A command's circumstances: the table, who sends it, and when."""

    table: AnyTable
    sender: Viewer
    now: datetime
    moves: Iterable[type[Move[Any]]]


class TableCommand(Command):
    when_closed: ClassVar[bool] = False
    anonymous: ClassVar[bool] = False  # Nothing that is stored names its sender. See also api/anonymity.py.

    @classmethod
    def admit(cls, context: Context, /) -> None:
        """Refuse the sender, whatever the fields hold. Both `offered` and `run` come after this."""
        context.sender.require_seat()

    @classmethod
    def offered(cls, context: Context, /) -> Iterable[Offer]:
        return ()

    def run(self, context: Context, chance: Chance, /) -> Events:
        return ()

    def effects(self, context: Context, /) -> Iterable[Effect]:
        """What it changes outside the log with no event to say so."""
        return ()

    def repeats(self, table: AnyTable, sender: Viewer, /) -> int | None:
        """If `run` found nothing left to do, the `seq` of the earlier event that answers the sender."""
        return None


class ServerCommand(TableCommand):
    """Only the server sends it, so it is in no schema."""

    @classmethod
    def admit(cls, context: Context) -> None:
        pass


def _seat_for(move: type[Move[Any]], context: Context) -> str:
    if not (context.sender.seatless_host and move.by_host):
        return context.sender.require_seat()
    if (deputy := context.table.game.seats.host) is None:
        raise AgainstTheRules("nobody_seated", "No person sits at the table yet. Invite or seat one first.")
    return deputy


def admit(command: type[Command], context: Context) -> None:
    if context.table.closed and not (issubclass(command, TableCommand) and command.when_closed):
        raise AgainstTheRules("table_closed", "This table is closed. It can be read, but not played.")
    if issubclass(command, TableCommand):
        command.admit(context)
    elif issubclass(command, Move):
        command.check(context.table.game, _seat_for(command, context))


def offered(command: type[Command], context: Context) -> Iterable[Offer]:
    if issubclass(command, TableCommand):
        return command.offered(context)
    assert issubclass(command, Move)
    return yielded(command.offers, context.table.game, _seat_for(command, context))


def run(command: Command, context: Context, chance: Chance) -> Events:
    if isinstance(command, TableCommand):
        return command.run(context, chance)
    assert isinstance(command, Move)
    return yielded(command.decide, context.table.game, _seat_for(type(command), context), chance)


def yielded(method: Callable[..., Iterable[T]], *arguments: Any) -> Iterable[T]:
    """What a game's method yields. A forgotten `yield` would otherwise fail far from its cause."""
    result = method(*arguments)
    if result is None or isinstance(result, Model | Offer):
        raise GameError(f"{method.__qualname__} must yield its results, or return a list of them.")
    return result
