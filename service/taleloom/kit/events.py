"""What happened at a table, and who may know it."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic_core import to_jsonable_python

from taleloom.kit.audit import Audit
from taleloom.kit.chance import Draw
from taleloom.models import Model, snake_case

S = TypeVar("S")


class Event(Model, Generic[S]):
    """Subclass Public or Secret: an event is seen by nobody until it says by whom.

    An event that holds the outcome of randomness has a field `draw`, and an `audit` that redoes it.
    """

    tag: ClassVar[str]  # The stored and public name: the class's own, in snake_case.
    version: ClassVar[int] = 1
    on_table: ClassVar[bool] = False  # Its state is the Table, not the game.
    aside: ClassVar[bool] = False  # Talk and the like, which is not play and leaves `undo` open.
    discloses: ClassVar[bool] = False  # It shows something that was hidden, so cannot be undone.
    heading: ClassVar[int] = 0  # In the chronicle: 1 opens a chapter, 2 a section.

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls.tag = snake_case(cls.__name__)

    def __class_getitem__(cls, state: Any) -> Any:
        return cls  # The argument is for type checkers. Pydantic would build another model for it.

    def evolve(self, state: S, /) -> None:
        """Change the state. This is all that replay runs, so it decides nothing and draws nothing."""

    def tell(self, state: S, /) -> str:
        """What everyone is told, in a sentence or two. The state has already evolved."""
        raise NotImplementedError

    def wrote(self, text: str, state: S, /) -> bool:
        """False if this text of a Written field is only a copy. The state has not evolved yet."""
        return True

    def audit(self, audit: Audit) -> None:
        """Check a transcript's copy of this event, whose secrets may be null, against the seeds."""

    def is_open_to(self, viewer: str) -> bool:
        return False

    def redacted(self) -> Self:
        raise NotImplementedError

    @property
    def drawn(self) -> Draw | None:
        return self.__dict__.get("draw")

    def stored(self) -> dict[str, Any]:
        data: dict[str, Any] = self.__pydantic_serializer__.to_python(self, mode="json", round_trip=True)
        for name, value in self.__dict__.items():
            if name not in data:
                data[name] = to_jsonable_python(value, round_trip=True)
        return data

    @classmethod
    def restore(cls, version: int, data: dict[str, Any]) -> Self:
        """Read a stored event. One whose `version` has gone up overrides this to upgrade the older ones."""
        if version != cls.version:
            raise ValueError(f"cannot read version {version} of {cls.tag}, only {cls.version}")
        return cls.model_validate(data)


class Public(Event[S], Generic[S]):
    """Everyone at the table sees all of it, Sealed fields aside."""

    def is_open_to(self, viewer: str) -> bool:
        return True


class Secret(Event[S], Generic[S]):
    """Those in `seen_by` see all of it. Others get `open_fields` and `draw`, and null for the rest."""

    open_fields: ClassVar[frozenset[str]] = frozenset()
    discloses = True

    seen_by: tuple[str, ...] | None
    """The seats and keys that may see the whole event, fixed when it happened; null for everyone."""

    def is_open_to(self, viewer: str) -> bool:
        return self.seen_by is None or viewer in self.seen_by

    def redacted(self) -> Self:
        hidden = self.__dict__.keys() - self.open_fields - {"seen_by", "draw"}
        return self.model_copy(update=dict.fromkeys(hidden))

    def confide(self, state: S, /) -> str:
        """What those in `seen_by` are told instead. `tell` is called on the redacted event."""
        return self.tell(state)


Events = Iterable[Event[Any]]
