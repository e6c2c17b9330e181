"""Tarot and poker cards, and the best five of them when some are wild.

>>> Ranker("tarot").best(["Qc", "Queen of Swords", "The Fool", "4w", "4p"]).description
'Full house, Queens over fours'
"""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import Self, TypeAlias

from taleloom import _core
from taleloom._core import MAX_CARDS, MAX_HANDS, CardError

__all__ = [
    "MAX_CARDS",
    "MAX_HANDS",
    "UNSEEN",
    "Card",
    "CardError",
    "Category",
    "Chances",
    "Equity",
    "Hand",
    "PlayedCard",
    "Ranker",
    "card",
    "deck",
]

UNSEEN = "?"
"""Stands in a hand given to `Ranker.equity` for a card that is not known."""

# More than any deck holds. Reading stops here, however long the input.
_MOST_NAMES = 100


class Category(StrEnum):
    """The kinds of hand, weakest first. Compare hands by `strength`, not by these strings."""

    HIGH_CARD = "high_card"
    PAIR = "pair"
    TWO_PAIR = "two_pair"
    THREE_OF_A_KIND = "three_of_a_kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full_house"
    FOUR_OF_A_KIND = "four_of_a_kind"
    STRAIGHT_FLUSH = "straight_flush"
    FIVE_OF_A_KIND = "five_of_a_kind"

    @classmethod
    def of(cls, strength: int) -> "Category":
        """The category of a strength that a ranker gave."""
        return _CATEGORIES[strength >> 28]


_CATEGORIES = tuple(Category)


@dataclass(frozen=True, slots=True)
class Card:
    """A card. Majors and jokers have no `suit` or `rank`; only Majors have a `number`."""

    code: str
    name: str
    suit: str | None
    rank: str | None
    number: int | None

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class PlayedCard(Card):
    """A card as it plays in a hand. `stands_for` is set when it is wild."""

    stands_for: Card | None

    @property
    def wild(self) -> bool:
        return self.stands_for is not None

    def __str__(self) -> str:
        return f"{self.name} (as {self.stands_for})" if self.wild else self.name


@dataclass(frozen=True, slots=True)
class Hand:
    """The best five cards. `ranks` are those that decide within the category, most telling first."""

    category: Category
    strength: int
    ranks: tuple[str, ...]
    description: str
    cards: tuple[PlayedCard, ...]


@dataclass(frozen=True, slots=True)
class Chances:
    """One hand's chance to `win` alone and to `tie` for best, and the `share` of the pot it can expect."""

    win: float
    tie: float
    share: float


@dataclass(frozen=True, slots=True)
class Equity:
    """Each hand's chances over `deals` deals: all there are if `exact`, else a sample that `seed` repeats.

    Each figure is within `error` of the truth at least 19 times in 20.
    """

    hands: tuple[Chances, ...]
    exact: bool
    deals: int
    error: float
    seed: int | None


Cards: TypeAlias = Iterable[Card | str] | str
"""Cards or their names, or one line of names such as "AhKd" or "The Star, ten of coins"."""


@lru_cache(maxsize=8)
def deck(name: str) -> tuple[Card, ...]:
    """Every card of "tarot" or "poker", in a fixed order. A card's id is its index here.

    Each suit runs from the two to the ace. Tarot has wands, cups, swords, pentacles, then M0 to M21;
    poker has clubs, diamonds, hearts, spades, then X1 and X2.
    """
    return tuple(Card(*row) for row in _core.deck_cards(name))


_cards_of = deck  # For functions with a parameter named `deck`.


def card(text: str, deck: str) -> Card:
    """Read a card as people type it: "10c", "Queen of Cups", "the star", "XVII", "K♥"."""
    return _cards_of(deck)[_core.parse_card(text, deck)]


def _refusal(code: str, message: str) -> CardError:
    error = CardError(message)
    error.code = code
    return error


@lru_cache(maxsize=8)
def _ids_by_code(deck: str) -> dict[str, int]:
    return {card.code: id for id, card in enumerate(_cards_of(deck))}


def _listed(cards: Cards, deck: str) -> list[Card | str]:
    if isinstance(cards, str):
        cards = _core.split_cards(cards, deck, _MOST_NAMES + 1)
    listed = list(islice(cards, _MOST_NAMES + 1))
    if len(listed) > _MOST_NAMES:
        raise _refusal("too_many_cards", "That is more cards than the deck holds.")
    return listed


def _encode(cards: Cards, deck: str) -> bytes:
    codes = _ids_by_code(deck)
    # A Card goes by its name, since Qc is a different card in each deck.
    names = (card.name if isinstance(card, Card) else card for card in _listed(cards, deck))
    return bytes([codes[name] if name in codes else _core.parse_card(name, deck) for name in names])


