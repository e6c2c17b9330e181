"""What another round in the tavern costs, and what each optional rule does to a quest."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from taleloom.games.tavern.bot import Drinker
from taleloom.games.tavern.contests.burning import AbilityRisked
from taleloom.games.tavern.contests.ending import ConflictEnded
from taleloom.games.tavern.contests.fatigue import AbilityFatigued
from taleloom.games.tavern.contests.helping import HelpAccepted
from taleloom.games.tavern.contests.invoking import FactInvoked
from taleloom.games.tavern.contests.yielding import YieldOffered
from taleloom.games.tavern.model.outcome import Side
from taleloom.games.tavern.model.state import Yielding
from taleloom.games.tavern.quest.clocks import ClockRanOut
from taleloom.games.tavern.quest.quest_sheet import PartySetOut
from taleloom.games.tavern.quest.sequels import QuestEnded
from taleloom.games.tavern.tales.confessionals import TraitTaken
from taleloom.games.tavern.tales.rounds import USUAL_ROUNDS
from taleloom.games.tavern.view import StateView
from taleloom.kit import BotTable, Event, Figures, Plan, Row, Study, ratio

STAYS = range(1, 8)

# Each optional rule, with the event that shows it at work.
OPTIONAL: dict[str, tuple[Any, type[Event[Any]]]] = {
    "yielding": (Yielding.BY_CONSENT, YieldOffered),
    "confessionals": (True, TraitTaken),
    "invoke_facts": (True, FactInvoked),
    "clocks": (True, ClockRanOut),
}


@dataclass(frozen=True)
class Played:
    opposition: str  # This and the abilities are as the party left the tavern.
    abilities: float
    overcome: float  # The share of its dangers.
    events: Counter[type]


def adventure(table: BotTable, rounds: int) -> Played:
    bot = Drinker(rounds)
    tavern = list(table.play_until(PartySetOut, bot))
    view: StateView = table.view()
    road = list(table.play_until(QuestEnded, bot))
    dangers = [event for event in road if isinstance(event, ConflictEnded) and event.foe.danger]
    return Played(
        opposition="+".join(view.opposition),
        abilities=fmean(len(player.character.abilities) for player in view.players if player.character),
        overcome=fmean(danger.victor is Side.CHALLENGER for danger in dangers),
        events=Counter(map(type, tavern + road)),
    )


def _per_quest(adventures: list[Played], *kinds: type) -> float | None:
    return ratio(sum(each.events[kind] for each in adventures for kind in kinds), len(adventures))


def _figures(adventures: list[Played]) -> Row:
    shares, count = [each.overcome for each in adventures], len(adventures)
    return {
        "fatigue": _per_quest(adventures, AbilityFatigued),
        "overcome_rate": round(fmean(shares), 4),
        "margin_rate": round(1.96 * stdev(shares) / sqrt(count), 4) if count > 1 else None,
    }


def cost_of_rounds(played: dict[int, list[Played]]) -> Figures:
    rows: list[Row] = []
    before = None
    for rounds, adventures in played.items():
        overcome = fmean(each.overcome for each in adventures)
        change = None if before is None else round(overcome - before, 4)
        rows.append(
            {
                "rounds": rounds,
                "opposition": adventures[0].opposition,
                "abilities": ratio(sum(each.abilities for each in adventures), len(adventures)),
                **_figures(adventures),
                "change_rate": change,
            }
        )
        before = overcome
    note = (
        "On leaving: the Opposition, and abilities a character, Health included. On the road: the party's "
        "steps of fatigue, and the share of dangers overcome, with its 95% margin and its change from the "
        "row above."
    )
    return Figures("cost_of_rounds", "What another round in the tavern costs", note, rows)


def optional_rules(played: dict[tuple[str, ...], list[Played]]) -> Figures:
    rows: list[Row] = [
        {
            "added": "all" if len(names) > 1 else names[0] if names else "none",
            "uses": _per_quest(adventures, *(OPTIONAL[name][1] for name in names)),
            "helps": _per_quest(adventures, HelpAccepted),
            "burns": _per_quest(adventures, AbilityRisked),
            **_figures(adventures),
        }
        for names, adventures in played.items()
    ]
    note = (
        f"After {USUAL_ROUNDS} rounds, with each rule added to the options given. Uses, in a quest, are "
        "yields asked for, traits taken, facts brought in and clocks that ran out."
    )
    return Figures("optional_rules", "What each optional rule does", note, rows)


ADDITIONS = (*((name,) for name in OPTIONAL), tuple(OPTIONAL))


def run(plan: Plan) -> list[Figures]:
    def play(rounds: int, added: tuple[str, ...] = ()) -> list[Played]:
        options = plan.options.model_copy(update={name: OPTIONAL[name][0] for name in added})
        rng, adventures = Random(f"{plan.seed} {rounds}"), []
        for _ in range(plan.count):
            adventures.append(adventure(plan.new_table(options, rng), rounds))
            plan.played_one()
        return adventures

    stays = {rounds: play(rounds) for rounds in STAYS}
    added = {(): stays[USUAL_ROUNDS]} | {names: play(USUAL_ROUNDS, names) for names in ADDITIONS}
    return [cost_of_rounds(stays), optional_rules(added)]


STUDY = Study("adventures", 50, len(STAYS) + len(ADDITIONS), "length of stay and optional rule", run)
