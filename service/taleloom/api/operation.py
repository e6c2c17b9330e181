"""One definition of each thing that the API offers. REST, OpenAPI and GraphQL are loops over them."""

import inspect
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

from pydantic import ConfigDict, Field, ValidationError, create_model
from sqlalchemy import Table

from taleloom import traces
from taleloom.accounts.auth import Auth, Caller, digest_in
from taleloom.accounts.usage import Meter
from taleloom.models import MAX_INT, Id, Model, Storable, text_of
from taleloom.refusals import AgainstTheRules, Unauthorized
from taleloom.store import credentials
from taleloom.tables.services import Services
from taleloom.tables.table_access import TableAccess, authenticate_member, reader_at, seating_of
from taleloom.tables.watch import Deliver
from taleloom.validation import refusal_for

M = TypeVar("M", bound=Model)

TableId = Annotated[Id, Field(description="The table's id.")]
AsSeat = Annotated[
    Id | None, Field(description="For a key with the play scope: the guest to act and see as.")
]
Seq = Annotated[int, Field(ge=0, le=MAX_INT)]
IdempotencyKey = Annotated[
    Annotated[Storable, text_of(255)] | None,
    Field(description="Any text of your own. A repeat with it returns the first answer and does nothing."),
]


@dataclass(slots=True)
class Call:
    """One request, on any transport."""

    services: Services
    authorization: object
    address: str
    meter: Meter = field(init=False)
    deliver: Deliver | None = None  # For a subscription, if its transport has one.

    def __post_init__(self) -> None:
        token: Hashable = (self.address,)  # Those with none share an allowance.
        with suppress(Unauthorized):
            token = digest_in(self.authorization)
        self.meter = Meter(self.services.usage, token, self.address)

    @property
    def digest(self) -> bytes:
        token = self.meter.token
        return token if isinstance(token, bytes) else digest_in(self.authorization)

    def admit(self, signed_in: bool = True) -> None:
        """Count the request. This comes before anything that costs much."""
        self.services.rates.address.spend(self.address)
        if signed_in:
            self.services.rates.token.spend(self.digest)

    def admit_heavy(self) -> None:
        self.services.rates.heavy.spend(self.address)

    def parse(self, model: type[M], body: bytes | str) -> M:
        return model.parse(body, self.services.settings.max_text_length)

    async def caller(self) -> Caller:
        return (await self.services.authenticator.authenticate(self.digest)).caller

    async def user(self) -> Caller:
        return (await self.caller()).require_user()

    async def access(self, table_id: str, as_seat: str | None = None) -> TableAccess:
        return await TableAccess.begin(self.services, self.digest, self.meter, table_id, as_seat)

    async def as_host(self, table_id: str, as_seat: str | None) -> Auth:
        auth = await authenticate_member(self.services, self.digest, table_id)
        seats = await seating_of(self.services, table_id, auth.head)
        reader_at(seats, auth, as_seat).require_host(seats)
        return auth

    async def require_quota(self, kind: Table, **owner: str) -> None:
        """Refuse one more token, invite or key to an owner who has the most allowed."""
        most = self.services.settings.max_credentials
        if await credentials.count(self.services.database, kind, **owner) >= most:
            raise AgainstTheRules(
                "too_many_credentials", f"The limit is {most} {kind.name}. Revoke one first."
            )


Handler = Callable[..., Awaitable[Any]]
Root = Literal["query", "mutation", "subscription"]


@cache  # All commands share one handler.
def _parameters_of(handler: Callable[..., Any]) -> type[Model]:
    hints = get_type_hints(handler, include_extras=True)
    fields: dict[str, Any] = {
        name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in inspect.signature(handler).parameters.items()
        if name not in ("call", "body")
    }
    # It has no source, and pydantic's search for its docstrings would slow every start.
    config = ConfigDict(use_attribute_docstrings=False)
    return create_model(f"{handler.__name__}_parameters", __base__=Model, __config__=config, **fields)


@dataclass(frozen=True)
class Operation:
    """A handler takes a Call, then parameters, and perhaps a `body`. Its annotations are its schema."""

    name: str
    handler: Handler
    description: str
    route: str | None  # Such as "GET /v1/me". None if only GraphQL has it.
    root: Root | None  # None if only REST has it.
    topic: str
    body: type[Model] | None
    returns: Any
    status: int = 200
    signed_in: bool = True
    refuses: tuple[int, ...] = ()  # Beyond the usual for one that needs no token. With 401, it takes one.
    lasting: bool = False  # It opens a stream.

    @cached_property
    def parameters(self) -> type[Model]:
        return _parameters_of(self.handler)

    def read_parameters(self, given: Mapping[str, Any]) -> dict[str, Any]:
        try:
            return self.parameters.model_validate(given).__dict__
        except ValidationError as error:
            raise refusal_for(error, self.parameters) from None

    def run(self, call: Call, given: Mapping[str, Any], body: bytes | str) -> Awaitable[Any]:
        return self._run(call, given, body)

    async def _run(self, call: Call, given: Mapping[str, Any], body: bytes | str) -> Any:
        call.admit(self.signed_in)
        parameters = self.read_parameters(given)
        if call.meter.heavy:
            await call.meter.admit()
        # After a restart every stream comes back at once, and their number has limits of its own.
        with traces.tracer.span(self.name), nullcontext() if self.lasting else call.services.requests.entry():
            if self.body is None:
                return await self.handler(call, **parameters)
            return await self.handler(call, body=call.parse(self.body, body), **parameters)


def operation(
    route: str | None, root: Root | Literal["by method"] | None = "by method", **more: Any
) -> Callable[[Handler], Operation]:
    def define(handler: Handler) -> Operation:
        hints = get_type_hints(handler, include_extras=True)
        by_method: Root = "query" if route is None or route.startswith("GET") else "mutation"
        found: dict[str, Any] = {
            "name": handler.__name__,
            "description": inspect.getdoc(handler),
            "topic": handler.__module__.rpartition(".")[2],
            "body": hints.get("body"),
            "returns": hints["return"],
            "lasting": root == "subscription",
        }
        return Operation(
            handler=handler, route=route, root=by_method if root == "by method" else root, **found | more
        )

    return define
