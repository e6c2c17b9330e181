"""Hands ranked per second, beside pkrbot, phevaluator, the rs_poker crate and release 0.1.0."""

import json
import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import TypeVar
from unittest.mock import patch

import pkrbot
from phevaluator._pheval import evaluate_7cards

from benchmarks._census import census
from benchmarks._release import built_release
from benchmarks.harness import Comparison, duration, print_table, race, report
from taleloom.cards import Ranker, deck

HERE = Path(__file__).parent
BATCH = 200_000
# Few enough that the arguments stay in cache, so that the calls are timed and not the memory.
CALLS = 2_000
PASSES = 25
TAROT_SECONDS = 10e-9

T = TypeVar("T")


def released_cards() -> ModuleType:
    """The release's `taleloom.cards`, in this process, so that it can take turns with today's."""

    def load(name: str, file: str) -> ModuleType:
        spec = spec_from_file_location(f"release.{name}", built_release() / "taleloom" / file)
        assert spec is not None
        assert spec.loader is not None
        sys.modules[spec.name] = module = module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    core = load("_core", "_core.abi3.so")
    with patch("taleloom._core", core), patch.dict(sys.modules, {"taleloom._core": core}):
        return load("cards", "cards.py")


def deal(cards: int, size: int) -> list[bytes]:
    rng = random.Random(size)
    return [bytes(rng.sample(range(cards), size)) for _ in range(BATCH)]


def call_each(rank: Callable[[T], int], hands: Sequence[T]) -> None:
    for _ in range(PASSES):
        for hand in hands:
            rank(hand)


def call_phevaluator(hands: Sequence[tuple[int, ...]]) -> None:
    rank = evaluate_7cards
    for _ in range(PASSES):
        for hand in hands:
            rank(*hand)


def require_same_order(ours: Sequence[int], theirs: Sequence[int], peer: str) -> None:
    for low, high in pairwise(sorted(zip(ours, theirs, strict=True))):
        if (low[0] == high[0]) != (low[1] == high[1]) or low[1] > high[1]:
            sys.exit(f"We and {peer} order these hands differently.")


def race_in_rust(ids: bytes) -> dict[str, float]:
    command = ["cargo", "run", "--quiet", "--release"]
    run = subprocess.run(command, cwd=HERE / "rs_poker", input=ids, stdout=subprocess.PIPE, check=True)
    return {name: float(seconds) for name, seconds in map(str.split, run.stdout.decode().splitlines())}


def speed(release: ModuleType) -> bool:
    poker, tarot = Ranker("poker"), Ranker("tarot")
    hands = deal(52, 7)
    naturals, wilds = b"".join(hands), b"".join(deal(78, 12))

    # Each library gets its cards ready-made, in its own form.
    ours = hands[:CALLS]
    pkrbot_cards = [pkrbot.Card(card.code) for card in deck("poker")[:52]]
    for_pkrbot = [[pkrbot_cards[id] for id in hand] for hand in ours]
    for_phevaluator = [tuple(id % 13 * 4 + id // 13 for id in hand) for hand in ours]
    strengths = [poker.strength(hand) for hand in ours]
    require_same_order(strengths, [pkrbot.evaluate(hand) for hand in for_pkrbot], "pkrbot")
    require_same_order(strengths, [-evaluate_7cards(*hand) for hand in for_phevaluator], "phevaluator")

    calls = {
        "call": lambda: call_each(poker.strength, ours),
        "pkrbot": lambda: call_each(pkrbot.evaluate, for_pkrbot),
        "phevaluator": lambda: call_phevaluator(for_phevaluator),
    }
    batches = {
        "batch": partial(poker.strengths, naturals, 7),
        "batch 0.1.0": partial(release.Ranker("poker").strengths, naturals, 7),
        "tarot": partial(tarot.strengths, wilds, 12),
        "tarot 0.1.0": partial(release.Ranker("tarot").strengths, wilds, 12),
    }
    if any(batches[name]() != batches[f"{name} 0.1.0"]() for name in ("batch", "tarot")):
        sys.exit("These hands had other strengths in 0.1.0.")
    took = race(calls | batches, dict.fromkeys(calls, CALLS * PASSES) | dict.fromkeys(batches, BATCH), 31)
    faster, slower = sorted(["pkrbot", "phevaluator"], key=took.__getitem__)
    rust = race_in_rust(naturals)
    rs_poker = min(rust["rank"], rust["accumulate"])
    tarot_limit = max(TAROT_SECONDS, took["tarot 0.1.0"] / 2)
    return report(
        "Ranking hands",
        [
            Comparison("7 cards, one a Python call", took["call"], faster, took[faster], 1.5),
            Comparison("7 cards, one a Python call", took["call"], slower, took[slower]),
            Comparison("7 cards, batch, one thread", took["batch"], faster, took[faster], 15),
            Comparison("7 cards, batch, one thread", took["batch"], "0.1.0", took["batch 0.1.0"]),
            Comparison("7 cards, Rust to Rust, batch", rust["batch"], "rs_poker", rs_poker, 2),
            Comparison("7 cards, Rust to Rust, singly", rust["singly"], "rs_poker", rs_poker),
            Comparison("12 tarot cards, Majors wild, batch", took["tarot"], faster, took[faster], 5),
            Comparison("12 tarot cards, Majors wild, batch", took["tarot"], "0.1.0", took["tarot 0.1.0"]),
            Comparison(
                "12 tarot cards, Majors wild, batch", took["tarot"], "10 ns or half of 0.1.0", tarot_limit, 1
            ),
        ],
    )


def equity(release: ModuleType) -> None:
    questions = {
        "Hold'em, two hands, before the flop": (("poker", "none"), (["Ah Ad", "Ks Qs"], "", 5)),
        "Tarot, three unseen shuttles": (
            ("tarot", "majors"),
            (["Qc M0 4w", *["? ? ?"] * 3], "Qs 9p M5 2c", 1),
        ),
    }
    rows = []
    for name, (game, question) in questions.items():
        ask = partial(Ranker(*game).equity, *question, seed=1)
        ways = {
            "0.1.0": partial(release.Ranker(*game).equity, *question, seed=1),
            "one": partial(ask, max_threads=1),
            "all": ask,
        }
        answer = ask()
        if any(astuple(way()) != astuple(answer) for way in ways.values()):
            sys.exit(f"{name}: the answer depends on the release, or on the number of cores.")
        took = race(ways, repeats=9)
        error = "exact" if answer.exact else f"±{answer.error:.4f}"
        times = map(duration, took.values())
        rows.append([name, f"{answer.deals:,}", error, *times, f"{took['one'] / took['all']:.2f}x"])
    header = ["Question", "Deals", "Error", "0.1.0, all cores", "One core", "All cores", "All against one"]
    print_table("Equity", header, rows)


def counts() -> bool:
    known = json.loads((HERE.parent / "tests/cases/hand-counts.json").read_text())["best_five_of_seven"]
    found = {game: census(game, 7) for game in known}
    rows = [
        [game, f"{sum(counts.values()):,}", "match" if counts == known[game] else f"WRONG: {counts}"]
        for game, counts in found.items()
    ]
    print_table("Best five of seven, by enumeration", ["Game", "Hands", "Counts by category"], rows)
    return bool(found == known)


def main() -> bool:
    release = released_cards()
    fast = speed(release)
    equity(release)
    return counts() and fast


if __name__ == "__main__":
    sys.exit(not main())
