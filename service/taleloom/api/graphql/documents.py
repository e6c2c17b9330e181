"""Documents, each parsed, measured and validated once, in a cache bounded by their weight."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from hashlib import sha256
from typing import Any
from weakref import WeakValueDictionary

from graphql import (
    DocumentNode,
    GraphQLError,
    GraphQLSchema,
    OperationDefinitionNode,
    parse,
    validate,
)

from taleloom.api.graphql import core_adapter, limits
from taleloom.api.graphql.arguments import Arguments, PlainVariables
from taleloom.api.graphql.core_adapter import FragmentDetails, VariableValues
from taleloom.api.graphql.plans import Plan
from taleloom.api.graphql.schema import give_code
from taleloom.refusals import TooMany, Unavailable, Unreadable
from taleloom.settings import Settings

MOST_ERRORS = 20
MOST_PLANS = 16
MOST_WAITING = 64

# Validation is slow, so a longer document is read in a thread, where it takes turns with play.
SHORT_DOCUMENT = 500
CHARACTERS_TO_A_REQUEST = 100

# What each takes in memory, rounded up from tracemalloc's figures.
TOKEN_BYTES = 600
FIELD_BYTES = 1500
DOCUMENT_BYTES = 4000
HEAVY_BYTES = 256 * 1024

_NO_VARIABLES = VariableValues({}, {})


class Rejected(Exception):
    """A request that never began to run. Its errors are ready to send."""

    def __init__(self, errors: list[GraphQLError]) -> None:
        for error in errors:
            give_code(error)
        self.errors: list[Any] = [error.formatted for error in errors]


class UnknownHash(Rejected):
    """Apollo's clients know this error by its exact words, and then send the document itself."""

    def __init__(self) -> None:
        code = {"code": "PERSISTED_QUERY_NOT_FOUND"}
        super().__init__([GraphQLError("PersistedQueryNotFound", extensions=code)])


def hash_in(extensions: object) -> str | None:
    """The SHA-256 that stands for the document, in Apollo's automatic persisted queries."""
    match extensions:
        case {"persistedQuery": {"sha256Hash": str(digest)}}:
            return digest
    return None


class Document:
    def __init__(self, schema: GraphQLSchema, query: str, tree: DocumentNode) -> None:
        self.schema = schema
        self.query = query
        self.fragments = {name: FragmentDetails(node) for name, node in limits.fragments_of(tree).items()}
        self._operations = [node for node in tree.definitions if isinstance(node, OperationDefinitionNode)]
        self._plans: dict[tuple[object, ...], Plan] = {}
        self._plain = {id(each): PlainVariables.of(schema, each) for each in self._operations}
        self._own_weight = DOCUMENT_BYTES + 8 * len(query) + TOKEN_BYTES * tree.token_count
        self.is_heavy = self._own_weight > HEAVY_BYTES

    @property
    def weight(self) -> int:
        weight = self._own_weight
        for plan in self._plans.values():
            weight += FIELD_BYTES * (len(plan.fields) + plan.projector.compiled_fields)
        return weight

    def operation(self, name: str | None) -> OperationDefinitionNode:
        if name is None and len(self._operations) == 1:
            return self._operations[0]
        for operation in self._operations:
            if operation.name and operation.name.value == name:
                return operation
        raise Unreadable("invalid_request", "Send one operation, or give the name of one in operationName.")

    def plain_arguments(self, operation: OperationDefinitionNode, given: dict[str, Any]) -> Arguments | None:
        """Those of its one root field, if they need no coercion. Its plan then depends on no variable."""
        plain = self._plain[id(operation)]
        return plain.read(given) if plain else None

    def plan(self, operation: OperationDefinitionNode, variables: VariableValues = _NO_VARIABLES) -> Plan:
        """Below the root, only a Boolean can change what is selected."""
        if not variables.coerced and (plan := self._plans.get((id(operation),))):
            return plan
        given = variables.coerced
        switches = {name: value for name, value in given.items() if value is None or type(value) is bool}
        key = (id(operation), *switches.items())
        plan = self._plans.get(key)
        if plan is None:
            sources = {name: variables.sources[name] for name in switches}
            plan = Plan(self.schema, self.fragments, operation, VariableValues(sources, switches))
            if len(self._plans) >= MOST_PLANS:
                del self._plans[next(iter(self._plans))]
            self._plans[key] = plan
        return plan


