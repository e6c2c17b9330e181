"""The harness's check can fail: each test spoils the record of real play in one way."""

from copy import deepcopy

import pytest

from tests.api.vocabulary import gather
from tests.faults.history import Ack, Aftermath, History, check, chips_in, glance

pytestmark = pytest.mark.anyio

STREAM = ("WebSocket", 1)


@pytest.fixture(scope="module")
async def sound(server):
    async with server.http() as http:
        party = await gather(http, players=3)
        view = await party.host.get(party.path)
        history = History(opened=view["seq"], chips={view["seq"]: chips_in(view)})
        for number, player in enumerate(party.players * 2):
            receipt = await player.command(party.id, "say", {"text": f"Line {number}"})
            history.acks.append(Ack.of(number % 3, receipt))
        logs = [await party.log(player) for player in party.players]
        views = [[await player.get(party.path) for _ in range(2)] for player in party.players]
    history.streams[STREAM] = [glance(event) for event in logs[1]]
    return history, Aftermath(logs, views, [event["seq"] for event in logs[0]])


def rewrite_log(history, aftermath, change):
    """A fault that every server and subscriber agrees on, so that only the receipts can show it."""
    for log in aftermath.logs:
        change(log)
        log[:] = [event | {"seq": seq} for seq, event in enumerate(log, 1)]
    aftermath.stored = [event["seq"] for event in aftermath.logs[0]]
    history.streams[STREAM] = [glance(event) for event in aftermath.logs[1]]
    for views in aftermath.views:
        for view in views:
            view["seq"] = len(aftermath.stored)


def lose(events):
    del events[-2]


def lose_the_last(events):
    del events[-1]


def double(events):
    events.append(events[-1])


def reorder(events):
    events[-2:] = events[-1], events[-2]


def broken(history, aftermath):
    return {promise for promise, _ in check(history, aftermath)}


async def test_sound_play_passes(sound):
    history, aftermath = deepcopy(sound)
    rewrite_log(history, aftermath, lambda log: None)
    assert check(*sound) == check(history, aftermath) == []


@pytest.mark.parametrize("change", [lose, lose_the_last, double, reorder])
async def test_a_lost_doubled_or_reordered_event_is_caught(sound, change):
    history, aftermath = deepcopy(sound)
    rewrite_log(history, aftermath, change)
    assert broken(history, aftermath) == {"exactly_once"}

    history, aftermath = deepcopy(sound)
    change(history.streams[STREAM])
    assert broken(history, aftermath) == {"streams"}

    history, aftermath = deepcopy(sound)
    change(aftermath.logs[2])
    assert broken(history, aftermath) >= {"gapless", "agreement"}


async def test_an_upgrade_may_add_a_field_and_reword_a_summary_but_change_nothing(sound):
    history, aftermath = deepcopy(sound)
    history.upgraded, last = aftermath.stored[-1], history.acks.pop()
    receipt = {"seq": last.seq, "events": deepcopy(aftermath.logs[last.player][-1:])}
    history.acks.append(Ack.of(last.player, receipt, whole=True))
    rewrite = {"summary": "In other words", "new": True}
    for log in aftermath.logs:
        log[-1] |= rewrite
    assert broken(history, aftermath) == set()

    history.upgraded -= 1
    aftermath.logs[last.player][-1]["data"]["text"] = "Something else"
    assert broken(history, aftermath) == {"exactly_once", "streams"}


async def test_two_commands_acknowledged_with_one_seq_are_caught(sound):
    history, aftermath = deepcopy(sound)
    double(history.acks)
    assert broken(history, aftermath) == {"exactly_once"}


async def test_a_server_with_another_view_is_caught(sound):
    history, aftermath = deepcopy(sound)
    aftermath.views[1][1]["name"] = "Another table"
    assert broken(history, aftermath) == {"agreement"}


async def test_a_chip_from_nowhere_is_caught(sound):
    history, aftermath = deepcopy(sound)
    history.chips[history.opened] += 1
    assert broken(history, aftermath) == {"chips"}
