"""A clone shares nothing that can change."""

from collections import Counter, defaultdict, deque
from copy import deepcopy
from dataclasses import dataclass

import pytest
from pydantic import BaseModel

from taleloom.kit import Entry, Model, Pile, State
from taleloom.kit.testing import sit


@dataclass
class Holder(State):
    value: object


@dataclass
class Loose:
    items: list[int]


@dataclass(frozen=True)
class FrozenOutside:
    items: list[int]


class Unfrozen(BaseModel):
    items: list[int]


class FrozenModel(Model):
    items: list[int]


class Settled(Model):
    items: tuple[int, ...]


CHANGES = {
    "set": ({1}, lambda value: value.add(2)),
    "deque": (deque([1]), lambda value: value.append(2)),
    "Counter": (Counter("a"), lambda value: value.update("a")),
    "defaultdict": (defaultdict(list, a=[1]), lambda value: value["a"].append(2)),
    "bytearray": (bytearray(b"a"), lambda value: value.append(2)),
    "list in a tuple": (([1],), lambda value: value[0].append(2)),
    "set in a dict in a list": ([{"a": {1}}], lambda value: value[0]["a"].add(2)),
    **{
        kind.__name__: (kind(items=[1]), lambda value: value.items.append(2))
        for kind in (Loose, FrozenOutside, Unfrozen, FrozenModel)
    },
}


@pytest.mark.parametrize(("value", "change"), CHANGES.values(), ids=CHANGES)
def test_changing_a_clone_leaves_the_original(value, change):
    original = Holder(deepcopy(value))
    clone = original.clone()
    assert type(clone.value) is type(value)
    change(clone.value)
    assert original.value == value != clone.value


def test_what_cannot_change_is_shared():
    original = Holder(Settled(items=(1,)))
    assert original.clone().value is original.value


def test_a_state_that_holds_itself_is_an_error_and_not_a_crash():
    original = Holder([])
    original.value.append(original)
    with pytest.raises(RecursionError):
        original.clone()


def test_a_piles_clone_is_added_to_and_amended_alone():
    class Note(Entry):
        text: str

    original = Pile("notes")
    original.add(Note(ref="1", text="first"))
    added, amended = original.clone(), original.clone()
    added.add(Note(ref="2", text="second"))
    amended.amend("1", text="changed")
    texts = [[note.text for note in pile.newest_first()] for pile in (original, added, amended)]
    assert texts == [["first"], ["second", "first"], ["changed"]]


def test_a_command_that_is_refused_halfway_changes_nothing(edited):
    game = edited(
        *("from statistics", "from collections import deque\nfrom statistics"),
        *("    round: int = 0\n", "    round: int = 0\n    log: deque[int] = field(default_factory=deque)\n"),
        *("        game.bid, game.turn =", "        game.log.append(1)\n        game.bid, game.turn ="),
        *("face=self.face))\n", "face=self.face))\n        raise kit.AgainstTheRules('late', 'No.')\n"),
    )
    table, (ada, _) = sit(game.RULES, ["Ada", "Bo"])
    ada.does(game.Start())
    assert ada.tries(game.Bid(count=1, face=1)).code == "late"
    assert not table.game.log
