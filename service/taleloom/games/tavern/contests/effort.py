"""Extra effort: rolling one die again, at the cost of fatigue."""

from collections.abc import Iterator

from pydantic import Field

from taleloom.contest import MOST_DICE
from taleloom.games.tavern.contests.faces import (
    DieRolled,
    Face,
    face_choice,
    own_side,
    roll_dice,
    rolls,
    showing,
)
from taleloom.games.tavern.contests.fatigue import fatigue
from taleloom.games.tavern.contests.pool import (
    outcome_now,
    payer_for,
    payers,
    pool_of,
    rollable,
    usable,
)
from taleloom.games.tavern.contests.warnings import cost_of_fatigue
from taleloom.games.tavern.model import example_texts
from taleloom.games.tavern.model.awaited import Duty, owes
from taleloom.games.tavern.model.conflict import ContestStage, PoolDie
from taleloom.games.tavern.model.fields import (
    Narrated,
    Narration,
    optional,
)
from taleloom.games.tavern.model.moves import TavernMove
from taleloom.games.tavern.model.requirements import require_conscious, require_stage
from taleloom.games.tavern.model.sentences import told
from taleloom.games.tavern.model.sheets import any_of
from taleloom.games.tavern.model.state import Tavern
from taleloom.kit import (
    AgainstTheRules,
    Chance,
    Events,
    Name,
    Offer,
    OneOf,
    SeatId,
    listed,
)


class ExtraEffortMade(DieRolled):
    """A player rolled one of their ability dice again. The new face stands."""

    seat: SeatId
    text: Narrated

    def tell(self, game: Tavern) -> str:
        return told(f"{game.who(self.seat)} strains, and {rolls(self.draw)} {self.pool_die}", self.text)


def _own_dice(game: Tavern, seat: str) -> dict[int, PoolDie]:
    able = {ability.ref for ability in rollable(game, seat)}
    dice = enumerate(pool_of(game, own_side(game, seat)), 1)
    return {place: die for place, die in dice if die.owner == seat and die.ability in able}


class MakeExtraEffort(TavernMove):
    """Roll one of your ability dice again, at its present size. It is fatigued at once."""

    place: int = Field(ge=1, le=MOST_DICE)
    """The die's place in your side's pool, from 1."""
    reserve: Name | None = None
    """Another of your abilities, or `health`, to bear the fatigue instead."""
    face: Face | None = None
    """What you rolled on a real die, at a table that allows it."""
    text: Narration = ""

    @classmethod
    def check(cls, game: Tavern, seat: str) -> None:
        require_conscious(game, seat)
        require_stage(game, ContestStage.ROLLED)
        own_side(game, seat)

    @classmethod
    def offers(cls, game: Tavern, seat: str) -> Iterator[Offer]:
        dice, able, character = _own_dice(game, seat), payers(game, seat), game.characters[seat]
        if not (dice and able):
            return
        place = min(dice, key=lambda place: dice[place].face or 0)
        ability = character.ability(dice[place].ability or "")
        text = example_texts.nth(example_texts.EFFORTS, ability.fatigue + game.adventure.conflicts)
        payer = max(able, key=lambda each: (each.ref != character.health, each == ability, each.die.step))
        example = cls(place=place, reserve=None if payer == ability else payer.ref, text=text)
        labels = OneOf({place: str(die) for place, die in dice.items()})
        fresh = ability in able and not ability.fatigue and ability.ref != character.health
        behind = outcome_now(game)[0].winner is not own_side(game, seat)
        due = fresh and behind and (owes(game, seat, Duty.ANSWER_ROLL) or owes(game, seat, Duty.ANSWER_CALL))
        choices = {"place": labels, "reserve": optional(any_of(able), "The ability itself")} | face_choice(
            game
        )
        effects = (*cost_of_fatigue(game, seat, payer), "The new roll stands, even if it is worse.")
        yield Offer(
            "Make an extra effort",
            example,
            choices,
            due,
            about=showing(game),
            consequences=effects,
            costly=True,
        )

    def play(self, game: Tavern, seat: str, chance: Chance) -> Events:
        side = own_side(game, seat)
        old = dict(enumerate(pool_of(game, side), 1)).get(self.place)
        if old is None or old.owner != seat or old.ability is None:
            yours = [f"the {die}" for die in _own_dice(game, seat).values()]
            advice = f"Choose {listed(yours, 'or')}." if yours else "You have none here above d0."
            raise AgainstTheRules(
                "not_your_die", f"Only your own ability dice are rolled again. {advice}", field="place"
            )
        ability = usable(game, seat, old.ability, "place")
        payer = payer_for(game, seat, ability, self.reserve)
        again = old.model_copy(update={"die": ability.die, "face": None})
        (die,), draw = roll_dice(game, (again,), None if self.face is None else [self.face], chance)
        yield ExtraEffortMade(side=side, place=self.place, pool_die=die, draw=draw, seat=seat, text=self.text)
        yield from fatigue(game, seat, payer.ref)
