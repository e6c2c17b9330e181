"""Running a GraphQL request, the same way for every transport."""

from collections.abc import AsyncIterator, Awaitable, Mapping
from contextlib import aclosing, asynccontextmanager, nullcontext
from time import thread_time
from typing import Any

from graphql import (
    DocumentNode,
    ExecutionResult,
    GraphQLError,
    GraphQLResolveInfo,
    OperationDefinitionNode,
    OperationType,
    SelectionSetNode,
    execute,
    get_variable_values,
    located_error,
)
from pydantic_core import to_json

from taleloom import logs, metrics
from taleloom._core import Budget
from taleloom.api import anonymity
from taleloom.api.graphql.core_adapter import VariableValues
from taleloom.api.graphql.documents import MOST_ERRORS, Document, Documents, Rejected, hash_in
from taleloom.api.graphql.plans import RootField
from taleloom.api.graphql.renderings import Renderings
from taleloom.api.graphql.schema import give_code, graphql_schema
from taleloom.api.graphql.strawberry_adapter import core_schema
from taleloom.api.operation import Call
from taleloom.engine.records import Shown
from taleloom.refusals import Refusal, TooLarge, Unavailable, Unreadable
from taleloom.settings import Settings
from taleloom.tables.overload import too_busy
from taleloom.tables.shared_views import SHARED_SECONDS

Result = dict[str, Any]  # Each value in its `data` is JSON already.

# What rendering an event is charged. Timing it, as a view's is, would cost a tenth as much again.
EVENT_BYTE_SECONDS = 30e-9

_NOTHING = nullcontext()


def errors_for(error: Exception, field: RootField | None = None) -> list[Any]:
    """As they are sent: with a code, and masked if unexpected."""
    if isinstance(error, Rejected):
        return error.errors
    found = (
        located_error(error, field.nodes, [field.key]) if field else GraphQLError("", original_error=error)
    )
    give_code(found)
    return [found.formatted]


def failure(error: Exception, field: RootField | None = None) -> Result:
    return {"data": None, "errors": errors_for(error, field)}


def encode(result: Mapping[str, Any]) -> bytes:
    if not result.get("data"):
        return to_json(result)
    data = b",".join([b'"%s":%s' % (key.encode(), value) for key, value in result["data"].items()])
    errors = b',"errors":' + to_json(result["errors"]) if "errors" in result else b""
    return b'{"data":{%s}%s}' % (data, errors)


class Engine:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.documents = Documents(core_schema(graphql_schema()), settings)
        # A table's followers get an event in one turn of the loop. Its views may be spread over many.
        self.event_texts = Renderings(0)
        self.view_texts = Renderings(SHARED_SECONDS)

    async def prepare(
        self,
        call: Call,
        query: str | None,
        name: str | None,
        variables: dict[str, Any] | None,
        extensions: object = None,
    ) -> "Request":
        """Raises Rejected for a fault that GraphQL names, and a Refusal for one of our limits."""
        documents, digest = self.documents, hash_in(extensions)
        logs.set_anonymous(anonymity.in_document(query))
        call.services.rates.address.spend(call.address, 1 + documents.cost_of_reading(query or ""))
        if query is not None:
            document = await documents.get(query)
            if digest:
                documents.persist(digest, document)
        elif digest:
            document = documents.persisted(digest)
        else:
            raise Unreadable("invalid_request", 'Send a query, as in {"query": "{ me { name } }"}.')
        return Request(self, document, document.operation(name), variables or {})


