import json

import pytest

from taleloom.api.rest.openapi import openapi_document
from tests.conformance import breaks, names
from tests.conformance.baseline import FILE, FOLDER, broken_promises, offered_today, promised


def test_this_release_has_a_baseline():
    assert FILE.exists(), "run make baseline"


@pytest.mark.conformance
@pytest.mark.parametrize("file", sorted(FOLDER.iterdir()), ids=lambda file: file.name)
def test_no_promise_to_clients_is_broken(file):
    assert broken_promises(promised(file), offered_today()) == []


def test_modules_commands_settings_and_the_sdk_are_promises_too():
    assert names.offered().keys() >= {
        "taleloom.dice.roll",
        "taleloom.dice.Roll.total",
        "taleloom.dice.Odds.notes",
        "taleloom.kit.Game.awaited",
        "taleloom.kit.testing.RandomPlay.run",
        "taleloom.client.Table.send",
        "taleloom admin ban --reason",
        "TALELOOM_PORT",
        "@taleloom/client LiveTable",
    }


@pytest.mark.parametrize(
    ("changed", "is_break"),
    [
        (lambda a, b=1, *, c=2: None, False),
        (lambda a=0, b=1, d=3, *, e=4, c=2: None, False),
        (lambda a, b=1, c=2, *more, **others: None, False),
        (lambda a, b=1: None, True),
        (lambda a, b, *, c=2: None, True),
        (lambda a, d=3, b=1, *, c=2: None, True),
        (lambda a, *, b=1, c=2: None, True),
        (lambda a, /, b=1, *, c=2: None, True),
        (lambda x, b=1, *, c=2: None, True),
        (lambda a, b=1, *, c=2, d: None, True),
        (None, True),
    ],
)
def test_each_kind_of_change_to_a_function_is_judged(changed, is_break):
    before = {"f": names.arguments_of(lambda a, b=1, *, c=2: None)}
    assert any(names.broken(before, {"f": names.arguments_of(changed)} if changed else {})) == is_break


def test_a_refusal_code_is_a_promise_too():
    today = offered_today()
    more = today | {"refusals": [*today["refusals"], "409 too_loud"]}
    assert broken_promises(more, today) == ["The refusal 409 too_loud was removed"]
    assert broken_promises(today, more) == []


GONE = object()
STRING, NULL = {"type": "string"}, {"type": "null"}
SAY = ("paths", "/v1/tables/{id}/commands/say", "post")
EVENTS = ("paths", "/v1/tables/{id}/events", "get")
TYPES = ("components", "schemas")
TEXT = (*TYPES, "SayInput", "properties", "text")


def parameter(name, required):
    return {"name": name, "in": "query", "required": required, "schema": STRING}


def added(item):
    return lambda items: [*items, item]


def found_after(*path, to):
    """The breaks in the real document, with one part of it changed."""
    document = node = json.loads(json.dumps(openapi_document()))
    for step in path[:-1]:
        node = node[step]
    if to is GONE:
        del node[path[-1]]
    else:
        node[path[-1]] = to(node[path[-1]]) if callable(to) else to
    return breaks.in_openapi(openapi_document(), document)


