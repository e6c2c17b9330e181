"""Collections that grow without end. The state keeps their recent entries, and the database the rest."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import Field
from pydantic_core import to_jsonable_python

from taleloom.kit.state import State
from taleloom.models import Model
from taleloom.refusals import AgainstTheRules
from taleloom.validation import in_words

RECENT = 20


class Entry(Model):
    """One item of a pile. Spectators can page through piles, so an entry holds no secret."""

    # Not `id`: clients' caches take that to be unique across tables and across past views.
    ref: str
    """What commands and events call this entry, within its table and collection."""


E = TypeVar("E", bound=Entry)


class Write(NamedTuple):
    """A new entry, or the fields of one that changed."""

    pile: str
    number: int
    seq: int
    fields: dict[str, Any]


class NotAtHand(Exception):
    """A rule asked for an older entry. Whoever runs the command fetches it and starts again."""

    def __init__(self, pile: str, number: int) -> None:
        self.pile = pile
        self.number = number


@dataclass
class Pile(State, Generic[E]):
    """Rules may `get` any entry. `evolve` only adds and amends, since replay fetches nothing."""

    name: str
    count: int = 0
    recent: dict[str, E] = field(default_factory=dict)
    fetched: Annotated[dict[str, E], Field(exclude=True)] = field(default_factory=dict)
    # By entry, since the store keeps one row for each entry and event.
    unwritten: Annotated[dict[int, dict[str, Any]], Field(exclude=True)] = field(default_factory=dict)

    def clone(self) -> "Pile[E]":
        return Pile(self.name, self.count, self.recent, {}, {})  # `recent` is replaced, never changed.

    @property
    def next_ref(self) -> str:
        return str(self.count + 1)

    def newest_first(self) -> list[E]:
        """The recent entries: what `actions` and views may use."""
        return list(reversed(self.recent.values()))

    def get(self, ref: str) -> E:
        if entry := self.recent.get(ref) or self.fetched.get(ref):
            return entry
        if ref.isascii() and ref.isdigit() and ref[0] != "0" and int(ref) <= self.count:
            raise NotAtHand(self.name, int(ref))
        known = f"They are numbered from 1 to {self.count}" if self.count else "There are none yet"
        kind = in_words(self.name)
        raise AgainstTheRules("no_such_entry", f"That is not among this table's {kind}. {known}.")

    def add(self, entry: E) -> None:
        assert entry.ref == self.next_ref
        self.count += 1
        self.recent = dict([*self.recent.items(), (entry.ref, entry)][-RECENT:])
        self.unwritten[self.count] = entry.model_dump(mode="json", round_trip=True)

    def amend(self, ref: str, **changes: Any) -> None:
        self.recent = dict(self.recent)
        for held in (self.recent, self.fetched):
            if ref in held:
                held[ref] = held[ref].model_copy(update=changes)
        self.unwritten.setdefault(int(ref), {}).update(to_jsonable_python(changes, round_trip=True))
