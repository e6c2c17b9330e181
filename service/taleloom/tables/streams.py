"""Following a table, or one's turns. A stream ends with a refusal that says why."""

from collections.abc import AsyncGenerator
from contextlib import ExitStack, suppress
from functools import partial

from taleloom import traces
from taleloom.accounts.auth import Auth
from taleloom.accounts.usage import Meter
from taleloom.engine.builtin.guests import SeatClaimed
from taleloom.engine.builtin.seating import SeatLeft, SeatTaken
from taleloom.engine.records import Record, Shown
from taleloom.ids import now
from taleloom.refusals import CannotLoad, Malformed, NotFound
from taleloom.store import tables
from taleloom.tables.cache import TAIL_BYTES, CachedTable, no_such_table
from taleloom.tables.presence import Presence
from taleloom.tables.services import Services
from taleloom.tables.table_access import TableAccess, not_at_table, reader_at, removed_by_host
from taleloom.tables.views import TableView
from taleloom.tables.watch import Deliver, Watch
from taleloom.traces.interface import NO_SPAN

PAGE = 200
TURNS_POLL_SECONDS = 30

# What a stream is charged for a delivery, apart from rendering it. Timing each would cost too much.
DELIVERY_SECONDS = 25e-6
BYTE_SECONDS = 5e-9

_SEATING = (SeatLeft, SeatTaken, SeatClaimed)


def require_cursor(head: int, after: int | None) -> int:
    """With none given, a stream begins with the table's first event."""
    if after is not None and after > head:
        raise Malformed("seq_ahead", f"The table is only at seq {head}. Follow from there or before.")
    return after or 0


async def _authenticate_again(services: Services, watch: Watch, digest: bytes) -> Auth:
    services.feed.require_open()
    watch.must_recheck = False
    auth = await services.authenticator.authenticate(digest, watch.cached.id if watch.cached else None)
    if watch.cached:
        if not auth.head.seq:
            raise no_such_table()
        await watch.cached.catch_up(services.database, auth.head)
        if auth.role is None and not watch.cached.table.game.seats.of_user(auth.caller.id):
            raise await not_at_table(services, watch.cached.id, auth)
    return auth


async def _next_page(services: Services, meter: Meter, cached: CachedTable, cursor: int) -> list[Record]:
    until = min(cached.table.seq, cursor + PAGE)
    page = cached.at_hand(cursor, until)
    if page is None:
        async with meter.turn():
            page = await meter.run(cached.records(services.history, cursor, until, TAIL_BYTES))
    if page and meter.tally(sum(DELIVERY_SECONDS + BYTE_SECONDS * record.size for record in page)):
        await meter.wait()
    return page


def follow_events(
    access: TableAccess, after: int | None, deliver: Deliver | None = None
) -> AsyncGenerator[Shown, None]:
    """It refuses what it can at once, so that the caller gets a status. It yields what it cannot deliver."""
    cursor = require_cursor(access.table.seq, after)
    access.services.feed.require_place(access.viewer.owner, access.cached)
    if access.table.seq - cursor > PAGE:
        access.meter.require_long_read(access.viewer.owner)
    return _events(access, cursor, deliver)


async def _events(access: TableAccess, cursor: int, deliver: Deliver | None) -> AsyncGenerator[Shown, None]:
    services, viewer, auth, cached = access.services, access.viewer, access.auth, access.cached
    digest, meter, as_seat, began = access.digest, access.meter, access.as_seat, access.table.seq
    del access  # It holds the table as it stood, and a stream lasts.

    def push(deliver: Deliver) -> bool:
        """Ordinary events, to a reader who keeps up. Whatever else there is, the loop below does."""
        nonlocal cursor
        page = cached.at_hand(cursor, cached.table.seq)
        if page is None or cached.lost:
            return False
        for record in page:
            if (
                type(record.event) in _SEATING
                or meter.tally(DELIVERY_SECONDS + BYTE_SECONDS * record.size)
                or not deliver(record.shown_to(viewer))
            ):
                return False
            cursor += 1
        return True

    with (
        services.feed.watch(viewer.owner, cached) as watch,
        services.presence.connection(cached.id, viewer),
        ExitStack() as catching_up,
    ):
        cached = watch.cached or cached
        if deliver and not traces.tracer.is_on:
            watch.push = partial(push, deliver)
        if began - cursor > PAGE:
            catching_up.enter_context(meter.long_read(viewer.owner))
        while True:
            cached.require_current()
            if watch.must_recheck:
                auth = await _authenticate_again(services, watch, digest)
                # A player's stream ends at their own `seat_left`, below, so that they are told.
                if viewer.seat is None:
                    viewer = reader_at(cached.table.game.seats, auth, as_seat)
            page = await _next_page(services, meter, cached, cursor)
            while page and not watch.must_recheck:
                cursor += 1
                seating = page[0].event if type(page[0].event) in _SEATING and cursor > began else None
                with traces.tracer.delivery("stream", cached.id, cursor) if cursor > began else NO_SPAN:
                    yield page.pop(0).shown_to(viewer)  # Unnamed, so that a slow reader does not pin it.
                if seating is None:
                    continue
                if isinstance(seating, SeatLeft) and seating.seat == viewer.seat:
                    raise removed_by_host() if seating.removed else no_such_table()
                if isinstance(seating, SeatTaken) and seating.owner == viewer.owner and not seating.guest:
                    viewer = reader_at(cached.table.game.seats, auth)
                # The guest's key loses the seat's secrets here, and the account that claimed it gains them.
                if isinstance(seating, SeatClaimed) and viewer.id in (seating.seat, seating.owner):
                    viewer = reader_at(cached.table.game.seats, auth, as_seat)
            if cursor >= began:
                catching_up.close()
            if cursor >= cached.table.seq and not watch.must_recheck:
                await watch.sleep()


