"""What players read: each offer's warnings, what the table waits for, and refusals."""

import json
import re
from collections import Counter
from copy import copy

import pytest

from taleloom.engine.action_schemas import schema_of
from taleloom.games.tavern import RULES, waiting
from taleloom.games.tavern.contests.building import AddDie, Ready
from taleloom.games.tavern.contests.burning import BurnAbility
from taleloom.games.tavern.contests.effort import MakeExtraEffort
from taleloom.games.tavern.contests.rest import Rest
from taleloom.games.tavern.contests.standing import Stand
from taleloom.games.tavern.model.awaited import Duty
from taleloom.kit import Move
from taleloom.kit.testing import Player
from taleloom.refusals import Refusal
from tests.games.tavern.inn import Inn
from tests.games.tavern.test_random_play import varied_table

# A seat's id, a name in snake_case or CamelCase, or what Python prints.
FOR_PROGRAMS = re.compile(r"\bs\d+\b|\w_\w|\b[A-Z][a-z]+[A-Z]|`|\bNone\b|\bnull\b|[{}<>\[\]]")


@pytest.fixture
def inn():
    return Inn().to_road(momentum="d4").with_oars_ropes_and_pike()


def test_a_reroll_spares_health_while_anything_else_can_pay(inn):
    inn.ada.faces(inn.obstacle(), free="health")
    inn.roll([1, 1], [5])
    effort = inn.ada.offer(MakeExtraEffort)
    assert effort.consequences[:2] == (
        "If you tire Oars, it drops to d6.",
        "If you tire Health instead, you will pass out.",
    )
    inn.ada.does(effort.example)
    assert inn.ada.dice == {"Health": "d4", "Oars": "d6", "Ropes": "d6"}


def test_someone_with_only_health_is_warned(inn):
    inn.cy.faces(inn.obstacle(), stake="health")
    extra, burn = inn.cy.offer(AddDie), inn.cy.offer(BurnAbility)
    assert (extra.consequences[0], extra.costly, extra.awaited) == (
        "This tires Health: you will pass out.",
        True,
        False,
    )
    assert ("This burns Health: unless the dice win, you die." in burn.consequences, burn.final) == (
        True,
        True,
    )
    assert inn.cy.offer(Ready).consequences == ("If you lose, you die.",)
    inn.roll([1, 1], [5])
    assert (inn.cy.offer(Stand).consequences[-1], inn.cy.offer(Stand).costly) == ("Tam is dead.", True)
    assert not inn.gm.offer(Stand).costly


def test_a_rest_names_its_price(inn):
    assert inn.ada.offer(Rest).consequences[1:] == ("Opposition rises to d4.", "Momentum falls a step.")


def test_the_table_says_what_it_waits_for_and_from_whom():
    inn = Inn(players=0)
    assert inn.local.game.waiting_for() == "Waiting for a player to join. Gil is the GM."
    inn = Inn().to_first_round()
    inn.ada.tells("Ropes", inn.gm)
    assert inn.local.game.waiting_for() == (
        "Waiting for Gil to judge the tale of Ropes; "
        "and for Bo and Cy to answer the Barkeep, tell a tale or finish their say."
    )
    inn = Inn(players=1).to_road()
    inn.ada.faces(inn.obstacle())
    assert inn.local.game.waiting_for() == "Waiting for Gil and Ada to choose dice for Wren against The weir."
    inn.gm.leave()
    assert inn.local.game.waiting_for().startswith("Waiting for Gil, the GM, to come back")


def test_every_duty_has_its_words():
    assert waiting._TO.keys() == set(Duty)


def test_each_quest_opens_a_chapter(inn):
    inn.gm.end_quest()
    for player in inn.players:
        player.play_on()
    chapters = [record.summary for record in inn.local.log if record.event.heading == 1]
    assert chapters == ["Adventure 1.", "Adventure 2: back at The Wet Dog."]


def spare(play):
    """A copy of the table, to try a command on."""
    local = copy(play.local)
    local.log, local._writes = [], list(local._writes)
    return local


def tried(play, seat, command):
    return Player(spare(play), seat).does(command)


def refusal_of(action, *arguments):
    try:
        action(*arguments)
    except Refusal as refusal:
        return refusal
    return None


def costs_health(events, character):
    """Whether they tire, pledge or burn this character's Health."""
    for event in events:
        die = getattr(event, "pool_die", None)
        if event.tag in ("die_added", "help_offered") and die.paid_by == character.health:
            return True
        if event.tag in ("ability_fatigued", "ability_risked") and event.ability.ref == character.health:
            return event.seat == character.seat
    return False


def check_offer(play, seat, offer, seen):
    example, character = offer.example, play.game.characters.get(seat)
    words = " ".join((offer.help or example.__doc__.partition("\n")[0], *offer.consequences))
    assert not FOR_PROGRAMS.search(words), words
    assert offer.consequences or not (offer.costly or offer.final), offer.label
    if example.tag in ("add_die", "offer_help", "make_extra_effort", "burn_ability"):
        payers = offer.narrowed["ability" if example.tag == "burn_ability" else "reserve"].labels
        hurts = costs_health(tried(play, seat, example), character)
        assert hurts == (payers.keys() - {None} == {character.health}), offer
        assert offer.costly
        seen[example.tag, hurts] += 1
    elif example.tag in ("propose_contest", "change_stakes"):
        assert (example.stake, example.takes, example.foe_takes) == (None, False, False)
    elif example.tag == "stand" and offer.final:
        died = {event.seat for event in tried(play, seat, example) if event.tag == "character_died"}
        assert all(f"{play.game.who(each)} is dead." in offer.consequences for each in died)
    elif example.tag.startswith("correct_") and not play.game.conflict:
        gm = Player(spare(play), seat)
        gm.does(example)
        assert gm.sees == play.game.view(seat)


def check_refusals(play, seen):
    for _ in range(25):
        command, seat = play.rng.choice(list(RULES.moves.values())), play.rng.choice(play.game.seats.present)
        body = json.dumps(play.guess(schema_of(command)))
        # The parser's words are not the game's.
        if not refusal_of(command.parse, body) and (
            refusal := refusal_of(tried, play, seat, command.parse(body))
        ):
            assert not FOR_PROGRAMS.search(refusal.message), refusal.message
            fieldless = refusal_of(command.check, play.game, seat) or refusal.code in (
                "pool_full",
                "wrong_phase",
            )
            assert refusal.field in ([None] if fieldless else command.model_fields), refusal.message
            seen[refusal.code] += 1


def test_in_any_state_examples_are_harmless_and_words_are_for_players():
    play, examples, refusals = varied_table(seed=0), Counter(), Counter()
    for _ in range(220):
        play.step()
        game, seat = play.game, play.rng.choice(play.game.seats.present)
        for offer in play.offers(seat):
            if isinstance(offer.example, Move):
                check_offer(play, seat, offer, examples)
        check_refusals(play, refusals)
        sentence = game.waiting_for()
        assert not FOR_PROGRAMS.search(sentence), sentence
        assert "secret" not in sentence
        assert all(game.seats.name(each) in sentence for each in game.awaited())
    assert len(examples) >= 3
    assert len(refusals) >= 30
