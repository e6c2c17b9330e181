"""Variables that are read in one pass give the arguments that the executor's own coercion gives."""

from random import Random

from graphql import (
    get_nullable_type,
    get_variable_values,
    is_enum_type,
    is_input_object_type,
    is_list_type,
    parse,
)

from taleloom.api.graphql.arguments import PlainVariables, coerced_arguments, python_names
from tests.api.documents import SCHEMA

ODD = [None, True, 0, -1, 2**31, -(2**31), 1.0, 1.5, "", "7", "tarot", [], [None], ["a"], {}, {"x": 1}]
FITTING = {"Int": 3, "Boolean": False, "Float": 0.5, "DateTime": "2026-01-01T00:00:00Z"}


def value_for(kind, chance):
    kind = get_nullable_type(kind)
    if chance.random() < 0.04:
        return chance.choice(ODD)
    if is_list_type(kind):
        return [value_for(kind.of_type, chance) for _ in range(chance.randrange(3))]
    if is_input_object_type(kind):
        return values_for(kind.fields, chance)
    return chance.choice(list(kind.values)) if is_enum_type(kind) else FITTING.get(kind.name, "é\ud83c")


def values_for(fields, chance):
    return {name: value_for(field.type, chance) for name, field in fields.items() if chance.random() < 0.95}


def operation_of(name, field):
    declared = ", ".join(f"${each}: {argument.type}" for each, argument in field.args.items())
    passed = ", ".join(f"{each}: ${each}" for each in field.args)
    return parse(f"mutation ({declared}) {{ {name}({passed}) }}").definitions[0]


def test_every_mutation():
    chance, read, declined = Random(1), 0, 0
    for name, field in SCHEMA.mutation_type.fields.items():
        operation = field.args and operation_of(name, field)
        plain = operation and PlainVariables.of(SCHEMA, operation)
        for _ in range(30 if plain else 0):
            given = values_for(field.args, chance)
            if (ours := plain.read(given)) is None:
                declined += 1
                continue
            variables = get_variable_values(SCHEMA, operation.variable_definitions, given)
            assert not isinstance(variables, list), (name, given)
            stock = coerced_arguments(
                field, operation.selection_set.selections[0], python_names(field), variables
            )
            assert repr(ours) == repr({key: value for key, value in stock.items() if value is not None})
            read += 1
    assert read > declined > 300
