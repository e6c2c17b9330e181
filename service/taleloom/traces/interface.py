"""What the server asks of a tracer. These classes do nothing, and are used while traces are off."""

from collections.abc import Iterable
from typing import Literal, Self

Receiver = Literal["stream", "webhook", "notice"]


class Span:
    """It lasts for a `with` block. An error that leaves the block is noted by its code or its class."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, stack: object) -> None:
        pass

    def note(self, name: str, value: str | int) -> None:
        pass

    def answered(self, method: str, route: str, status: int) -> None:
        pass

    def fail(self, kind: str) -> None:
        pass


NO_SPAN = Span()


class Tracer:
    is_on = False

    def request(self, name: str, headers: Iterable[tuple[bytes, bytes]] = ()) -> Span:
        """Begins a trace, or continues the caller's. An anonymous request leaves no span at all."""
        return NO_SPAN

    def task(self, name: str) -> Span:
        """Begins a trace, for work that no request asked for."""
        return NO_SPAN

    def span(self, name: str) -> Span:
        """A part of the current trace, if there is one."""
        return NO_SPAN

    def traceparent(self) -> str | None:
        """The current span in the W3C's form, if it is being recorded."""
        return None

    def note_commit(self, table_id: str, after: int, until: int, traceparent: str) -> None:
        """So that the deliveries of these events join the trace that committed them."""

    def delivery(self, to: Receiver, table_id: str, seq: int) -> Span:
        """It never becomes the current span, so it may be held across a `yield`."""
        return NO_SPAN
