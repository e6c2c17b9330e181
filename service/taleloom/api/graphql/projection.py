"""A selection compiled to shapes, from which the core gives what the executor would, much faster.

It handles no errors: when it raises, execution.py gives that value to the executor instead.
"""

from collections.abc import Callable
from functools import cache, partial
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from graphql import (
    GraphQLEnumType,
    GraphQLField,
    GraphQLList,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLSchema,
    OperationDefinitionNode,
    get_argument_values,
    is_abstract_type,
    is_leaf_type,
)
from pydantic_core import to_json

from taleloom.api.graphql.core_adapter import (
    FieldDetailsList,
    FragmentDetails,
    GroupedFieldSet,
    VariableValues,
    collect_fields,
    collect_subfields,
)
from taleloom.api.graphql.strawberry_adapter import definition_of

# A shape is one of these kinds, whether it may be null, and a detail. core_rs/src/bindings/projection.rs has
# the same numbers. A leaf's detail gives a value's JSON, a list's is the shape of its items, an object's
# returns its steps, and an abstract type's returns those of a given value.
TEXT, WHOLE, FLAG, SCALAR, LIST, OBJECT, ABSTRACT = range(7)
_LEAVES = {"String": TEXT, "ID": TEXT, "Int": WHOLE, "Boolean": FLAG}

Shape = tuple[int, bool, Any]
Step = tuple[bytes, Callable[[Any], Any], Shape]  # The JSON before a value, what reads it, and its shape.


class Projector:
    """For one operation and one choice of its Boolean variables. Each part is compiled when first reached."""

    def __init__(
        self,
        schema: GraphQLSchema,
        fragments: dict[str, FragmentDetails],
        operation: OperationDefinitionNode,
        switches: VariableValues,
    ) -> None:
        self._schema = schema
        self._fragments = fragments
        self._operation = operation
        self._switches = switches
        self._objects: dict[tuple[object, ...], Any] = {}
        self.info: Any = SimpleNamespace(schema=schema, field_name="")  # All that any resolver reads of it.
        self.compiled_fields = 0

    def root_fields(self, root: GraphQLObjectType) -> GroupedFieldSet:
        return collect_fields(self._schema, self._fragments, self._switches, root, self._operation)[0]

    def of(self, kind: Any, asked: FieldDetailsList) -> Shape:
        nullable = not isinstance(kind, GraphQLNonNull)
        kind = kind if nullable else kind.of_type
        if isinstance(kind, GraphQLList):
            return LIST, nullable, self.of(kind.of_type, asked)
        if is_leaf_type(kind):
            return _LEAVES.get(kind.name, SCALAR), nullable, _writer_of(kind)
        return ABSTRACT if is_abstract_type(kind) else OBJECT, nullable, self._steps_of(kind, asked)

    def _steps_of(self, kind: Any, asked: FieldDetailsList) -> Any:
        # Shared, or a selection on an interface would be compiled anew under each type that has it.
        key = (kind, *(id(each.node) for each in asked))
        if key not in self._objects:
            self._objects[key] = (
                self._choosing(kind, asked)
                if is_abstract_type(kind)
                else cache(partial(self._steps, kind, asked))
            )
        return self._objects[key]

    def _choosing(self, kind: Any, asked: FieldDetailsList) -> Callable[[Any], list[Step]]:
        by_name: dict[str, list[Step]] = {}

        def steps_for(value: Any) -> list[Step]:
            name = kind.resolve_type(value, self.info, kind)
            if name not in by_name:
                by_name[name] = self._steps_of(self._schema.type_map[name], asked)()
            return by_name[name]

        return steps_for

    def _steps(self, kind: GraphQLObjectType, asked: FieldDetailsList) -> list[Step]:
        found = collect_subfields(self._schema, self._fragments, self._switches, self._operation, kind, asked)
        steps: list[Step] = []
        for key, details in found.grouped_field_set.items():
            name, before = details[0].node.name.value, b'%s"%s":' % (b"," if steps else b"", key.encode())
            if name == "__typename":
                steps.append((before, lambda _: kind.name, (TEXT, False, to_json)))
            else:
                field = kind.fields[name]
                steps.append((before, self._reader(field, details), self.of(field.type, details)))
        self.compiled_fields += len(steps)
        return steps

    def _reader(self, field: GraphQLField, asked: FieldDetailsList) -> Callable[[Any], Any]:
        if definition := definition_of(field):
            reader: Callable[[Any], Any] = definition.metadata.get("resolve") or attrgetter(
                definition.python_name
            )
            return reader
        # Introspection, whose only arguments below the root are Boolean.
        resolve: Any = field.resolve
        arguments = get_argument_values(field, asked[0].node, self._switches)
        return lambda value: resolve(value, self.info, **arguments)


@cache
def _writer_of(kind: Any) -> Callable[[Any], bytes]:
    def write(value: Any) -> bytes:
        return to_json(kind.coerce_output_value(value))

    # An enum has few values, and the executor is slow to find each one's name.
    return cache(write) if isinstance(kind, GraphQLEnumType) else write
