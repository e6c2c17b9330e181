"""A root field's arguments, as REST would have sent them. Null counts as left out."""

from typing import Any, Self

from graphql import (
    FieldNode,
    GraphQLEnumType,
    GraphQLField,
    GraphQLInputObjectType,
    GraphQLList,
    GraphQLNonNull,
    GraphQLSchema,
    OperationDefinitionNode,
    VariableNode,
    get_argument_values,
    get_named_type,
    get_nullable_type,
    type_from_ast,
)

from taleloom.api.graphql.core_adapter import VariableValues
from taleloom.api.graphql.strawberry_adapter import definition_of, to_camel_case
from taleloom.models import MAX_INT

Arguments = dict[str, Any]

_EXACT = {"String": str, "ID": str, "Int": int, "Boolean": bool}


def python_names(field: GraphQLField) -> dict[str, str]:
    return {to_camel_case(each.python_name): each.python_name for each in definition_of(field).arguments}


def coerced_arguments(
    field: GraphQLField, node: FieldNode, names: dict[str, str], variables: VariableValues
) -> Arguments:
    given = get_argument_values(field, node, variables)
    return {names[name]: _plain(value, field.args[name].type) for name, value in given.items()}


def _plain(value: Any, kind: Any) -> Any:
    if value is None or type(value) in (str, int, bool):
        return value
    kind = get_nullable_type(kind)
    if isinstance(kind, GraphQLInputObjectType):
        return {
            definition_of(kind.fields[name]).python_name: _plain(item, kind.fields[name].type)
            for name, item in value.items()
            if item is not None
        }
    if isinstance(kind, GraphQLList):
        return [_plain(item, kind.of_type) for item in value]
    return value.value if isinstance(kind, GraphQLEnumType) else value


class _NeedsCoercion(Exception):
    pass


class PlainVariables:
    """Most operations have one field, whose arguments are variables of just the right types.

    Those are read in one pass. Anything else, and so every fault, is left to the executor's own coercion.
    """

    def __init__(self, wanted: list[tuple[str, str, Any]]) -> None:
        self._wanted = wanted  # Each variable, the argument that it fills, and its type.

    @classmethod
    def of(cls, schema: GraphQLSchema, operation: OperationDefinitionNode) -> Self | None:
        root: Any = schema.get_root_type(operation.operation)
        match operation.selection_set.selections:
            case [FieldNode() as node] if node.name.value in root.fields:
                names = python_names(root.fields[node.name.value])
            case _:
                return None
        kinds: dict[str, Any] = {}
        for definition in operation.variable_definitions or ():
            kind = kinds[definition.variable.name.value] = type_from_ast(schema, definition.type)
            # Only a Boolean has a use below the root.
            if definition.default_value or getattr(get_named_type(kind), "name", "") == "Boolean":
                return None
        wanted = []
        for argument in node.arguments or ():
            if not isinstance(argument.value, VariableNode):
                return None
            variable = argument.value.name.value
            wanted.append((variable, names[argument.name.value], kinds[variable]))
        return cls(wanted)

    def read(self, given: dict[str, Any]) -> Arguments | None:
        try:
            return {
                argument: value
                for variable, argument, kind in self._wanted
                if (value := _exact(given.get(variable), kind)) is not None
            }
        except _NeedsCoercion:
            return None


def _exact(value: Any, kind: Any) -> Any:
    if type(kind) is GraphQLNonNull:
        kind = kind.of_type
    elif value is None:
        return None
    if type(kind) is GraphQLList:
        if type(value) is list:
            return [_exact(item, kind.of_type) for item in value]
    elif type(value) is _EXACT.get(kind.name):
        if type(value) is not int or -MAX_INT <= value <= MAX_INT:
            return value
    elif type(value) is dict and isinstance(kind, GraphQLInputObjectType):
        if value.keys() <= kind.fields.keys():
            return {
                definition_of(field).python_name: item
                for name, field in kind.fields.items()
                if (item := _exact(value.get(name), field.type)) is not None
            }
    elif type(value) is str and isinstance(kind, GraphQLEnumType) and value in kind.values:
        return _plain(kind.values[value].value, kind)
    raise _NeedsCoercion
