"""How a record of the log changes a table. Live play and replay both come through here."""

from collections.abc import Iterable
from dataclasses import replace

from taleloom.engine.builtin.succession import holder_of
from taleloom.engine.records import Record
from taleloom.engine.table import UNATTENDED_MOVES, AnyTable, Undoable, Wait
from taleloom.kit.game import Game, Status
from taleloom.kit.piles import Write


def fold(table: AnyTable, record: Record, before: Game | None = None) -> list[Write]:
    """Apply one record in place, and return what it put on the game's piles.

    `before` is the game as it stood before this command, if one that will never change is at hand.
    """
    event = record.event
    sender = record.actor.seat if record.actor else None
    table.seq, table.at = record.seq, record.at
    if table.between_commands and sender:
        _hear_from(table, sender, not event.on_table, before)
    table.between_commands = False

    event.evolve(table if event.on_table else table.game)

    if draw := event.drawn:
        table.commitments[draw.stream] = replace(table.commitments[draw.stream], draws=draw.number + 1)
    if (undoable := table.undoable) and not event.aside:
        if event.on_table or event.discloses or draw or sender != undoable.seat:
            table.undoable = None
        elif undoable.last_seq != record.seq:
            table.undoable = replace(undoable, last_seq=record.seq)
    writes = []
    for pile in table.game.piles():
        for number, fields in pile.unwritten.items():
            writes.append(Write(pile.name, number, record.seq, fields))
        pile.unwritten.clear()
    return writes


def _hear_from(table: AnyTable, seat: str, is_move: bool, before: Game | None) -> None:
    table.last_heard[seat] = table.at
    table.votes = table.votes and tuple(vote for vote in table.votes if vote.holder != seat)
    is_bot = table.game.seats.all[seat].bot
    table.bot_moves = table.bot_moves + 1 if is_bot else 0
    if is_move:
        table.undoable = Undoable(seat, table.seq, table.seq, before or table.game.clone(), table.waits)
        if table.unattended and not is_bot:
            _wake_timers(table)
        if seat in table.away and table.away[seat].until is None:
            del table.away[seat]
    if table.game.is_covered_for(seat):
        del table.game.neglected_duties[seat]
        table.undoable = None  # Undoing would bring back a game in which the seat is still away.


def _wake_timers(table: AnyTable) -> None:
    if table.unattended >= UNATTENDED_MOVES or table.status is not Status.PLAYING:
        table.waits = {seat: replace(wait, since=table.at) for seat, wait in table.waits.items()}
    table.unattended = 0


def settle(table: AnyTable) -> None:
    """End a command: note who is awaited now, keeping the clock of each whose decision has not changed."""
    table.between_commands = True
    if table.votes:
        table.votes = tuple(vote for vote in table.votes if vote.holder == holder_of(table, vote.office))
    awaited = {} if table.closed else table.game.awaited()
    status, before, table.waits = table.status, table.waits, {}
    for seat, name in awaited.items():
        # Time spent before play began does not count against anyone.
        decision = f"{status}: {name}"
        wait = before.get(seat)
        if wait is None or wait.decision != decision:
            options = table.game.options
            wait = Wait(decision, table.seq, table.at, options.patience, options.turn_timer)
        table.waits[seat] = wait
    for pile in table.game.piles():
        pile.fetched.clear()


def replay(table: AnyTable, records: Iterable[Record]) -> AnyTable:
    """The table after these records. The one given is left as it was."""
    table = table.clone()
    for record in records:
        assert record.seq == table.seq + 1
        fold(table, record)
        if record.closes:
            settle(table)
    return table
