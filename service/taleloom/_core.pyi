from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, Self, final

from typing_extensions import disjoint_base

from taleloom.dice import Die

# Cards

__all__ = ["MAX_CARDS", "MAX_HANDS", "CardError", "Ranker", "deck_cards", "parse_card", "split_cards"]

MAX_CARDS: Final[int]
MAX_HANDS: Final[int]

class CardError(ValueError):
    code: str

def deck_cards(deck: str) -> list[tuple[str, str, str | None, str | None, int | None]]: ...
def parse_card(text: str, deck: str) -> int: ...
def split_cards(line: str, deck: str, most: int) -> list[str]: ...

@disjoint_base
class Ranker:
    def __new__(cls, deck: str, wild: bytes) -> Self: ...
    def strength(self, ids: bytes | Sequence[int], /) -> int: ...
    def _strengths(self, ids: bytes, size: int) -> bytes: ...
    def _equity(
        self,
        situation: tuple[list[list[int | None]], bytes, int, bytes],
        effort: tuple[int, int | None, int, int],
    ) -> tuple[list[tuple[float, float, float]], bool, int, float]: ...
    def _best(self, ids: bytes) -> tuple[int, int, str, str, list[tuple[int, int | None]]]: ...

# Dice

__all__ += ["GENERATOR_VERSION", "WORK_LIMIT", "Generator", "Roll", "dice_odds", "normalise", "redo", "roll"]

GENERATOR_VERSION: Final[int]
WORK_LIMIT: Final[int]

@final
class Generator:
    def __new__(cls, key: bytes) -> Generator: ...
    def die(self, sides: int) -> int: ...
    def shuffle(self, count: int) -> list[int]: ...

@final
class Roll:
    @property
    def total(self) -> int: ...
    @property
    def exact_total(self) -> float: ...
    @property
    def notes(self) -> tuple[str, ...]: ...
    @property
    def notation(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def comment(self) -> str | None: ...
    @property
    def faces(self) -> tuple[int, ...]: ...
    @property
    def dice(self) -> tuple[Die, ...]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def roll(
    notation: str,
    dialect: str | None = None,
    seed: int | bytes | None = None,
    faces: Iterable[int] | None = None,
    *,
    total: float | None = None,
    faces_order: str = "rolled",
) -> Roll: ...
def redo(notation: str, seed: int | bytes | None = None, faces: Iterable[int] | None = None) -> Roll: ...
def dice_odds(
    notation: str, dialect: str | None, work_limit: int
) -> tuple[str, dict[int, float], float, float, tuple[str, ...]]: ...
def normalise(notation: str, dialect: str | None = None) -> str: ...

# Contests

__all__ += ["MOST_CONTEST_DICE", "count_contest"]

MOST_CONTEST_DICE: Final[int]

def count_contest(first: Sequence[int], second: Sequence[int]) -> tuple[int, int, int, int, int]: ...

# The server's inner loops

__all__ += ["Budget", "clone_state"]

@final
class Budget:
    def __new__(cls, left: int) -> Self: ...
    @property
    def left(self) -> int: ...
    def project(self, shape: tuple[int, bool, Any], value: object) -> bytes: ...

def clone_state(state: object, cloners: Mapping[type, object]) -> Any: ...

# The server's memory

__all__ += ["trim_page_heap", "use_page_heap"]

def use_page_heap() -> None: ...
def trim_page_heap() -> None: ...