class Request:
    """One operation with its variables."""

    __slots__ = ("_arguments", "_document", "_engine", "_given", "_operation", "_plan", "_variables", "kind")

    def __init__(
        self, engine: Engine, document: Document, operation: OperationDefinitionNode, given: dict[str, Any]
    ) -> None:
        self.kind = operation.operation
        self._engine = engine
        self._document = document
        self._operation = operation
        self._given = given
        self._variables: VariableValues | None = None
        self._arguments = document.plain_arguments(operation, given)
        try:
            plain = self._arguments is not None
            self._plan = document.plan(operation) if plain else document.plan(operation, self._coerced())
        except GraphQLError as error:  # Such as null for a directive's `if`.
            raise Rejected([error]) from None
        logs.set_anonymous(self._plan.anonymous)  # To mention a card is not enough to stay out of the log.

    def _coerced(self) -> VariableValues:
        if self._variables is None:
            definitions = self._operation.variable_definitions or ()
            variables = get_variable_values(self._document.schema, definitions, self._given, MOST_ERRORS)
            if isinstance(variables, list):
                raise Rejected(variables)
            self._variables, self._given = variables, {}
        return self._variables

    def _resolve(self, field: RootField, call: Call) -> Awaitable[Any]:
        arguments = field.arguments(self._coerced()) if self._arguments is None else self._arguments
        return field.resolve(call, arguments)

    @property
    def anonymous(self) -> bool:
        return self._plan.anonymous

    def answer(self, call: Call) -> Awaitable[Result]:
        """For a query or a mutation. Root fields run in turn, and the first to fail ends it."""
        fields = self._plan.fields
        if call.services.commands.full and fields and fields[0].is_command:
            return self._too_busy()
        return call.meter.run(self._answer(call))

    async def _too_busy(self) -> Result:
        """The sooner it is refused, the more time is left for those that are not."""
        metrics.count_command("too_busy")
        self._plan.when_busy = self._plan.when_busy or failure(too_busy(), self._plan.fields[0])
        return self._plan.when_busy

    async def _answer(self, call: Call) -> Result:
        result: Result = {"data": {}}
        budget = Budget(self._engine.settings.max_graphql_answer_bytes)
        for field in self._plan.fields:
            try:
                self._complete(field, await self._resolve(field, call), result, budget)
            except Exception as error:
                result["data"] = None
                result.setdefault("errors", []).extend(errors_for(error, field))
            if result["data"] is None:
                break
        return result

    @asynccontextmanager
    async def following(self, call: Call) -> AsyncIterator[AsyncIterator[Any]]:
        """For a subscription: the values to `render`."""
        if not self._plan.fields:
            raise Unreadable("invalid_query", "A subscription must select one field.")
        field = self._plan.fields[0]
        try:
            holder = (await call.caller()).id if self._document.is_heavy else None
            values = await call.meter.run(self._resolve(field, call))
        except Unavailable:
            raise  # Not the operation's fault, so the transport has its client come back.
        except Exception as error:
            raise Rejected([located_error(error, field.nodes, [field.key])]) from None
        async with aclosing(values):
            with self._engine.documents.held(self._document, holder) if holder else _NOTHING:
                yield values

    def render(self, call: Call, value: object) -> bytes:
        field, engine = self._plan.fields[0], self._engine
        is_event = type(value) is Shown
        texts = engine.event_texts if is_event else engine.view_texts
        if text := texts.find(field, value):
            return text
        began = 0 if is_event else thread_time()
        result: Result = {"data": {}}
        self._complete(field, value, result, Budget(engine.settings.max_graphql_answer_bytes))
        text = encode(result)
        texts.keep(field, value, text)
        call.meter.tally(EVENT_BYTE_SECONDS * len(text) if is_event else thread_time() - began)
        return text

    def _complete(self, field: RootField, value: Any, result: Result, budget: Budget) -> None:
        try:
            result["data"][field.key] = budget.project(field.shape, value)
        except Exception:
            executed = self._execute(field, value)
            result["data"] = executed.data and result["data"] | {field.key: to_json(executed.data[field.key])}
            for error in executed.errors or ():
                give_code(error)
                result.setdefault("errors", []).append(error.formatted)
        if budget.left < 0:
            raise self._too_large()

    def _execute(self, field: RootField, value: Any) -> ExecutionResult:
        """Complete one root field with the stock executor, which knows where each error and null goes."""

        def with_value(resolve: Any, source: Any, info: GraphQLResolveInfo[Any], **arguments: Any) -> Any:
            return value if info.path.prev is None else resolve(source, info, **arguments)

        alone = OperationDefinitionNode(
            operation=self.kind,
            variable_definitions=self._operation.variable_definitions,
            selection_set=SelectionSetNode(selections=tuple(field.nodes)),
        )
        fragments = [fragment.definition for fragment in self._document.fragments.values()]
        executed = execute(
            self._document.schema,
            DocumentNode(definitions=(alone, *fragments)),
            variable_values={name: source.value for name, source in self._coerced().sources.items()},
            middleware=[with_value],
        )
        assert isinstance(executed, ExecutionResult)
        return executed

    def _too_large(self) -> Refusal:
        most = self._engine.settings.max_graphql_answer_bytes
        done = " The mutation itself was done." if self.kind is OperationType.MUTATION else ""
        return TooLarge(
            "answer_too_large", f"An answer may have {most:,} bytes. Select less, or use REST.{done}"
        )
