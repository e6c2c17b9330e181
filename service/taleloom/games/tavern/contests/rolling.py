"""Rolling the pools."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from taleloom.contest import MOST_DICE
from taleloom.games.tavern.contests.faces import Drawn, Face, audit_faces, roll_dice, rolls
from taleloom.games.tavern.contests.pool import (
    pool_of,
)
from taleloom.games.tavern.model.awaited import Duty, owes
from taleloom.games.tavern.model.conflict import ContestStage, PoolDie
from taleloom.games.tavern.model.fields import (
    WhichSide,
)
from taleloom.games.tavern.model.moves import TavernMove
from taleloom.games.tavern.model.outcome import Side
from taleloom.games.tavern.model.requirements import require_side, require_stage
from taleloom.games.tavern.model.state import Tavern, Track
from taleloom.games.tavern.model.tracks import step_down
from taleloom.kit import (
    AgainstTheRules,
    Audit,
    Between,
    Chance,
    Events,
    LeftOut,
    Offer,
    Public,
    listed,
)


class PoolRolled(Public[Tavern]):
    """One side's dice were rolled."""

    side: WhichSide
    pool_dice: tuple[PoolDie, ...]
    """Each die with its face and its source, in the order rolled."""
    draw: Drawn

    def evolve(self, game: Tavern) -> None:
        conflict = game.fight
        conflict.sides[self.side].rolled = self.pool_dice
        if conflict.sides[self.side.other].rolled:
            conflict.stage = ContestStage.ROLLED

    def tell(self, game: Tavern) -> str:
        return f"{game.side_name(self.side)} {rolls(self.draw)} {listed(self.pool_dice)}."

    def audit(self, audit: Audit) -> None:
        audit_faces(audit, self.pool_dice, self.draw)


def roll_pool(game: Tavern, side: Side, faces: Sequence[int] | None, chance: Chance) -> Events:
    dice, draw = roll_dice(game, pool_of(game, side), faces, chance, "faces")
    yield PoolRolled(side=side, pool_dice=dice, draw=draw)
    if side is Side.DEFENDER and (spent := game.fight.opposition_spent):
        yield from step_down(game, Track.OPPOSITION, spent)


class RollPool(TavernMove):
    """At a table with real dice, enter your side's faces, or have the server roll after all."""

    faces: Annotated[tuple[Face, ...], Field(max_length=MOST_DICE)] | None = None
    """A face for each die of the pool, in the order of the view; null to have the server roll."""

    @classmethod
    def check(cls, game: Tavern, seat: str) -> None:
        if require_stage(game, ContestStage.ROLLING).sides[require_side(game, seat)].rolled:
            raise AgainstTheRules("already_answered", "You have rolled. Wait for the other side.")

    @classmethod
    def offers(cls, game: Tavern, seat: str) -> Iterator[Offer]:
        side, due = require_side(game, seat), owes(game, seat, Duty.ROLL_POOL)
        # These differ by side and by contest, or two bots with like pools would tie for ever.
        dice, turn = pool_of(game, side), game.fight.contest + (side is Side.CHALLENGER)
        example = cls(faces=tuple(die.die.sides and turn % die.die.sides + 1 for die in dice))
        label = f"Enter the faces of {listed(die.die for die in dice)}"
        yield Offer(
            label,
            example,
            {"faces": Between(len(dice), len(dice))},
            due,
            help="Roll real dice, and enter what they show.",
            final=True,
            consequences=("Everyone sees that these were real dice.",),
        )
        yield Offer(
            "Have the server roll",
            cls(),
            {"faces": LeftOut()},
            due,
            due,
            help="Let the server roll your pool.",
        )

    def play(self, game: Tavern, seat: str, chance: Chance) -> Events:
        return roll_pool(game, require_side(game, seat), self.faces, chance)
