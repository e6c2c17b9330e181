"""Dice and cards, away from any table."""

import time

import pytest

from taleloom.api.operations.cards import OpenHands, _equity_of
from tests.api.vocabulary import ask, graphql, refusal
from tests.raw_client.rest import Client

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyone(http):
    return Client(http, "no token is needed")


async def test_a_roll_shows_every_die(anyone):
    roll = await anyone.post("/v1/dice/roll", {"notation": "/r 4D6K3 # strength"})
    kept = [die["face"] for die in roll["dice"] if die["kept"]]
    assert (len(roll["dice"]), len(kept), sum(kept), roll["comment"]) == (4, 3, roll["total"], "strength")


async def test_bad_notation_is_refused_with_its_place_on_both_apis(anyone):
    problem = (await anyone.request("POST", "/v1/dice/roll", json={"notation": "1d6r1"})).json()
    reply = await ask(anyone, 'mutation { rollDice(input: {notation: "1d6r1"}) { total } }')
    error = reply["errors"][0]
    assert (problem["code"], problem["position"]) == ("ambiguous_notation", 3)
    assert (error["extensions"]["code"], error["extensions"]["position"]) == ("ambiguous_notation", 3)
    assert error["message"] == problem["detail"]
    settled = 'mutation { rollDice(input: {notation: "1d2r1", dialect: ROLL20}) { total } }'
    assert await graphql(anyone, settled) == {"total": 2}


async def test_odds(anyone):
    odds = await anyone.post("/v1/dice/odds", {"notation": "2d6"})
    assert odds["mean"] == pytest.approx(7)
    assert odds["probabilities"][5] == pytest.approx({"total": 7, "probability": 6 / 36, "at_least": 21 / 36})
    for notation in ("9000d1000000", "d1000000"):
        assert await refusal(anyone.post("/v1/dice/odds", {"notation": notation})) == (422, "too_much_work")


async def test_hands_are_ranked_from_names_as_people_type_them(anyone):
    hands = [["2w", "3s"], ["Queen of Swords", "the fool"], ["Qp", "XVII"]]
    ranking = await anyone.post(
        "/v1/cards/rank", {"deck": "tarot", "hands": hands, "board": ["Qc", "4w", "four of coins"]}
    )
    assert [(hand["category"], hand["place"]) for hand in ranking["hands"]] == [
        ("pair", 3),
        ("full_house", 1),
        ("full_house", 1),
    ]
    assert ranking["winners"] == [1, 2]
    (fool,) = (card for card in ranking["hands"][1]["cards"] if card["stands_for"])
    assert (fool["name"], fool["stands_for"]["code"][0]) == ("The Fool", "Q")


async def test_a_repeated_or_unknown_card_is_refused(anyone):
    for hands, code in (([["Ah"], ["ace of hearts"]], "repeated_card"), ([["Zz"]], "unknown_card")):
        for route in ("rank", "equity"):
            assert await refusal(anyone.post(f"/v1/cards/{route}", {"deck": "poker", "hands": hands})) == (
                422,
                code,
            )


def test_the_server_works_out_equity_on_one_thread():
    question = OpenHands(deck="poker", hands=[["Ah", "Ad"], *[["?", "?"]] * 5], to_come=5)
    own, everyone = time.thread_time(), time.process_time()
    assert _equity_of(6_000_000, question).deals == 1_000_000
    assert time.thread_time() - own > 0.8 * (time.process_time() - everyone)


async def test_equity_is_exact_when_small_and_sampled_when_not(anyone):
    document = "query($input: OpenHandsInput!) { handEquity(input: $input) { exact error hands { win } } }"
    river = {
        "deck": "POKER",
        "wild": [],
        "hands": [["Ah", "Ad"], ["Kh", "Kd"]],
        "board": ["2c", "7s", "9d", "3h"],
    }
    exact = await graphql(anyone, document, input=river | {"toCome": 1})
    assert (exact["exact"], exact["hands"][1]["win"]) == (True, pytest.approx(2 / 44))
    unseen = {"deck": "poker", "wild": [], "hands": [["Ah", "Ad"], ["?", "?"]], "to_come": 5}
    sampled = await anyone.post("/v1/cards/equity", unseen)
    assert not sampled["exact"]
    assert sampled["hands"][0]["share"] == pytest.approx(0.852, abs=5 * sampled["error"] + 0.001)
