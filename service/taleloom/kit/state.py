"""State that events change in place. A command works on a clone, so a committed table never changes."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields, is_dataclass
from datetime import datetime
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Self, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from taleloom._core import clone_state


class State:
    """A mutable dataclass. Its fields may hold anything that pydantic can write as JSON and read back."""

    def clone(self) -> Self:
        twin: Self = clone_state(self, _CLONERS)
        return twin


def is_immutable(kind: Any, within: tuple[type, ...] = ()) -> bool:
    """Whether no value of this type can change, at any depth."""
    if get_origin(kind) is Annotated:
        return is_immutable(get_args(kind)[0], within)
    if get_origin(kind) in (tuple, frozenset, Union, UnionType):
        return all(part is ... or is_immutable(part, within) for part in get_args(kind))
    if not isinstance(kind, type):
        return False
    if kind in (str, int, float, bool, bytes, datetime, NoneType, *within) or issubclass(kind, Enum):
        return True
    if issubclass(kind, BaseModel) and kind.model_config.get("frozen") and not kind.__private_attributes__:
        return all(is_immutable(field.annotation, (*within, kind)) for field in kind.model_fields.values())
    if is_dataclass(kind) and kind.__dataclass_params__.frozen:  # type: ignore[attr-defined]
        hints = get_type_hints(kind)
        return all(is_immutable(hints[field.name], (*within, kind)) for field in fields(kind))
    return False


class _Cloners(dict[type, Callable[[Any], Any] | None]):
    """How to copy each type that is no plain collection. Copying is the default, so that no type is a trap.

    None shares the value, and the class itself has the core copy each of its fields.
    """

    def __missing__(self, kind: type) -> Callable[[Any], Any] | None:
        if issubclass(kind, State):
            self[kind] = kind if kind.clone is State.clone else kind.clone
        else:
            self[kind] = None if is_immutable(kind) else deepcopy
        return self[kind]


_CLONERS = _Cloners()