def _natural_number(name: str, value: int, least: int = 0) -> int:
    if not least <= value < 2**63:
        raise _refusal("bad_number", f"{name} must be a whole number from {least} to 2**63 - 1.")
    return value


class Ranker(_core.Ranker):
    """Ranks hands of one deck, "tarot" or "poker". Threads may share one.

    `wild` lists the wild cards: by default the Majors or the jokers, which "majors" and "jokers" also
    name, or "none". A Major or joker that is not wild counts for nothing.
    """

    __slots__ = ("_cards", "_deck", "_wild")
    _cards: tuple[Card, ...]
    _deck: str
    _wild: bytes

    def __new__(cls, deck: str, wild: Cards | None = None) -> Self:
        cards = _cards_of(deck)
        deck = deck.strip().lower()
        suitless = "majors" if deck == "tarot" else "jokers"
        word = wild.strip().lower() if isinstance(wild, str) else None
        if wild is None or word == suitless:
            ids = bytes(id for id, card in enumerate(cards) if card.suit is None)
        elif word == "none":
            ids = b""
        else:
            ids = bytes(sorted(set(_encode(wild, deck))))
        self = super().__new__(cls, deck, ids)
        self._cards, self._deck, self._wild = cards, deck, ids
        return self

    @property
    def deck(self) -> str:
        return self._deck

    @property
    def wild(self) -> tuple[Card, ...]:
        return tuple(self._cards[id] for id in self._wild)

    def __reduce__(self) -> tuple[type[Self], tuple[str, list[str]]]:
        return type(self), (self._deck, [card.code for card in self.wild])

    def __repr__(self) -> str:
        return f"Ranker({self._deck!r}, wild={[card.code for card in self.wild]})"

    def encode(self, cards: Cards) -> bytes:
        """One id for each card, for `strength` and `strengths`, which are what refuse a repeat."""
        return _encode(cards, self._deck)

    def best(self, cards: Cards) -> Hand:
        """The best hand that up to 20 cards make."""
        strength, category, ranks, description, played = self._best(self.encode(cards))
        shown = tuple(self._played(id, stands_for) for id, stands_for in played)
        return Hand(_CATEGORIES[category], strength, tuple(ranks), description, shown)

    def _played(self, id: int, stands_for: int | None) -> PlayedCard:
        card = self._cards[id]
        face = None if stands_for is None else self._cards[stands_for]
        return PlayedCard(card.code, card.name, card.suit, card.rank, card.number, face)

    def strengths(self, buffer: bytes | bytearray | memoryview, size: int) -> memoryview:
        """The strength of each run of `size` ids in any buffer of bytes, as a buffer of uint32."""
        if not isinstance(buffer, bytes):
            view = memoryview(buffer)
            if view.itemsize != 1:
                raise _refusal("bad_batch", f"Ids take one byte each, and these take {view.itemsize}.")
            buffer = view.tobytes()
        if not 1 <= size <= MAX_CARDS:
            code = "bad_batch" if size < 1 else "too_many_cards"
            raise _refusal(code, f"The hands of a batch have 1 to {MAX_CARDS} cards each.")
        return memoryview(self._strengths(buffer, size)).cast("I")

    def equity(
        self,
        hands: Iterable[Cards],
        board: Cards = (),
        to_come: int = 0,
        *,
        dead: Cards = (),
        samples: int | None = None,
        seed: int | None = None,
        max_work: int = 20_000_000,
        max_threads: int | None = None,
    ) -> Equity:
        """Each hand's chances once `to_come` more cards join the `board`. "?" in a hand is a card unseen.

        `dead` cards are out of play, as are jokers that are not wild. `max_work` caps deals times hands.
        Within it every deal is played; beyond it up to a million are sampled. `samples` sets that number
        instead. Runs without the GIL, on every core or on `max_threads` of them, with the same answer.
        """
        if isinstance(hands, str):
            raise TypeError('hands is a list of hands, such as ["Ah Ad", "? ?"]')
        held = [self._encode_unseen(hand) for hand in islice(hands, MAX_HANDS + 1)]
        if seed is None:
            seed = int.from_bytes(os.urandom(4)) >> 1  # 31 bits fit a GraphQL Int.
        chances, exact, deals, error = self._equity(
            (held, self.encode(board), _natural_number("to_come", to_come), self.encode(dead)),
            (
                _natural_number("max_work", max_work),
                None if samples is None else _natural_number("samples", samples),
                seed % 2**64,
                sys.maxsize if max_threads is None else _natural_number("max_threads", max_threads, 1),
            ),
        )
        return Equity(tuple(Chances(*row) for row in chances), exact, deals, error, None if exact else seed)

    def _encode_unseen(self, hand: Cards) -> list[int | None]:
        cards = _listed(hand, self._deck)
        seen = [card for card in cards if not (isinstance(card, str) and card.strip() == UNSEEN)]
        return [*self.encode(seen), *[None] * (len(cards) - len(seen))]