class Documents:
    def __init__(self, schema: GraphQLSchema, settings: Settings) -> None:
        self._schema = schema
        self._settings = settings
        self._cached: OrderedDict[str, tuple[Document, int]] = OrderedDict()
        # A document that a subscription still holds is shared, even once the cache has let go of it.
        self._alive: WeakValueDictionary[str, Document] = WeakValueDictionary()
        self._by_hash: WeakValueDictionary[str, Document] = WeakValueDictionary()
        self._reading: dict[str, asyncio.Future[Document]] = {}
        self._reader = ThreadPoolExecutor(1, "documents")
        self._held: dict[str, list[Document]] = {}
        self.weight = 0

    def cost_of_reading(self, query: str) -> int:
        """As a number of requests. It is nothing for a document that has been read already."""
        return 0 if query in self._cached or query in self._alive else len(query) // CHARACTERS_TO_A_REQUEST

    async def get(self, query: str) -> Document:
        document, weight = self._cached.get(query) or (self._alive.get(query), 0)
        if document and document.weight == weight:
            self._cached.move_to_end(query)
            return document
        if document is None:
            if len(query) > self._settings.max_graphql_characters:
                raise limits.too_long(f"{self._settings.max_graphql_characters:,} characters")
            document = self._read(query) if len(query) <= SHORT_DOCUMENT else await self._read_aside(query)
            self._alive[query] = document
        self._keep(query, document)
        return document

    def persist(self, digest: str, document: Document) -> None:
        """For as long as it stays cached. A wrong hash is ignored, or one caller could replace another's."""
        if sha256(document.query.encode(errors="surrogatepass")).hexdigest() == digest:
            self._by_hash[digest] = document

    def persisted(self, digest: str) -> Document:
        if (document := self._by_hash.get(digest)) is None:
            raise UnknownHash
        self._keep(document.query, document)
        return document

    @contextmanager
    def held(self, document: Document, caller: str) -> Iterator[None]:
        """A subscription keeps its document, whatever the cache does, so heavy ones are rationed."""
        held = self._held.setdefault(caller, [])
        held.append(document)
        try:
            if sum(each.weight for each in set(held)) > self._settings.max_document_bytes_per_caller:
                raise TooMany(
                    "too_many_documents", "Your subscriptions hold too many long documents. Reuse one."
                )
            yield
        finally:
            held.remove(document)
            if not held:
                del self._held[caller]

    def _keep(self, query: str, document: Document) -> None:
        # Weighed at each use, since its plans grow as they meet new types.
        _, before = self._cached.pop(query, (None, 0))
        weight = document.weight
        self._cached[query] = (document, weight)
        self.weight += weight - before
        while self.weight > self._settings.cached_document_bytes:
            self.weight -= self._cached.popitem(last=False)[1][1]

    async def _read_aside(self, query: str) -> Document:
        if query not in self._reading:
            if len(self._reading) >= MOST_WAITING:
                raise Unavailable(
                    "too_busy", "Too many new documents are being read. Try again.", retry_after=1
                )
            self._reading[query] = asyncio.get_running_loop().run_in_executor(self._reader, self._read, query)
            self._reading[query].add_done_callback(lambda _: self._reading.pop(query).exception())
        return await asyncio.shield(self._reading[query])

    def _read(self, query: str) -> Document:
        settings = self._settings
        try:
            tree = parse(query, max_tokens=settings.max_graphql_tokens, allow_empty_selection_sets=False)
            limits.require_modest_shape(tree, settings)
            if errors := validate(self._schema, tree, max_errors=MOST_ERRORS):
                if core_adapter.is_too_costly_to_validate(errors[-1]):
                    sentence = (
                        "This is too much work to validate. Repeat fewer fields, or nest fewer fragments."
                    )
                    raise Unreadable("query_too_costly", sentence)
                raise Rejected(errors)
            limits.require_modest_cost(self._schema, tree, settings)
        except GraphQLError as error:
            if core_adapter.has_too_many_tokens(error, settings.max_graphql_tokens):
                raise limits.too_long(f"{settings.max_graphql_tokens:,} tokens") from None
            if core_adapter.is_too_deep(error):
                raise limits.too_deep(settings) from None
            raise Rejected([error]) from None
        except RecursionError:
            raise limits.too_deep(settings) from None
        return Document(self._schema, query, tree)
