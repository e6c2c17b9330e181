"""The tracer that records, and sends its spans over OTLP. Only this module imports OpenTelemetry."""

import os
from collections import OrderedDict
from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Thread
from typing import Self

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from taleloom import __version__, logs
from taleloom.refusals import Refusal
from taleloom.traces.interface import NO_SPAN, Receiver, Span, Tracer

PARTING_SECONDS = 3
REMEMBERED_EVENTS = 10_000
STREAMS_PER_EVENT = 10  # A span costs more than a delivery, and a table may have a thousand spectators.

_W3C = TraceContextTextMapPropagator()
_current: ContextVar[trace.Span | None] = ContextVar("span", default=None)


@dataclass(slots=True)
class _Commit:
    traceparent: str
    streams: int = 0


def _is_anonymous() -> bool:
    return (origin := logs.origin.get()) is not None and origin.anonymous


def _under(traceparent: str) -> Context:
    return _W3C.extract({"traceparent": traceparent}, Context())


class _Span(Span):
    def __init__(self, span: trace.Span) -> None:
        self._span = span

    def __exit__(self, kind: object, error: BaseException | None, stack: object) -> None:
        if isinstance(error, Refusal):
            self.note("taleloom.refusal", error.code)
            if error.status >= 500:
                self.fail(error.code)
        elif isinstance(error, Exception):
            self.fail(type(error).__name__)
        if not _is_anonymous():  # A span that never ends is never sent.
            self._span.end()

    def note(self, name: str, value: str | int) -> None:
        self._span.set_attribute(name, value)

    def answered(self, method: str, route: str, status: int) -> None:
        self._span.update_name(f"{method} {route}")
        self.note("http.request.method", method)
        self.note("http.route", route)
        self.note("http.response.status_code", status)
        if status >= 500:
            self.fail(str(status))

    def fail(self, kind: str) -> None:
        self.note("error.type", kind)
        self._span.set_status(trace.StatusCode.ERROR)


class _CurrentSpan(_Span):
    def __enter__(self) -> Self:
        self._outer = _current.get()
        _current.set(self._span)
        return self

    def __exit__(self, kind: object, error: BaseException | None, stack: object) -> None:
        _current.set(self._outer)
        super().__exit__(kind, error, stack)


class _RequestSpan(_CurrentSpan):
    def __enter__(self) -> Self:
        if (origin := logs.origin.get()) and self._span.is_recording():
            origin.trace_id = trace.format_trace_id(self._span.get_span_context().trace_id)
        return super().__enter__()

    def __exit__(self, kind: object, error: BaseException | None, stack: object) -> None:
        if origin := logs.origin.get():
            for name, value in origin.ids().items():
                if name != "trace_id":
                    self.note(f"taleloom.{name}", value)
        super().__exit__(kind, error, stack)


class OtelTracer(Tracer):
    is_on = True

    def __init__(self, url: str) -> None:
        ours: dict[str, str | int] = {
            "service.name": "taleloom",
            "service.version": __version__,
            "process.pid": os.getpid(),
        }
        resource = Resource.create(ours).merge(OTELResourceDetector().detect())  # The operator's names win.
        self._provider = TracerProvider(resource=resource, shutdown_on_exit=False)
        self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(endpoint=url)))
        self._start = self._provider.get_tracer("taleloom", __version__).start_span
        self._commits: OrderedDict[tuple[str, int], _Commit] = OrderedDict()

    def close(self) -> None:
        """Sends what is left. A collector that is down would otherwise hold up the exit for half a minute."""
        closing = Thread(target=self._provider.shutdown, daemon=True)
        closing.start()
        closing.join(PARTING_SECONDS)

    def request(self, name: str, headers: Iterable[tuple[bytes, bytes]] = ()) -> Span:
        # Not `tracestate` or `baggage`, which may hold any text.
        sent = next((value for header, value in headers if header == b"traceparent"), b"")
        return _RequestSpan(self._start(name, _under(sent.decode("latin-1")), trace.SpanKind.SERVER))

    def task(self, name: str) -> Span:
        return _CurrentSpan(self._start(name, Context()))

    def span(self, name: str) -> Span:
        parent = self._recording()
        return _CurrentSpan(self._start(name, trace.set_span_in_context(parent))) if parent else NO_SPAN

    def traceparent(self) -> str | None:
        carrier: dict[str, str] = {}
        if span := self._recording():
            _W3C.inject(carrier, trace.set_span_in_context(span))
        return carrier.get("traceparent")

    def note_commit(self, table_id: str, after: int, until: int, traceparent: str) -> None:
        for seq in range(after + 1, until + 1):
            known = self._commits.get((table_id, seq))
            if known is None or known.traceparent != traceparent:  # A server hears its own messages too.
                self._commits[table_id, seq] = _Commit(traceparent)
        while len(self._commits) > REMEMBERED_EVENTS:
            self._commits.popitem(last=False)

    def delivery(self, to: Receiver, table_id: str, seq: int) -> Span:
        commit = self._commits.get((table_id, seq))
        if to == "stream":
            if commit is None or commit.streams >= STREAMS_PER_EVENT:
                return NO_SPAN
            commit.streams += 1
        # A webhook may be tried for days, so its commit may be forgotten. It then begins a trace of its own.
        parent = _under(commit.traceparent if commit else "")
        kind = trace.SpanKind.PRODUCER if to == "stream" else trace.SpanKind.CLIENT
        event: dict[str, str | int] = {"taleloom.table_id": table_id, "taleloom.seq": seq}
        return _Span(self._start(f"deliver to {to}", parent, kind, event))

    def _recording(self) -> trace.Span | None:
        span = _current.get()
        return span if span and span.is_recording() and not _is_anonymous() else None
