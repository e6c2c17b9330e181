"""Logs of random play that hold the games' rarer events, and the proof that they still replay."""

import json
from collections import Counter
from copy import copy
from datetime import datetime

from pydantic_core import to_json

from taleloom.engine.catalog import events_of
from taleloom.engine.fold import replay
from taleloom.engine.records import Record
from taleloom.engine.registry import GAMES
from taleloom.engine.table import blank_table
from taleloom.engine.viewer import Actor
from taleloom.kit.game import Status
from taleloom.kit.testing import RandomPlay
from taleloom.tables.records import row_of
from tests.ops.campaigns import cut_to

HOUSE_RULES = {
    "tavern": [
        {"confessionals": True, "invoke_facts": True, "clocks": True, "yielding": "by_consent"},
        {"real_dice": True},
    ],
    "tarot_holdem": [{"interjection_salary": 1, "against_type_salary": 1}, {"starting_chips": 4}],
}
OUT_OF_REACH = {"ability_forgotten"}  # It takes a sheet of 40 abilities.
MOST_SEEDS = 100
STEPS = 600
MOST_TRIES = 20  # Of each command, in one log.


class Seeker(RandomPlay):
    """Takes any offer that would lead at once to a type of event that is `wanted`."""

    wanted: set[str]
    tried: Counter[str]

    def play(self):
        for seat in self.game.seats.present:
            sender = self.local.viewer(seat)
            for offer in self.local.offers(sender):
                self.tried[tag := offer.example.tag] += 1
                if self.tried[tag] > MOST_TRIES and tag != "leave":  # Leaving can interrupt anything.
                    continue
                trial = copy(self.local)
                trial.log, trial._writes = [], list(trial._writes)
                if self.wanted & {record.event.tag for record in trial.send(sender, offer.example)}:
                    self.local.send(sender, offer.example)
                    return
        super().play()


def logs_of_every_event(rules, known):
    """Each stops after its last event of a type that is neither `known` nor in an earlier log."""
    wanted, variants = events_of(rules).keys() - known - OUT_OF_REACH, HOUSE_RULES[rules.id]
    for seed in range(MOST_SEEDS):
        players, options = 4 - seed % 3 // 2, variants[seed % len(variants)]
        play, end = Seeker(rules, seed, players, upheaval=0.05, **options), 0
        play.wanted, play.tried = wanted, Counter()
        for _ in range(STEPS):
            if not wanted or play.local.table.status is Status.OVER:
                break
            if new := wanted & {record.event.tag for record in play.step()}:
                wanted -= new
                end = len(play.local.log)
        if records := play.local.log[:end]:
            log = {"game": rules.id, "id": play.local.table.id, "rows": list(map(row_of, records))}
            yield json.loads(to_json(log)) | {"views": _views(rules, log["id"], records)}
        if not wanted:
            return
    raise AssertionError(f"Random play of {rules.id} never came to {sorted(wanted)}.")


def _views(rules, table_id, records):
    game = replay(blank_table(rules, table_id), records).game
    return [game.view(seat).model_dump(mode="json") for seat in (None, *game.seats.all)]


def assert_replays(log):
    rules, records = GAMES[log["game"]], []
    for row in log["rows"]:
        event = events_of(rules)[row["type"]].restore(row["version"], row["data"])
        at, actor = datetime.fromisoformat(row["at"]), row["actor"] and Actor.model_validate(row["actor"])
        records.append(Record(row["seq"], at, actor, event, closes=row["closes"]))
    assert cut_to(_views(rules, log["id"], records), log["views"]) == log["views"]