REST_BREAKS = [
    (SAY[:2], GONE, "commands/say was removed"),
    (("paths", "/v1/me", "delete"), GONE, "DELETE /v1/me was removed"),
    ((*SAY, "operationId"), "speak", "another operationId"),
    (("paths", "/v1/games", "get", "security"), [{"bearer": []}], "now needs a token"),
    ((*EVENTS, "parameters", 1), GONE, "query parameter after was removed"),
    ((*EVENTS, "parameters", 1, "required"), True, "after is now required"),
    ((*EVENTS, "parameters"), added(parameter("kind", True)), "kind is now required"),
    ((*EVENTS, "parameters", 1, "schema"), STRING, "after can no longer be integer"),
    ((*SAY, "requestBody"), GONE, "body was removed"),
    (("paths", "/v1/tables/{id}/commands/leave", "post", "requestBody", "required"), True, "now required"),
    ((*SAY, "responses", "200"), GONE, "no longer answers 200"),
    ((*SAY, "responses", "200", "headers"), GONE, "ETag was removed"),
    ((*SAY, "responses", "200", "content"), GONE, "application/json was removed"),
    (TEXT, GONE, "SayInput.text was removed"),
    ((*TEXT, "type"), "integer", "SayInput.text can no longer be string"),
    ((*TEXT, "maxLength"), 10, "tighter maxLength"),
    ((*TEXT, "minLength"), 2, "tighter minLength"),
    ((*TEXT, "pattern"), "^a", "another pattern"),
    ((*TEXT, "enum"), ["a"], "only some values"),
    ((*TYPES, "RollInput", "required"), ["label"], "RollInput.label is now required"),
    ((*TYPES, "RollInput", "properties", "label", "anyOf", 1), GONE, "label can no longer be null"),
    ((*TYPES, "RollInput", "properties", "visibility", "x-default"), "gm", "another default"),
    ((*TYPES, "Dialect", "enum"), ["roll20"], "Dialect can no longer be avrae"),
    ((*TYPES, "Table", "properties", "name"), GONE, "Table.name was removed"),
    ((*TYPES, "Table", "properties", "name"), {"anyOf": [STRING, NULL]}, "Table.name can now be null"),
    ((*TYPES, "Table", "required"), [], "Table.name may now be missing"),
    ((*TYPES, "Table", "properties", "seats", "items"), STRING, "Table.seats[] can no longer be Seat"),
    ((*TYPES, "Role", "enum"), GONE, "Role can now have any value"),
    ((*TYPES, "Envelope", "properties", "at", "format"), "date", "Envelope.at has another format"),
    ((*TYPES, "Said", "properties", "text"), GONE, "Said.text was removed"),
    ((*TYPES, "SaidEvent", "properties", "type", "const"), "spoke", "can no longer be said"),
    ((*TYPES, "GameState", "anyOf", 0), GONE, "GameState can no longer be"),
    ((*TYPES, "Problem", "properties", "code"), GONE, "Problem.code was removed"),
]

REST_ADDITIONS = [
    (("paths", "/v1/more"), {"get": {}}),
    ((*SAY, "description"), "Other words."),
    ((*EVENTS, "parameters"), added(parameter("kind", False))),
    ((*TEXT, "maxLength"), 8000),
    (TEXT, lambda text: {"anyOf": [text, NULL]}),
    ((*TYPES, "SayInput", "required"), []),
    ((*TYPES, "SayInput", "properties", "mood"), STRING),
    ((*TYPES, "Table", "properties", "motto"), STRING),
    ((*TYPES, "You", "properties", "seat"), STRING),
    ((*TYPES, "Dialect", "enum"), added("other")),
    ((*TYPES, "Role", "enum"), added("ghost")),
    ((*TYPES, "GameState", "anyOf"), added({"$ref": "#/components/schemas/You"})),
]


@pytest.mark.parametrize(("path", "to", "said"), REST_BREAKS, ids=[said for *_, said in REST_BREAKS])
def test_each_kind_of_break_in_rest_is_caught(path, to, said):
    assert said in "\n".join(found_after(*path, to=to))


@pytest.mark.parametrize(("path", "to"), REST_ADDITIONS)
def test_an_addition_to_rest_is_no_break(path, to):
    assert found_after(*path, to=to) == []


SDL = """
type Query { table(id: ID!, at: Int = 1): Table! event: Event say(input: SayInput): State }
type Table { name: String! role: Role }
interface Event { seq: Int! }
type Said implements Event { seq: Int! }
union State = Table | Said
enum Role { PLAYER SPECTATOR }
input SayInput { text: String! mood: String }
"""


@pytest.mark.parametrize(
    ("old", "new", "is_break"),
    [
        ("name: String! ", "", True),
        ("name: String!", "name: String", True),
        ("name: String!", "name: Int!", True),
        ("Said", "Spoke", True),
        (" implements Event", "", True),
        ("Table | Said", "Table", True),
        (" SPECTATOR", "", True),
        (", at: Int = 1", "", True),
        ("at: Int = 1", "at: Int = 2", True),
        ("id: ID!", "id: ID!, seat: ID!", True),
        ("input: SayInput", "input: SayInput!", True),
        (" mood: String", "", True),
        ("mood: String", "mood: String!", True),
        ("mood: String", "mood: String to: ID!", True),
        ("mood: String", "mood: String to: ID", False),
        ("role: Role", "role: Role! motto: String", False),
        ("id: ID!", "id: ID, seat: ID", False),
        ("union", "type Left implements Event { seq: Int! } union", False),
    ],
)
def test_each_kind_of_change_to_graphql_is_judged(old, new, is_break):
    assert old in SDL
    assert bool(breaks.in_graphql(SDL, SDL.replace(old, new))) == is_break
