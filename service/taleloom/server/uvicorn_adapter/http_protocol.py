"""How an HTTP request may arrive. By itself, uvicorn waits for ever and keeps whatever it is sent."""

import asyncio
from functools import cache
from typing import cast

import httptools
from starlette.responses import Response
from uvicorn._types import ASGI3Application
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle
from uvicorn.server import ServerState

from taleloom.accounts.rates import network_of
from taleloom.api.rest.problems import problem_response
from taleloom.refusals import HeadTooLarge, Refusal, TooSlow, Unreadable
from taleloom.server.connection_limits import ConnectionLimits, server_full
from taleloom.settings import Settings

HEADER_OVERHEAD = 32  # As in HTTP/2, so that a great many tiny headers are not cheap to send.
MOST_PIPELINED = 16
LINGER_SECONDS = 2
ALWAYS_ANSWERED = (b"/healthz", b"/metrics")


def _not_http() -> Unreadable:
    return Unreadable(
        "invalid_http", "That is not an HTTP/1.1 request. Percent-encode the URL, and end TLS at a proxy."
    )


def _last_words(response: Response) -> bytes:
    headers = [*response.raw_headers, (b"connection", b"close")]
    lines = [b"%s: %s\r\n" % header for header in headers]
    return b"".join([STATUS_LINE[response.status_code], *lines, b"\r\n", response.body])


@cache
def _limits_of(server: ServerState, most_idle: int) -> ConnectionLimits:
    return ConnectionLimits(server.connections, most_idle)


def _hang_up_on(cycle: RequestResponseCycle) -> None:
    cycle.disconnected = True
    cycle.message_event.set()


class _HeadWithBody:
    """One response's transport. A head that gives a length waits for its body, which saves a packet."""

    __slots__ = ("_head", "_write", "close", "is_closing")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._write, self.close, self.is_closing = transport.write, transport.close, transport.is_closing
        self._head: bytes | None = None

    def write(self, data: bytes) -> None:
        if self._head is None and b"\r\ncontent-length:" in data:
            self._head = data
        else:
            self._write((self._head or b"") + data)
            self._head = b""


class LimitedHttp(HttpToolsProtocol):
    """`cycle` is the last request whose head has come; with pipelining, `_answering` is an earlier one."""

    _answering: RequestResponseCycle | None = None
    _alarm: asyncio.TimerHandle | None = None
    _begun = _refused = False
    _head_bytes = _bytes_since_progress = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._settings: Settings = self.app_state["services"].settings
        self._limits = _limits_of(self.server_state, self._settings.max_idle_connections_per_address)
        self._peer = network_of(self.client[0]) if self.client else ""
        self._unwelcome = not self._limits.has_room()
        self._limits.note_idle(self._peer, transport)
        self._set_alarm()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timers()
        self._limits.forget(self._peer, self.transport)
        if self._answering and not self._answering.response_complete:
            _hang_up_on(self._answering)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._refused:
            return
        self._unset_keepalive_if_required()
        self._bytes_since_progress += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if self._should_upgrade():
                self._stop_timers()
                self._limits.forget(self._peer, self.transport)
                self.handle_websocket_upgrade()
            else:
                self._decline_upgrade(rest=data[upgrade.args[0] :])
        except httptools.HttpParserError as error:
            self._refuse(error.__context__ if isinstance(error.__context__, Refusal) else _not_http())
        else:
            # The parser keeps an unfinished header to itself.
            if self._bytes_since_progress > self._settings.max_head_bytes:
                self._refuse(self._head_too_large())
            elif self._begun or self._bytes_since_progress:  # Most come whole, and need no timer.
                self._set_alarm()

    def on_message_begin(self) -> None:
        self._begun, self._head_bytes = True, 0
        super().on_message_begin()

    def on_url(self, url: bytes) -> None:
        self._count(len(url))
        super().on_url(url)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._count(len(name) + len(value) + HEADER_OVERHEAD)
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._bytes_since_progress = 0
        if len(self.pipeline) >= MOST_PIPELINED or self.parser.get_method() == b"CONNECT":
            raise _not_http()
        if self._unwelcome and self.url not in ALWAYS_ANSWERED and not self._limits.has_room():
            raise server_full()
        if self.parser.should_upgrade():
            if not self._should_upgrade():
                return  # Not to a WebSocket, so `_decline_upgrade` will read it again.
            if self.cycle and not self.cycle.response_complete:
                raise _not_http()  # An earlier answer still needs the connection.
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._bytes_since_progress = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self.parser.should_upgrade():
            return
        self._begun, self._bytes_since_progress = False, 0
        self._stop_timers()
        super().on_message_complete()
        if self.cycle.response_complete:  # It was answered before its body had come.
            self.cycle.more_body = False
            self.timeout_keep_alive_task = self.loop.call_later(
                self.timeout_keep_alive, self.timeout_keep_alive_handler
            )
        else:
            self._limits.forget(self._peer, self.transport)

    def on_response_complete(self) -> None:
        # A trusted proxy's pool serves many addresses, and closing part of it would fail their requests.
        proxied = self.cycle.scope["client"] != self.client
        if not (proxied or self.pipeline or self.transport.is_closing()):
            self._limits.note_idle(self._peer, self.transport)
        super().on_response_complete()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGI3Application) -> None:
        self._answering = cycle
        if cycle.scope["method"] == "POST":
            cycle.transport = cast(asyncio.Transport, _HeadWithBody(cycle.transport))
        super()._start_asgi_task(cycle, app)

    def _count(self, size: int) -> None:
        self._head_bytes += size
        if self._head_bytes > self._settings.max_head_bytes:
            raise self._head_too_large()

    def _head_too_large(self) -> Refusal:
        most = self._settings.max_head_bytes
        return HeadTooLarge(
            "head_too_large", f"A request's URL and headers may have {most:,} bytes. POST a long query."
        )

    def _decline_upgrade(self, rest: bytes) -> None:
        """Java's client and `curl --http2` offer HTTP/2. The parser skips such a request's body."""
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        self.data_received(b"\r\n".join([*lines, b"", rest]))

    def _set_alarm(self) -> None:
        if self._alarm is None:
            self._alarm = self.loop.call_later(self._settings.request_seconds, self._time_out)

    def _stop_timers(self) -> None:
        self._unset_keepalive_if_required()
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    def _time_out(self) -> None:
        self._alarm = None
        if self._answering and not (self._answering.more_body or self._answering.response_complete):
            self._set_alarm()  # It is we who are taking the time.
        elif self._begun:
            seconds = self._settings.request_seconds
            self._refuse(TooSlow("request_timeout", f"Send the whole request within {seconds:g} seconds."))
        else:
            self.transport.close()

    def _refuse(self, refusal: Refusal) -> None:
        self._refused = True
        self._stop_timers()
        if self.transport.is_closing():
            return
        if last := self.cycle:
            if not (last.more_body or last.response_complete):
                last.keep_alive = False  # Those that came whole are answered first.
                return
            if last.more_body and (last.response_started or self.pipeline):
                self.transport.close()
                return
            _hang_up_on(last)
        self.transport.write(_last_words(problem_response(refusal)))
        # To close with input unread would reset the connection, and the client might never see the reason.
        self.transport.write_eof()
        self.flow.resume_reading()
        self._alarm = self.loop.call_later(LINGER_SECONDS, self.transport.abort)
