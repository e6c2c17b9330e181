"""Hands of cards, away from any table."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from typing import Annotated, Self

from pydantic import Field

from taleloom.api.operation import Call, operation
from taleloom.cards import CardError, Category, Hand, Ranker, deck
from taleloom.models import Id, Model
from taleloom.refusals import Malformed

CardNames = Annotated[tuple[Id, ...], Field(max_length=80)]


class Deck(StrEnum):
    """A deck: tarot's 78 cards, or poker's 52 and two jokers."""

    TAROT = "tarot"
    POKER = "poker"


class Hands(Model):
    """Hands to compare. A card is its code or its name as people type it, such as `Qc` or `ten of coins`."""

    deck: Deck
    """The deck that the cards are from."""
    wild: CardNames | None = None
    """The wild cards; by default the Majors or the jokers."""
    hands: tuple[CardNames, ...] = Field(min_length=1, max_length=40)
    """Each player's own cards."""
    board: CardNames = ()
    """The cards that every hand shares."""


class OpenHands(Hands):
    """Hands with cards still to come. In a hand, `?` is a card that nobody has seen."""

    to_come: int = Field(0, ge=0, le=20)
    """How many more cards will join the board."""
    dead: CardNames = ()
    """Cards that are out of play."""


class CardView(Model):
    """A card."""

    code: str
    """Its code, such as `Qc` or `M17`."""
    name: str
    """Its name."""


class PlayedCard(CardView):
    """A card as it plays in a hand."""

    stands_for: CardView | None
    """What it stands for, if it is wild."""


class RankedHand(Model):
    """The best five of a player's cards and the board."""

    category: Category
    """The kind of hand."""
    place: int
    """1 for the best; hands that tie share a place."""
    description: str
    """The hand in words."""
    ranks: tuple[str, ...]
    """The ranks that decide within the category, most telling first."""
    cards: tuple[PlayedCard, ...]
    """The cards that play."""

    @classmethod
    def of(cls, hand: Hand, place: int) -> Self:
        cards = tuple(PlayedCard.model_validate(card, from_attributes=True) for card in hand.cards)
        return cls(
            category=hand.category, place=place, description=hand.description, ranks=hand.ranks, cards=cards
        )


class Ranking(Model):
    """Hands, ranked."""

    hands: tuple[RankedHand, ...]
    """The hands, in the order given."""
    winners: tuple[int, ...]
    """The positions of the best, counting from 0."""


class HandChances(Model):
    """One hand's chances."""

    win: float
    """The chance to win alone."""
    tie: float
    """The chance to tie for best."""
    share: float
    """The part of the pot that it can expect."""


class Equity(Model):
    """Each hand's chances."""

    hands: tuple[HandChances, ...]
    """The hands, in the order given."""
    exact: bool
    """Whether every deal was played, and not a sample."""
    deals: int
    """How many deals were played."""
    error: float
    """Each figure is this near the truth at least 19 times in 20; 0 when exact."""


@contextmanager
def _refusing_bad_cards() -> Iterator[None]:
    try:
        yield
    except CardError as error:
        raise Malformed(error.code, str(error)) from None


def _require_distinct(ranker: Ranker, hands: list[tuple[str, ...]]) -> None:
    for id, times in Counter(b"".join(map(ranker.encode, hands))).items():
        if times > 1:
            raise Malformed(
                "repeated_card", f"{deck(ranker.deck)[id].name} is given {times} times. Give it once."
            )


@operation("POST /v1/cards/rank", "query", signed_in=False)
async def rank_hands(call: Call, body: Hands) -> Ranking:
    """Rank hands, and name the winners."""
    with _refusing_bad_cards():
        ranker = Ranker(body.deck, body.wild)
        _require_distinct(ranker, [*body.hands, body.board])
        hands = [ranker.best([*own, *body.board]) for own in body.hands]
    places = [1 + sum(other.strength > hand.strength for other in hands) for hand in hands]
    winners = tuple(position for position, place in enumerate(places) if place == 1)
    return Ranking(hands=tuple(map(RankedHand.of, hands, places)), winners=winners)


def _equity_of(most_work: int, body: OpenHands) -> Equity:
    with _refusing_bad_cards():
        ranker = Ranker(body.deck, body.wild)
        # One thread, so that the other cores are left to the tables.
        found = ranker.equity(
            body.hands, body.board, body.to_come, dead=body.dead, max_work=most_work, max_threads=1
        )
    return Equity.model_validate(found, from_attributes=True)


@operation("POST /v1/cards/equity", "query", signed_in=False)
async def hand_equity(call: Call, body: OpenHands) -> Equity:
    """Each hand's chance to win or tie."""
    call.admit_heavy()
    return await call.services.compute(partial(_equity_of, call.services.settings.max_equity_work), body)
