"""A bot's character in a contest. It goes by the odds, and spends Health only to stay alive."""

from collections.abc import Iterable

from taleloom.contest import MOST_DICE
from taleloom.games.tavern.bot import stories
from taleloom.games.tavern.bot.talk import tell_tale
from taleloom.games.tavern.bot.turn import Turn
from taleloom.games.tavern.contests.building import AddDie, ChooseFreeDice, Ready
from taleloom.games.tavern.contests.burning import BurnAbility
from taleloom.games.tavern.contests.calling import CallForHelp
from taleloom.games.tavern.contests.effort import MakeExtraEffort
from taleloom.games.tavern.contests.helping import AcceptHelp, OfferHelp
from taleloom.games.tavern.contests.invoking import InvokeFact
from taleloom.games.tavern.contests.pool import has_die_for, odds_of, sides_of
from taleloom.games.tavern.contests.stakes import SpendConcessions
from taleloom.games.tavern.contests.standing import Stand
from taleloom.games.tavern.contests.yielding import AcceptYield, RefuseYield, YieldGoal
from taleloom.games.tavern.model import example_texts
from taleloom.games.tavern.model.conflict import ContestStage
from taleloom.games.tavern.model.ladder import Die
from taleloom.games.tavern.model.outcome import Side, outcome_of
from taleloom.games.tavern.model.reckoning import CostKind
from taleloom.games.tavern.model.sheets import Ability, best
from taleloom.games.tavern.tales.telling import TellTale
from taleloom.kit import Command

# The least gain in the chance of winning that is worth a step of fatigue.
WORTH_A_DIE = 0.07
WORTH_A_REROLL = 0.25
# What a danger is worth to a burner, in steps of the ability that is burned.
WORTH_OF_A_DANGER = 2.5


def own_side(turn: Turn) -> Side:
    defender = turn.contest.defender
    defends = turn.seat in (turn.view.gm, defender.lead) or any(
        die.owner == turn.seat for die in defender.pool
    )
    return Side.DEFENDER if defends else Side.CHALLENGER


def chance(turn: Turn, side: Side, dice: Iterable[Die]) -> float:
    """Of winning with these dice, before the roll."""
    ours = tuple(sorted(die.sides for die in dice))[-MOST_DICE:]
    return odds_of(ours, sides_of(turn.contender(side.other).pool)).win


def _pool(turn: Turn, side: Side) -> list[Die]:
    return [die.die for die in turn.contender(side).pool]


def _aim(turn: Turn, side: Side) -> float:
    """The chance of winning above which it spends nothing more."""
    return 0.7 if turn.contest.foe.danger or turn.contender(side).stake else 0.5


def _would_miss_the_stake(turn: Turn, side: Side) -> bool:
    """Whether this roll could cost a life that no burn would save, or an ability of d8 or better."""
    stake = turn.staked(side)
    if stake is None or stake.soundness > len(turn.contender(side.other).pool):
        return False
    return not _burnable(turn, side) if stake.ref == turn.character.health else stake.rating.sides >= 8


def _die_worth_adding(turn: Turn, command: type[Command], side: Side, dice: list[Die]) -> str | None:
    payers, now = turn.choices(command, "reserve"), chance(turn, side, dice)
    spare = [ability for ability in turn.character.assets if ability.ref in payers]
    if spare and now < _aim(turn, side) and chance(turn, side, [*dice, best(spare).die]) - now >= WORTH_A_DIE:
        return best(spare).ref
    return None


def build_pool(turn: Turn) -> Command:
    side, offers = own_side(turn), turn.offers
    ours, fitting = turn.contender(side), best(turn.character.abilities)
    if turn.is_prompted(TellTale):
        return tell_tale(turn)
    if fitting.die.step > ours.pool[0].die.step:
        return ChooseFreeDice(ability=fitting.ref)
    if accept := offers.example(AcceptHelp):
        return accept
    dice = _pool(turn, side)
    win = chance(turn, side, dice)
    if win < _aim(turn, side) and not ours.facts_refused and (fact := offers.example(InvokeFact)):
        return fact
    # Even with good odds, so that a person has the chance to join in before the dice fall.
    if offers.of(CallForHelp):
        return CallForHelp()
    if ability := _die_worth_adding(turn, AddDie, side, dice):
        return AddDie(ability=ability, text=turn.line(example_texts.EFFORTS))
    doomed = win < 0.5 and _would_miss_the_stake(turn, side)
    if doomed and not ours.yields_refused:
        return YieldGoal(text="It is not worth the price.")
    return Ready()


def _offer_help(turn: Turn) -> Command | None:
    """It takes no side between companions."""
    side, ours = Side.CHALLENGER, turn.contest.challenger
    dice = (*ours.pool, *ours.help_offered)
    if turn.contest.defender.lead or any(die.owner == turn.seat for die in dice):
        return None
    # The lead may not have chosen their free die yet.
    likely = [best(turn.abilities(side)).die, *(die.die for die in dice[1:])]
    ability = _die_worth_adding(turn, OfferHelp, side, likely)
    return OfferHelp(ability=ability) if ability else None


