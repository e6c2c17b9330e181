import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from itertools import combinations, product

import pytest

from taleloom.cards import CardError, Ranker, deck

HOLDEM = Ranker("poker", wild=[])
TAROT = Ranker("tarot")


def play_out(ranker, hands, board, to_come, stock):
    """Each hand's (win, tie, share) and the number of deals, one deal at a time."""
    needs = [to_come, *(hand.count("?") for hand in hands)]
    totals = [[0, 0, 0] for _ in hands]
    deals = 0
    for shared, *own in product(*(combinations(stock, need) for need in needs)):
        if len(set(shared).union(*own)) < sum(needs):
            continue
        deals += 1
        held = [[*set(hand) - {"?"}, *more, *board, *shared] for hand, more in zip(hands, own, strict=True)]
        strengths = [ranker.strength(ranker.encode(cards)) for cards in held]
        winners = [seat for seat, strength in enumerate(strengths) if strength == max(strengths)]
        for seat in winners:
            totals[seat][len(winners) > 1] += 1
            totals[seat][2] += 1 / len(winners)
    return [[part / deals for part in total] for total in totals], deals


@pytest.mark.parametrize(
    ("ranker", "hands", "board", "to_come", "stock_size"),
    [
        (HOLDEM, ["Ah Kh", "Qs Qd"], "2h 7h Tc", 2, 45),
        (HOLDEM, ["Ah Kh", "As Kd", "Ad Kc"], "2h 7h Tc 3s", 1, 42),
        (HOLDEM, ["Ah Kh"], "2h 7h Tc 3s 4s", 0, 45),
        (HOLDEM, ["Ah ?", "? ?", "9s 9d"], "2h 7h Tc", 2, 10),
        (Ranker("poker"), ["Ah Kh", "? ?"], "2h 7h Tc 3s 4s", 0, 47),
        (TAROT, ["Qc M0 4w", "Ks ?"], "Qs 9p M5", 1, 71),
        (Ranker("tarot", ["M0"]), ["Qc M1", "? 2w", "?"], "Qs 9p", 1, 24),
        (TAROT, ["? ?", "? ? ?"], "", 1, 6),
    ],
)
def test_exact_equity_is_what_playing_every_deal_gives(ranker, hands, board, to_come, stock_size):
    hands, board = [hand.split() for hand in hands], board.split()
    seen = set(board).union(*hands)
    unseen = [card.code for card in deck(ranker.deck)[: 52 if ranker is HOLDEM else None]]
    unseen = [code for code in unseen if code not in seen]
    expected, deals = play_out(ranker, hands, board, to_come, stock=unseen[-stock_size:])

    equity = ranker.equity(hands, board, to_come, dead=unseen[:-stock_size])

    assert (equity.exact, equity.deals, equity.error, equity.seed) == (True, deals, 0, None)
    for chances, figures in zip(equity.hands, expected, strict=True):
        assert list(astuple(chances)) == pytest.approx(figures)


def test_aces_against_kings_before_the_flop():
    equity = HOLDEM.equity(["AhAs", "KhKs"], [], 5)
    assert (equity.exact, equity.deals) == (True, 1_712_304)
    assert equity.hands[0].share == pytest.approx(0.8264, abs=5e-5)


def test_samples_fall_within_the_stated_error_and_spread_as_chance_would():
    question = (["Qc M0 4w", "Ks ? ?"], "Qs 9p M5", 1)
    truth = TAROT.equity(*question).hands[0].win
    answers = [TAROT.equity(*question, samples=20_000, seed=seed) for seed in range(200)]
    misses = [answer.hands[0].win - truth for answer in answers]
    assert {(answer.exact, answer.deals) for answer in answers} == {(False, 20_000)}
    assert sum(abs(miss) > answers[0].error for miss in misses) <= 20
    assert sum(miss**2 for miss in misses) / 200 == pytest.approx(truth * (1 - truth) / 20_000, rel=0.3)


def test_the_seed_reported_repeats_the_answer():
    question = (["Ah Ad", "? ?", "? ?"], [], 5)
    first = HOLDEM.equity(*question, samples=50_000)
    assert HOLDEM.equity(*question, samples=50_000, seed=first.seed) == first
    assert sum(hand.share for hand in first.hands) == pytest.approx(1)


@pytest.mark.parametrize("max_threads", [None, 1, 2, 1000])
def test_a_seed_gives_what_it_gave_in_the_first_release_on_any_number_of_threads(max_threads):
    equity = TAROT.equity(["Qc M0", "? ?"], [], 5, samples=100_000, seed=7, max_threads=max_threads)
    assert (equity.hands[0].win, equity.hands[0].tie) == (0.65983, 0.14403)


def test_an_exact_answer_is_the_same_on_one_thread_as_on_all():
    question = (["Ah Kh", "? ?"], "2h 7h Tc", 2)
    assert HOLDEM.equity(*question, max_threads=1) == HOLDEM.equity(*question)


def test_one_thread_does_all_the_work_itself():
    own, everyone = time.thread_time(), time.process_time()
    HOLDEM.equity(["Ah Ad", "? ?"], [], 5, samples=5_000_000, max_threads=1)
    assert time.thread_time() - own > 0.8 * (time.process_time() - everyone)


def test_other_threads_run_while_equity_is_worked_out():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # The worker now yields only by releasing the GIL itself.
    try:
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(HOLDEM.equity, ["Ah Ad", "? ?"], [], 5, samples=10_000_000, seed=1)
            assert answer.running()
    finally:
        sys.setswitchinterval(interval)
    assert answer.result().hands[0].share == pytest.approx(0.852, abs=0.001)


def test_a_tight_limit_on_work_gives_a_smaller_sample():
    equity = HOLDEM.equity(["Ah Ad", "Ks Kd"], [], 5, max_work=10_000)
    assert (equity.exact, equity.deals) == (False, 5_000)


def test_more_deals_than_a_machine_word_counts_are_sampled():
    equity = TAROT.equity([["?"] * 13] * 6, samples=1000, seed=1)
    assert (equity.exact, equity.deals) == (False, 1000)


@pytest.mark.parametrize(
    ("hands", "options", "code"),
    [
        ([], {}, "no_hands"),
        (["?"] * 27, {}, "too_many_hands"),
        (["Ah Kd", "Ah 2c"], {}, "repeated_card"),
        (["Ah Kd"], {"board": "Kd"}, "repeated_card"),
        (["Ah Kd"], {"dead": "Kd"}, "repeated_card"),
        (["Ah Kd"], {"board": "?"}, "unknown_card"),
        (["Ah Kd"], {"to_come": 19}, "too_many_cards"),
        (["Ah Kd"], {"to_come": 2**63 - 1}, "too_many_cards"),
        (["Ah Kd"], {"to_come": -1}, "bad_number"),
        (["Ah Kd"], {"to_come": 10**30}, "bad_number"),
        (["Ah Kd"], {"samples": 0}, "bad_number"),
        (["Ah Kd"], {"max_threads": 0}, "bad_number"),
        (["? ?"] * 26, {"to_come": 1}, "not_enough_cards"),
        (["Ah Kd", "? ?"], {"to_come": 5, "samples": 2**62}, "too_much_work"),
        (["Ah Kd", "? ?"], {"to_come": 5, "max_work": 100}, "too_much_work"),
        (["Ah Kd"], {"max_work": 0}, "too_much_work"),
    ],
)
def test_impossible_questions_are_refused(hands, options, code):
    with pytest.raises(CardError) as refusal:
        HOLDEM.equity(hands, **options)
    assert refusal.value.code == code