async def follow_table(access: TableAccess, schemas: bool = True) -> AsyncGenerator[TableView, None]:
    services, meter, auth, shown = access.services, access.meter, access.auth, None
    with (
        services.feed.watch(access.viewer.owner, access.cached) as watch,
        services.presence.connection(access.cached.id, access.viewer),
    ):
        cached = watch.cached or access.cached
        while True:
            if meter.tally(2 * DELIVERY_SECONDS):
                await meter.wait()  # Meanwhile it may miss a view, which is allowed.
            cached.require_current()
            if watch.must_recheck:
                auth = await _authenticate_again(services, watch, access.digest)
            table = cached.table
            viewer, views = reader_at(table.game.seats, auth, access.as_seat), services.views.at(table)
            if (table.seq, alarm := views.alarm) != shown:
                is_news, shown = shown and shown[0] != table.seq, (table.seq, alarm)
                with traces.tracer.delivery("stream", cached.id, table.seq) if is_news else NO_SPAN:
                    yield views.of(viewer, schemas)
            del views  # It holds every reader's view, and a stream may sleep for long.
            await watch.sleep(max((alarm - now()).total_seconds(), 0.01) if alarm else None)


async def follow_presence(access: TableAccess) -> AsyncGenerator[Presence, None]:
    services, meter, auth, shown = access.services, access.meter, access.auth, None
    with (
        services.feed.watch(access.viewer.owner, access.cached) as watch,
        services.presence.connection(access.cached.id, access.viewer),
        services.presence.follow(access.cached.id, watch.wake) as followed,
    ):
        cached, basis = watch.cached or access.cached, None
        while True:
            cached.require_current()
            if watch.must_recheck:
                auth = await _authenticate_again(services, watch, access.digest)
                basis = None
            table, sighting = cached.table, followed.sighting
            # Every command wakes this, and few of them can change it.
            if basis != (basis := (sighting, table.game.seats)) or (sighting and sighting.typing_since):
                reader_at(table.game.seats, auth, access.as_seat)
                if sighting and (presence := sighting.at(table)) != shown:
                    shown = presence
                    yield presence
                    if meter.charge(DELIVERY_SECONDS):
                        await meter.wait()
            await watch.sleep(sighting.next_change() if sighting else None)


async def follow_turns(
    services: Services, digest: bytes, meter: Meter, user_id: str
) -> AsyncGenerator[TableView, None]:
    """Those that wait on the caller already, then each as it comes to."""
    told: dict[str, int] = {}
    with services.feed.watch(user_id) as watch:
        while True:
            if watch.must_recheck:
                await _authenticate_again(services, watch, digest)
            async with meter.turn():
                rows = await meter.run(tables.of_user(services.database, user_id, "", None, awaited=True))
            told = {row.id: told.get(row.id, 0) for row in rows}
            for row in rows:
                if row.awaited[user_id] != told[row.id]:  # Less, if the log went back.
                    with suppress(NotFound, CannotLoad):
                        async with meter.turn():
                            access = await meter.run(TableAccess.begin(services, digest, meter, row.id))
                        if wait := access.table.waits.get(access.viewer.id):
                            told[row.id] = wait.seq
                            yield access.view()
            await watch.sleep(TURNS_POLL_SECONDS)