def _faces(turn: Turn, side: Side, without: int = 0) -> list[int]:
    dice = enumerate(turn.contender(side).pool, 1)
    return [die.face or 0 for place, die in dice if place != without and not die.late]


def _chance_with(turn: Turn, side: Side, die: Die, instead_of: int = 0) -> float:
    """That the dice as they lie would win with this one rolled too, or in the place of another."""
    ours, theirs = _faces(turn, side, instead_of), _faces(turn, side.other)
    rolls = range(1, die.sides + 1)
    return sum(outcome_of([*ours, face], theirs).winner is Side.CHALLENGER for face in rolls) / die.sides


def _is_ahead(turn: Turn, side: Side) -> bool:
    return turn.contest.outcome is not None and turn.contest.outcome.winner is side


def _threats(turn: Turn) -> set[CostKind]:
    costs = turn.contest.reckoning.costs if turn.contest.reckoning else ()
    return {cost.kind for cost in costs if cost.seat == turn.seat}


def _extra_effort(turn: Turn, side: Side) -> Command | None:
    if _is_ahead(turn, side) or turn.contender(side.other).burn:
        return None
    dying, character, pool = CostKind.DEATH in _threats(turn), turn.character, turn.contender(side).pool
    payers = [ref for ref in turn.choices(MakeExtraEffort, "reserve") if dying or ref != character.health]
    chances = {
        place: _chance_with(turn, side, character.ability(pool[place - 1].ability).die, place)
        for place in turn.choices(MakeExtraEffort, "place")
        if pool[place - 1].ability in payers and not pool[place - 1].late
    }
    place = max(chances, key=chances.__getitem__, default=None)
    if place is None or chances[place] < (0.01 if dying else WORTH_A_REROLL):
        return None
    return MakeExtraEffort(place=place, text=turn.line(example_texts.EFFORTS))


def _burnable(turn: Turn, side: Side) -> list[Ability]:
    offered = turn.choices(BurnAbility, "ability")
    return [each for each in turn.character.assets if each.ref in offered and each != turn.staked(side)]


def _worth_of_winning(turn: Turn, side: Side) -> float:
    threats, ours, theirs = _threats(turn), turn.staked(side), turn.staked(side.other)
    if CostKind.DEATH in threats:
        return float("inf")
    if ours and threats & {CostKind.LOST, CostKind.TAKEN}:
        return ours.rating.step
    is_decisive = ours is None and (theirs is None or theirs.soundness == 1)
    return WORTH_OF_A_DANGER if turn.contest.foe.danger and is_decisive else 0


def _burn(turn: Turn, side: Side) -> Command | None:
    def likely_loss(ability: Ability) -> float:
        rolled = has_die_for(turn.contender(side).pool, turn.seat, ability.ref)
        return ability.soundness * (1 if rolled else 1 - _chance_with(turn, side, ability.die))

    cheapest = min(_burnable(turn, side), key=likely_loss, default=None)
    if (
        cheapest is None
        or turn.contender(side.other).burn
        or likely_loss(cheapest) >= _worth_of_winning(turn, side)
    ):
        return None
    return BurnAbility(ability=cheapest.ref, text=turn.line(stories.LAST_RESORTS))


def answer_roll(turn: Turn) -> Command:
    side = own_side(turn)
    if _is_ahead(turn, side):
        return Stand()
    return _extra_effort(turn, side) or turn.offers.example(CallForHelp) or _burn(turn, side) or Stand()


def lend_a_hand(turn: Turn) -> Command | None:
    contest = turn.view.contest
    if (
        contest is None
        or turn.me.character is None
        or turn.seat in (contest.challenger.lead, contest.defender.lead)
    ):
        return None
    if contest.stage is ContestStage.ROLLED:
        return _extra_effort(turn, own_side(turn))
    return _offer_help(turn) if turn.offers.of(OfferHelp) else None


def answer_yield(turn: Turn) -> Command:
    """It presses an advantage once, and never to the death."""
    side = own_side(turn)
    theirs, lead = turn.contender(side.other), turn.player(turn.contender(side.other).lead)
    mortal = lead and lead.character and theirs.stake and theirs.stake.ability == lead.character.health
    winning = theirs.stake and chance(turn, side, _pool(turn, side)) > 0.6
    if winning and not mortal and not theirs.yields_refused:
        return RefuseYield(text="Not so fast.")
    return AcceptYield()


def spend_concessions(turn: Turn) -> Command:
    winner = turn.player(turn.contender(own_side(turn).other).lead)
    health = winner.character.health if winner and winner.character else None
    targets = [ref for ref in turn.choices(SpendConcessions, "abilities") if ref != health]
    return SpendConcessions(abilities=tuple(targets[: turn.contest.concessions_due]))
