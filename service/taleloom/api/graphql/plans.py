"""One operation of a document, made ready to run: its root fields, each with its handler and projection."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from graphql import (
    FieldNode,
    GraphQLObjectType,
    GraphQLSchema,
    OperationDefinitionNode,
    get_argument_values,
)

from taleloom.api import anonymity
from taleloom.api.graphql.arguments import Arguments, coerced_arguments, python_names
from taleloom.api.graphql.core_adapter import FieldDetailsList, FragmentDetails, VariableValues
from taleloom.api.graphql.projection import Projector, Shape
from taleloom.api.graphql.schema import run_operation
from taleloom.api.graphql.strawberry_adapter import definition_of
from taleloom.api.operation import Call
from taleloom.api.operations.play import CommandOperation


@dataclass(frozen=True, slots=True, eq=False)
class RootField:
    key: str
    nodes: list[FieldNode]
    arguments: Callable[[VariableValues], Arguments]
    resolve: Callable[[Call, Arguments], Awaitable[Any]]
    shape: Shape
    is_command: bool


class Plan:
    def __init__(
        self,
        schema: GraphQLSchema,
        fragments: dict[str, FragmentDetails],
        operation: OperationDefinitionNode,
        switches: VariableValues,
    ) -> None:
        root = schema.get_root_type(operation.operation)
        assert root is not None
        self.projector = Projector(schema, fragments, operation, switches)
        self.when_busy: dict[str, Any] | None = None
        self.fields = [
            self._root_field(schema, root, key, asked)
            for key, asked in self.projector.root_fields(root).items()
        ]
        self.anonymous = any(field.nodes[0].name.value in anonymity.FIELDS for field in self.fields)

    def _root_field(
        self, schema: GraphQLSchema, root: GraphQLObjectType, key: str, asked: FieldDetailsList
    ) -> RootField:
        node, info = asked[0].node, self.projector.info
        field: Any = schema.get_field(root, node.name.value)
        definition, nodes = definition_of(field), [each.node for each in asked]
        shape = self.projector.of(field.type, asked)
        if definition:
            operation = definition.metadata["operation"]
            arguments = partial(coerced_arguments, field, node, python_names(field))
            is_command = isinstance(operation, CommandOperation)
            return RootField(key, nodes, arguments, partial(run_operation, operation), shape, is_command)

        async def introspect(call: Call, arguments: Arguments) -> Any:
            if node.name.value == "__typename":
                return root.name
            call.admit_heavy()
            return field.resolve(None, info, **arguments)

        return RootField(key, nodes, partial(get_argument_values, field, node), introspect, shape, False)
