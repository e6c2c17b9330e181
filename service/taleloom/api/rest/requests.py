"""Where a REST request keeps each of an operation's parameters."""

import re
from email.utils import unquote
from typing import Any, get_origin

from starlette.datastructures import QueryParams
from starlette.types import Scope

from taleloom.accounts.rates import network_of
from taleloom.api.operation import Call, Operation
from taleloom.refusals import Malformed, listed

HEADERS = {
    "idempotency_key": "Idempotency-Key",
    "expected_seq": "If-Match",
    "last_event_id": "Last-Event-ID",
    "accept": "Accept",
}

# A template with nothing to fill in must not send a command without its safeguard.
SAFEGUARDS = ("token", "idempotency_key", "expected_seq")


def _headers_in(scope: Scope) -> dict[bytes, bytes]:
    """The first of each name."""
    return dict(reversed(scope["headers"]))


def call_of(scope: Scope) -> Call:
    address = network_of(client[0]) if (client := scope.get("client")) else ""
    authorization = _headers_in(scope).get(b"authorization", b"").decode("latin-1")
    return Call(scope["state"]["services"], authorization, address)


def place_of(operation: Operation, parameter: str) -> tuple[str, str]:
    """Its OpenAPI `in`, and its name there."""
    name = "id" if parameter == "table_id" else parameter
    if f"{{{name}}}" in (operation.route or ""):
        return "path", name
    return ("header", HEADERS[name]) if name in HEADERS else ("query", name)


class ParameterReader:
    def __init__(self, operation: Operation) -> None:
        places = {
            parameter: place_of(operation, parameter) for parameter in operation.parameters.model_fields
        }
        self._path = {name: parameter for parameter, (place, name) in places.items() if place == "path"}
        self._headers = {
            name.lower().encode(): parameter
            for parameter, (place, name) in places.items()
            if place == "header"
        }
        self._query = [name for place, name in places.values() if place == "query"]
        fields = operation.parameters.model_fields
        self._repeatable = [name for name in self._query if get_origin(fields[name].annotation) is tuple]
        self._unconditional = operation.root == "mutation" and "expected_seq" not in places

    def __call__(self, scope: Scope) -> dict[str, Any]:
        headers = _headers_in(scope)
        sent: dict[str, Any] = {
            parameter: headers[name].decode("latin-1")
            for name, parameter in self._headers.items()
            if name in headers
        }
        if scope["query_string"]:
            query = QueryParams(scope["query_string"])
            # A misspelt `token` or `as_seat` must not send the command without it.
            if unknown := query.keys() - self._query:
                known = f", only {listed(self._query)}" if self._query else ", nor any other"
                raise Malformed("invalid_input", f"There is no parameter {min(unknown)[:60]!r} here{known}.")
            sent |= query
            sent |= {name: [*filter(None, query.getlist(name))] for name in self._repeatable}
        given: dict[str, Any] = {
            parameter: scope["path_params"][name] for name, parameter in self._path.items()
        }
        for parameter, value in sent.items():
            if value:  # `?after=` with nothing after it is how a template fills in "no cursor".
                given[parameter] = value
            elif parameter in SAFEGUARDS:
                name = HEADERS.get(parameter, parameter)
                raise Malformed("invalid_input", f"{name} is empty. Give it a value, or leave it out.")
        if "expected_seq" in given:
            given["expected_seq"] = _seq_in(given["expected_seq"])
        elif self._unconditional and headers.get(b"if-match", b"*") != b"*":
            raise Malformed("invalid_input", "Only a table's commands take If-Match. Leave it out here.")
        # The IETF's draft quotes the key and most clients do not. Either is the key that GraphQL takes.
        if given.get("idempotency_key", "").startswith('"'):
            given["idempotency_key"] = unquote(given["idempotency_key"])
        return given


def bare_tag(etag: str) -> str:
    # Proxies that compress mark an ETag as weak or add "-gzip" to it, and shells eat the quotes.
    return re.sub("--?(gzip|br|zstd|deflate)$", "", etag.strip().removeprefix("W/").strip('"'))


def _seq_in(if_match: str) -> str | None:
    seq = re.sub(r"(?<=[0-9])\.[0-9]+$", "", bare_tag(if_match))  # What time alone changed does not count.
    if seq == "*":
        return None
    if not (seq.isascii() and seq.isdigit()):
        raise Malformed("invalid_input", 'If-Match takes one seq in quotes, such as "12".')
    return seq
