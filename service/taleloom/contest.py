"""Exact odds of one pool of dice against another. docs/tavern.md has the rule that compares them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from taleloom._core import MOST_CONTEST_DICE, count_contest

__all__ = ["MOST_DICE", "Odds", "odds"]

MOST_DICE = MOST_CONTEST_DICE


@dataclass(frozen=True, slots=True)
class Odds:
    """The first pool's chances. `win`, `tie` and `lose` add up to 1; the other two are parts of them."""

    win: Fraction
    tie: Fraction
    lose: Fraction
    win_but_concede: Fraction
    lose_with_concession: Fraction


def odds(ours: Sequence[int], theirs: Sequence[int]) -> Odds:
    """Each pool is the sides of its dice, from 0 to 12. More sides, or over MOST_DICE, is a ValueError."""
    rolls, won, conceding, lost, consoled = count_contest(ours, theirs)
    return Odds(*(Fraction(count, rolls) for count in (won, rolls - won - lost, lost, conceding, consoled)))
