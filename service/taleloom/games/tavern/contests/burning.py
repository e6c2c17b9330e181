"""Burning an ability to win outright."""

from collections.abc import Iterator

from taleloom.games.tavern.contests.faces import (
    DieRolled,
    Face,
    face_choice,
    own_side,
    roll_dice,
    rolls,
    showing,
)
from taleloom.games.tavern.contests.pool import (
    die_for,
    has_die_for,
    rollable,
    usable,
)
from taleloom.games.tavern.contests.warnings import cost_of_burning
from taleloom.games.tavern.model.conflict import Burn, ContestStage, DieSource
from taleloom.games.tavern.model.fields import (
    AbilityNow,
    AbilityRef,
    Narrated,
    WhichSide,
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
    Offer,
    Public,
    SeatId,
    Text,
)


class AbilityRisked(Public[Tavern]):
    """A player burned an ability to win outright. It is lost unless the dice win anyway."""

    seat: SeatId
    side: WhichSide
    ability: AbilityNow
    text: Narrated

    def evolve(self, game: Tavern) -> None:
        game.fight.sides[self.side].burn = Burn(seat=self.seat, ability=self.ability.ref)
        game.fight.reopen()
        game.fight.hear_from(self.seat)

    def tell(self, game: Tavern) -> str:
        return told(f"{game.who(self.seat)} risks {self.ability} on one desperate stroke", self.text)


class BurnedDieRolled(DieRolled):
    """An ability burned after the roll had no die in the pool, so one was rolled for it."""

    def tell(self, game: Tavern) -> str:
        return f"{game.who(self.pool_die.owner or '')} {rolls(self.draw)} {self.pool_die}."


class BurnAbility(TavernMove):
    """Win this contest outright, before or after the roll. It costs the ability, unless the dice win."""

    ability: AbilityRef
    text: Text
    """The desperate act."""
    face: Face | None = None
    """What you rolled for it on a real die, if the roll is over and it had no die in the pool."""

    @classmethod
    def check(cls, game: Tavern, seat: str) -> None:
        require_conscious(game, seat)
        conflict = require_stage(game, ContestStage.BUILDING, ContestStage.ROLLED)
        if conflict.sides[own_side(game, seat)].burn:
            raise AgainstTheRules("already_burning", "Your side has burned an ability, and one is enough.")

    @classmethod
    def offers(cls, game: Tavern, seat: str) -> Iterator[Offer]:
        able, health = rollable(game, seat), game.characters[seat].health
        side = own_side(game, seat)
        least = min(able, key=lambda each: (each.ref == health, each == game.staked(side), each.rating.step))
        example = cls(ability=least.ref, text="Whatever it costs.")
        choices = {"ability": any_of(able)} | face_choice(game)
        yield Offer(
            "Burn an ability",
            example,
            choices,
            about=showing(game),
            consequences=cost_of_burning(game, seat, side, least),
            costly=True,
            final=True,
        )

    def play(self, game: Tavern, seat: str, chance: Chance) -> Events:
        side, ability = own_side(game, seat), usable(game, seat, self.ability)
        rolled = game.fight.sides[side].rolled
        needs_roll = rolled and not has_die_for(rolled, seat, ability.ref)
        if self.face is not None and not needs_roll:
            raise AgainstTheRules(
                "wrong_faces",
                "That ability is rolled with the pool, so it needs no roll of its own.",
                field="face",
            )
        yield AbilityRisked(seat=seat, side=side, ability=ability, text=self.text)
        if needs_roll:
            faces = None if self.face is None else [self.face]
            late = die_for(ability, DieSource.BURN, seat).model_copy(update={"late": True})
            (die,), draw = roll_dice(game, (late,), faces, chance)
            yield BurnedDieRolled(side=side, place=len(rolled) + 1, pool_die=die, draw=draw)
