"""The bot as company for a person."""

from collections import Counter
from random import Random

import pytest

from taleloom.games.tavern import RULES
from taleloom.games.tavern.contests.burning import BurnAbility
from taleloom.games.tavern.contests.effort import MakeExtraEffort
from taleloom.games.tavern.contests.standing import Stand
from taleloom.games.tavern.gm import AskToBeGm
from taleloom.games.tavern.quest.sequels import QuestEnded
from taleloom.games.tavern.tales.facts import Narrate
from taleloom.kit.testing import Player, Playtest
from tests.games.tavern.company import Company
from tests.games.tavern.inn import OPTIONAL_RULES, Inn
from tests.games.tavern.test_plain_words import spare
from tests.games.tavern.test_random_play import varied_table


def first_awaited(person):
    return person.offers.first_awaited()


def bot_would(guest):
    return RULES.bot(guest.seat, guest.sees, guest.offers, Random(0))


@pytest.mark.parametrize("options", [{}, OPTIONAL_RULES | {"real_dice": True}])
def test_a_person_runs_a_quest_for_three_bots_from_offers_alone(options):
    table = Company(**options).play_a_quest(first_awaited)
    state = table.person.sees
    assert (state.gm, state.dangers_faced) == (table.person.seat, 2)
    assert all(len(player.character.abilities) > 1 for player in state.players[1:])


@pytest.mark.parametrize(("bots", "options"), [(3, {}), (3, OPTIONAL_RULES), (1, {})])
def test_a_person_plays_a_quest_with_a_bot_as_gm_and_has_a_part_in_every_contest(bots, options):
    table = Company(bots=bots, **options).hands_over().play_a_quest(first_awaited)
    was_heard = []
    for record in table.local.log:
        if record.event.tag == "contest_began":
            heard = False
        elif record.actor and record.actor.seat == table.person.seat:
            heard = True
        if record.event.tag == "pool_rolled":
            was_heard.append(heard)
    assert was_heard
    assert all(was_heard)
    assert table.person.sees.players[0].contests_led >= 1
    assert table.person.sees.dangers_faced == 3


def test_a_bot_gm_gives_the_role_back_when_asked():
    table = Company().hands_over()
    table.person.does(table.person.offer(AskToBeGm).example)
    table.a_bot_moves()
    assert table.person.sees.gm == table.person.seat


def test_a_bot_gm_writes_down_a_persons_own_answer():
    table, threat = Company().hands_over(), "My aunt has turned into a lighthouse"

    def answers(person):
        is_unsaid = person.sees.round == 1 and all(reply.seat != person.seat for reply in person.sees.replies)
        return Narrate(text=threat) if is_unsaid and "finish_say" in person.awaited else first_awaited(person)

    table.play_a_quest(answers)
    fact = next(fact for fact in table.local.entries("facts") if fact.on_quest_sheet)
    assert (table.person.sees.sheet.threat, fact.author) == (threat, table.person.seat)


def test_bots_do_all_that_players_do_and_no_two_quests_are_alike():
    done, tales, names = Counter(), [], []
    for seed in range(5):
        events = list(
            Playtest(RULES, 4, RULES.options(**OPTIONAL_RULES), Random(seed)).play_until(QuestEnded)
        )
        done.update(event.tag for event in events)
        tales += [event.telling.text for event in events if event.tag == "tale_told"]
        names += [event.name for event in events if event.tag == "character_introduced"]
    habits = "help_accepted extra_effort_made ability_risked die_added revision_asked obstacle_created"
    for tag in (*habits.split(), "trait_taken", "fact_invoked", "clock_stepped", "party_rested"):
        assert done[tag], tag
    assert len(set(tales)) > 0.9 * len(tales)
    assert len(set(names)) > 0.8 * len(names)


@pytest.fixture
def inn():
    return Inn().to_road().with_oars_ropes_and_pike()


@pytest.mark.parametrize(("rating", "helps"), [("d12", True), ("d4", False)])
def test_a_bot_steps_in_once_and_only_when_the_odds_are_poor(inn, rating, helps):
    inn.ada.faces(inn.obstacle(rating), free="Oars")
    assert inn.local.game.may_step_in() == [inn.bo.seat]
    assert bool(bot_would(inn.bo)) == helps
    if helps:
        inn.bo.does(bot_would(inn.bo))
        assert (inn.local.game.may_step_in(), bot_would(inn.bo)) == ([], None)


@pytest.mark.parametrize(
    ("against", "terms", "answer"),
    [(3, {}, MakeExtraEffort), (12, {}, Stand), (12, {"stake": "health"}, BurnAbility)],
)
def test_a_bot_rolls_again_if_that_may_win_and_burns_to_save_its_life(inn, against, terms, answer):
    inn.ada.faces(inn.obstacle("d12"), free="Oars", **terms)
    inn.roll([2], [against])
    assert type(bot_would(inn.ada)) is answer


def test_whatever_people_have_done_a_bots_command_is_accepted():
    play, asked = varied_table(1, upheaval=0.05), set()
    for _ in range(200):
        play.step()
        waits = play.local.table.waits
        assert not waits.keys() & play.game.may_step_in()
        for seat in (*list(waits)[:2], *play.game.may_step_in()):
            bot = Player(spare(play), seat)
            if command := RULES.bot(seat, bot.sees, bot.offers, play.rng):
                bot.does(command)
                asked.add(command.tag)
            assert command or seat not in waits
    assert len(asked) > 15
