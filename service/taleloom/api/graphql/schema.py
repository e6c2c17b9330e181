"""The schema: a root field for each operation."""

import inspect
import json
from collections.abc import AsyncGenerator, Awaitable, Callable
from datetime import datetime
from functools import cache
from types import NoneType
from typing import Annotated, Any, get_args

import strawberry
from graphql import GraphQLError
from strawberry.types import ExecutionContext

from taleloom.api.errors import as_refusal
from taleloom.api.graphql.connections import connection_type, emptied, is_page
from taleloom.api.graphql.core_adapter import is_bad_variable, pass_unlisted_members
from taleloom.api.graphql.strawberry_adapter import core_schema, to_camel_case
from taleloom.api.graphql.types import (
    annotation_of,
    build,
    event_types,
    graphql_type,
    input_type,
    output_type,
    plain,
)
from taleloom.api.operation import Call, Operation, Root
from taleloom.api.operations import OPERATIONS
from taleloom.errors import GameError
from taleloom.refusals import Malformed

ROOTS: dict[Root, str] = {
    "query": "What can be read.",
    "mutation": "What can be done. A game's own mutations carry its prefix.",
    "subscription": "What can be followed, over graphql-transport-ws, server-sent events or multipart HTTP.",
}

_ENCODER = json.JSONEncoder(default=datetime.isoformat)


def _argument(name: str, kind: Any, description: str | None, required: bool) -> inspect.Parameter:
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if required else strawberry.UNSET,
        annotation=Annotated[kind if required else kind | None, strawberry.argument(description=description)],
    )


def _arguments(operation: Operation) -> list[inspect.Parameter]:
    arguments = []
    for name, field in operation.parameters.model_fields.items():
        kind = graphql_type(annotation_of(field), input_type, name)
        if is_page(operation.returns):
            name, kind = {"limit": ("first", int), "after": ("after", str), "before": ("before", str)}.get(
                name, (name, kind)
            )
        arguments.append(_argument(name, kind, field.description, field.is_required()))
    if operation.body and operation.body.model_fields:
        required = any(field.is_required() for field in operation.body.model_fields.values())
        body = _argument("input", input_type(operation.body), "What to send.", required)
        arguments.insert(sum(argument.default is argument.empty for argument in arguments), body)
    return arguments


def _returns(operation: Operation) -> Any:
    if operation.root == "subscription":
        return AsyncGenerator[graphql_type(get_args(operation.returns)[0], output_type), None]  # type: ignore[misc]
    if operation.returns is NoneType:
        return bool
    if is_page(operation.returns):
        return connection_type(operation.returns)
    return graphql_type(operation.returns, output_type)


def run_operation(operation: Operation, call: Call, arguments: dict[str, Any]) -> Awaitable[Any]:
    """Each argument is as REST would have sent it."""
    given = {name: value for name, value in arguments.items() if value is not None}
    if "first" in given:
        if "last" in given:
            sentence = "Give `first` to page forward or `last` to page backward, not both."
            raise Malformed("invalid_input", sentence)
        if given["first"] == 0:  # Relay allows it, and REST's `limit` does not.
            return _then(emptied, run_operation(operation, call, given | {"first": 1}))
        given["limit"] = given.pop("first")
    body = given.pop("input", None)
    running = operation.run(call, given, _ENCODER.encode(body) if body else "{}")
    return _then(lambda _: True, running) if operation.returns is NoneType else running


async def _then(change: Callable[[Any], Any], running: Awaitable[Any]) -> Any:
    return change(await running)


def _root_field(operation: Operation) -> Any:
    # The server runs plans.py instead. This is the stock way, which the tests hold that one to.
    async def resolve(info: strawberry.Info[Any, Any], **arguments: Any) -> Any:
        given = {name: plain(value) for name, value in arguments.items() if value is not strawberry.UNSET}
        return await run_operation(operation, info.context["call"], given)

    info = inspect.Parameter("info", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=strawberry.Info)
    signature = inspect.Signature([info, *_arguments(operation)], return_annotation=_returns(operation))
    resolve.__signature__ = signature  # type: ignore[attr-defined]
    define: Any = strawberry.subscription if operation.root == "subscription" else strawberry.field
    return define(resolver=resolve, description=operation.description, metadata={"operation": operation})


def _root(root: Root) -> Any:
    fields = {}
    for operation in (each for each in OPERATIONS if each.root == root):
        if operation.name in fields:
            name = to_camel_case(operation.name)
            raise GameError(f"The {root} {name} of {operation.topic} is taken. Rename it, or its prefix.")
        fields[operation.name] = _root_field(operation)
    return build(root.capitalize(), ROOTS[root], {}, **fields)


def give_code(error: GraphQLError) -> None:
    """Every error gets the code that REST would give, and an unexpected one is masked."""
    cause: BaseException | None = error
    while isinstance(cause, GraphQLError):
        if cause.path and cause.original_error is None:
            break  # The executor found fault with what a resolver returned.
        cause = cause.original_error
    if cause is None:
        code = "invalid_input" if is_bad_variable(error) else "invalid_query"
        error.extensions = {"code": code} | (error.extensions or {})
        return
    refusal = as_refusal(cause)
    details = {
        "status": refusal.status,
        "retryAfter": refusal.retry_after,
        "position": refusal.position,
        "field": refusal.field and ".".join(map(to_camel_case, refusal.field.split("."))),
    }
    error.message = refusal.message
    error.extensions = {"code": refusal.code} | {
        name: value for name, value in details.items() if value is not None
    }


class Schema(strawberry.Schema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        for error in errors:
            give_code(error)


@cache
def graphql_schema() -> Schema:
    schema = Schema(_root("query"), _root("mutation"), _root("subscription"), types=event_types())
    pass_unlisted_members(core_schema(schema).type_map["GameId"])  # For tables whose game is not installed.
    return schema
