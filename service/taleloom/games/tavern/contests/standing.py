"""Standing on the dice as they lie."""

from collections.abc import Iterator

from taleloom.games.tavern.contests.deciding import reckon
from taleloom.games.tavern.contests.faces import showing
from taleloom.games.tavern.model.awaited import Duty, owes
from taleloom.games.tavern.model.conflict import ContestStage
from taleloom.games.tavern.model.fields import (
    WhichSide,
)
from taleloom.games.tavern.model.moves import TavernMove
from taleloom.games.tavern.model.reckoning import CostKind
from taleloom.games.tavern.model.requirements import require_conscious, require_side, require_stage
from taleloom.games.tavern.model.state import Tavern
from taleloom.kit import (
    AgainstTheRules,
    Chance,
    Events,
    Offer,
    Public,
)


class ResultAccepted(Public[Tavern]):
    """A side stands on the dice as they lie. Any change to them takes that back."""

    side: WhichSide

    def evolve(self, game: Tavern) -> None:
        game.fight.sides[self.side].answered = True

    def tell(self, game: Tavern) -> str:
        return f"{game.side_name(self.side)} stands."


class Stand(TavernMove):
    """Stand on the dice as they lie. The outcome is applied once both sides have."""

    @classmethod
    def check(cls, game: Tavern, seat: str) -> None:
        conflict = require_stage(game, ContestStage.ROLLED)
        side = require_side(game, seat)
        if seat != game.gm_seat:
            require_conscious(game, seat)
        if conflict.sides[side].answered:
            raise AgainstTheRules("already_answered", "You stand already. Wait for the other side.")

    @classmethod
    def offers(cls, game: Tavern, seat: str) -> Iterator[Offer]:
        due = owes(game, seat, Duty.ANSWER_ROLL)
        side, reckoning = require_side(game, seat), reckon(game, forecast=True)
        lead = game.fight.sides[side].lead
        yield Offer(
            "Stand on the result",
            cls(),
            {},
            due,
            due,
            showing(game),
            consequences=(reckoning.text, *(cost.text for cost in reckoning.costs)),
            costly=any(cost.seat == lead and cost.kind is not CostKind.FATIGUE for cost in reckoning.costs),
            final=game.fight.sides[side.other].answered,
        )

    def play(self, game: Tavern, seat: str, chance: Chance) -> Events:
        yield ResultAccepted(side=require_side(game, seat))
