"""What everyone at a table was told during a run, and the check of it against the log afterwards."""

import json
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate

from tests.ops.campaigns import cut_to

BANK = {"chips_issued": 1, "salary_paid": 1, "score_raised": -1}


def mark(event, *names):
    """Stands for an event, or for these fields of it. A long run could not keep them all."""
    return hash(json.dumps([event[name] for name in names] or event, sort_keys=True))


def glance(event):
    """What a subscriber is sent."""
    return event["seq"], mark(event, "type"), mark(event, "summary")


def chips_in(view):
    state = view["state"]
    return sum(player["chips"] for player in state["players"]) + (state["scene"] or {"pot": 0})["pot"]


@dataclass
class Ack:
    player: int
    seq: int
    events: list[tuple[int, int | dict]]  # Each one's `seq`, and its mark or the whole of it.

    @classmethod
    def of(cls, player, receipt, whole=False):
        """What an earlier release sent is kept `whole`, since a later one may add to it."""
        events = [(event["seq"], event if whole else mark(event)) for event in receipt["events"]]
        return cls(player, receipt["seq"], events)


@dataclass
class History:
    opened: int  # The `seq` at which everyone was seated.
    upgraded: int = 0  # The last `seq` that an earlier release wrote, whose `summary` may have been reworded.
    acks: list[Ack] = field(default_factory=list)
    streams: dict[tuple[str, int], list] = field(default_factory=dict)  # By transport and player.
    chips: dict[int, int] = field(default_factory=dict)  # In play, by the `seq` of a view that was read.
    surprises: list[str] = field(default_factory=list)  # Answers that no fault excuses.


@dataclass
class Aftermath:
    logs: list[list]  # Each player's, read from different servers.
    views: list[list]  # Each player's, from every server.
    stored: list[int]  # The `seq` of each row in the database.


def check(history, aftermath):
    """Every promise that was broken, as its name and the evidence."""
    broken = [("answers", surprise) for surprise in history.surprises]
    for promise in (_gapless, _exactly_once, _streams, _agreement, _chips):
        broken += [(promise.__name__[1:], evidence) for evidence in promise(history, aftermath)]
    return broken


def _gapless(history, aftermath):
    whole = list(range(1, len(aftermath.stored) + 1))
    for seqs in (aftermath.stored, *([event["seq"] for event in log] for log in aftermath.logs)):
        if seqs != whole:
            yield f"a log of {len(seqs)} events does not run from 1 to {len(whole)}"


def _exactly_once(history, aftermath):
    """Each command is sent until it is answered, so the receipts must cover the log with no overlap."""
    logs = [{event["seq"]: event for event in log} for log in aftermath.logs]
    claims = Counter()
    for ack in history.acks:
        if not ack.events or ack.events[-1][0] != ack.seq:
            yield f"the receipt for seq {ack.seq} does not end there"
        for seq, sent in ack.events:
            claims[seq] += 1
            if seq not in logs[ack.player] or not _is_kept(logs[ack.player][seq], sent):
                yield f"seq {seq} was acknowledged, and is lost or changed"
    for seq in aftermath.stored:
        if seq > history.opened and claims[seq] != 1:
            yield f"seq {seq} is in the receipts of {claims[seq]} commands"


def _is_kept(event, sent):
    if isinstance(sent, dict):
        return cut_to(event | {"summary": sent["summary"]}, sent) == sent
    return mark(event) == sent


def _streams(history, aftermath):
    def promised(glances):
        return [each if each[0] > history.upgraded else each[:2] for each in glances]

    for (transport, player), glances in history.streams.items():
        seen, due = promised(glances), promised(map(glance, aftermath.logs[player]))
        if seen != due:
            right = next(
                (n for n, pair in enumerate(zip(seen, due, strict=False)) if pair[0] != pair[1]), None
            )
            yield f"a {transport} reader saw {len(seen)} of {len(due)} events; first wrong at index {right}"


def _agreement(history, aftermath):
    if len({tuple(mark(e, "seq", "type", "at", "actor") for e in log) for log in aftermath.logs}) > 1:
        yield "the servers' logs differ"
    for views in aftermath.views:
        if any(view != views[0] for view in views) or views[0]["seq"] != len(aftermath.stored):
            fields = [name for name in views[0] if any(view.get(name) != views[0][name] for view in views)]
            yield f"the servers' views differ in {fields}, at seqs {[view['seq'] for view in views]}"


def _chips(history, aftermath):
    final = aftermath.views[0][0]
    if final["game"] != "tarot_holdem":
        return
    paid = (BANK[e["type"]] * e["data"]["chips"] if e["type"] in BANK else 0 for e in aftermath.logs[0])
    issued = dict(enumerate(accumulate(paid), 1))
    for seq, chips in (history.chips | {final["seq"]: chips_in(final)}).items():
        if chips != issued.get(seq):
            yield f"{chips} chips were in play at seq {seq}, but the bank had paid out {issued.get(seq)}"
