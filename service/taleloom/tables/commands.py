"""A caller's command, from its token and body to its answer."""

from collections.abc import Callable
from dataclasses import dataclass, field

from taleloom.accounts.usage import Meter
from taleloom.engine.commands import TableCommand
from taleloom.engine.table import AnyTable
from taleloom.engine.viewer import Viewer
from taleloom.kit.commands import Command
from taleloom.kit.rules import Rules
from taleloom.store import log
from taleloom.tables.committer import PendingCommand, Retry
from taleloom.tables.services import Services
from taleloom.tables.table_access import not_at_table, viewer_at
from taleloom.tables.views import Receipt

Reader = Callable[[Rules], Command]


@dataclass(slots=True)
class SendOptions:
    """What a caller may send beside a command."""

    as_seat: str | None = None
    idempotency_key: str | None = None
    expected_seq: int | None = None
    token: str | None = None
    authorization: str = field(default="", repr=False)


def _retry_of(caller: str, key: str, command: Command, options: SendOptions) -> Retry:
    if isinstance(command, TableCommand) and command.anonymous:
        return Retry.anonymous(options.authorization.split()[-1], key, command, options.as_seat)
    return Retry.of(caller, key, command, options.as_seat)


async def send(
    services: Services, digest: bytes, meter: Meter, table_id: str, read: Reader, options: SendOptions
) -> Receipt:
    """`read` parses the command, once it is known that the caller is at the table and what its game is."""
    auth = await services.authenticator.authenticate(digest, table_id)
    caller, key = auth.caller, options.idempotency_key
    # Someone who has left is a stranger, but may repeat the command that took them away.
    if auth.role is None and not (key and await log.find_retry(services.database, table_id, caller.id, key)):
        raise await not_at_table(services, table_id, auth)
    cached = await services.cache.at(table_id, auth.head)
    command = read(cached.rules)
    # Anyone may always leave, or remove someone.
    if not (isinstance(command, TableCommand) and command.when_closed):
        meter.require_storage(caller.id)
    viewer: Viewer | None = None

    def sender(table: AnyTable) -> Viewer:
        nonlocal viewer
        viewer = viewer_at(table.game.seats, auth, options.as_seat)
        return viewer

    pending = PendingCommand(
        command,
        sender=sender,
        retry=_retry_of(caller.id, key, command, options) if key else None,
        expected_seq=options.expected_seq,
        token=options.token,
    )
    done = await services.committer.submit(cached, pending)
    meter.charge_storage(caller.id, done.stored_bytes)
    records = done.records
    if viewer is None or isinstance(command, TableCommand):  # A game's move seats nobody.
        viewer = viewer_at(cached.table.game.seats, auth, options.as_seat, former=True)
    if not records and isinstance(command, TableCommand) and (seq := command.repeats(cached.table, viewer)):
        records = await cached.records(services.database, seq - 1, seq)
    return Receipt(seq=done.seq, events=tuple([record.shown_to(viewer) for record in records]))
