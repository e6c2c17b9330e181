"""Getting faces onto a contest's dice, from the server or from real dice."""

from abc import ABC
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from taleloom.games.tavern.contests.pool import (
    Pool,
)
from taleloom.games.tavern.model.conflict import ContestStage, PoolDie
from taleloom.games.tavern.model.fields import (
    WhichSide,
)
from taleloom.games.tavern.model.ladder import Die
from taleloom.games.tavern.model.outcome import Side
from taleloom.games.tavern.model.state import Tavern
from taleloom.kit import (
    AgainstTheRules,
    Audit,
    Chance,
    Draw,
    LeftOut,
    Narrowing,
    NotYours,
    Public,
    listed,
)

Face = Annotated[int, Field(ge=0, le=12)]
Drawn = Annotated[Draw | None, Field(description="Where the faces came from; null if they were entered.")]


def roll_dice(
    game: Tavern, dice: Pool, faces: Sequence[int] | None, chance: Chance, field: str = "face"
) -> tuple[Pool, Draw | None]:
    draw = None
    if faces is None:
        draw, generator = chance.public()
        faces = [generator.die(die.die.sides) for die in dice]
    elif not game.options.real_dice:
        raise AgainstTheRules(
            "no_real_dice", "This table does not use real dice. Let the server roll.", field=field
        )
    elif len(faces) != len(dice):
        raise AgainstTheRules(
            "wrong_faces", f"Give a face for each of these, in order: {listed(dice)}.", field=field
        )
    for die, face in zip(dice, faces, strict=True):
        if not min(1, die.die.sides) <= face <= die.die.sides:
            shows = "0" if die.die is Die.D0 else f"1 to {die.die.sides}"
            raise AgainstTheRules("wrong_faces", f"{die} shows {shows}, not {face}.", field=field)
    marks = ({"face": face, "external": draw is None} for face in faces)
    return tuple(die.model_copy(update=mark) for die, mark in zip(dice, marks, strict=True)), draw


def audit_faces(audit: Audit, dice: Pool, draw: Draw | None) -> None:
    audit.expect(
        all(die.external == (draw is None) for die in dice), "a die has a draw unless it is external"
    )
    if draw and (generator := audit.redo(draw)):
        faces = [generator.die(die.die.sides) for die in dice]
        audit.expect(faces == [die.face for die in dice], f"the seed gives {faces}")


def rolls(draw: Draw | None) -> str:
    return "rolls" if draw else "rolls, on real dice,"


def own_side(game: Tavern, seat: str) -> Side:
    for side, contender in game.fight.sides.items():
        if contender.involves(seat):
            return side
    raise NotYours("not_in_contest", "That is for a lead, or for someone whose help they accepted.")


class DieRolled(Public[Tavern], ABC):
    side: WhichSide
    place: int
    """The die's place in its pool, from 1."""
    pool_die: PoolDie
    """The die, with its new face."""
    draw: Drawn

    def evolve(self, game: Tavern) -> None:
        contender = game.fight.sides[self.side]
        contender.rolled = (
            *contender.rolled[: self.place - 1],
            self.pool_die,
            *contender.rolled[self.place :],
        )
        game.fight.reopen()
        game.fight.hear_from(self.pool_die.owner or "")

    def audit(self, audit: Audit) -> None:
        audit_faces(audit, (self.pool_die,), self.draw)


def face_choice(game: Tavern) -> dict[str, Narrowing]:
    return {} if game.options.real_dice and game.fight.stage is ContestStage.ROLLED else {"face": LeftOut()}


def showing(game: Tavern) -> str:
    """For tokens: an answer is to the dice as its sender saw them."""
    return str(
        [([(die.die, die.face) for die in side.rolled], side.burn) for side in game.fight.sides.values()]
    )
