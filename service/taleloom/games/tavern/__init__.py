"""Overheard at the Tavern, by Mike Holmes, from the Wishray wiki. The rules are in docs/tavern.md."""

from taleloom.games.tavern import corrections, gm
from taleloom.games.tavern.bot import Drinker
from taleloom.games.tavern.contests import (
    building,
    burning,
    calling,
    confirming,
    deciding,
    effort,
    ending,
    fatigue,
    helping,
    invoking,
    obstacles,
    proposing,
    rest,
    rolling,
    stakes,
    standing,
    striking,
    yielding,
)
from taleloom.games.tavern.game import TavernGame
from taleloom.games.tavern.guide import GLOSSARY, HOW_TO_PLAY, PRESETS
from taleloom.games.tavern.model import tracks
from taleloom.games.tavern.quest import characters, clocks, quest_sheet, sequels, taproom
from taleloom.games.tavern.study import STUDY
from taleloom.games.tavern.tales import bargaining, confessionals, facts, judging, rounds, telling
from taleloom.games.tavern.view import StateView
from taleloom.kit import Rules

RULES = Rules(
    id="tavern",
    name="Overheard at the Tavern",
    description=(
        "Mike Holmes's story game of step dice, for a GM and 1 to 8 players. "
        "Boast your character and the world into being over drinks, then go and face what you made up."
    ),
    prefix="Tavern",
    version="3",
    state=TavernGame,
    view=StateView,
    finale=sequels.QuestEnded,
    bot=Drinker(rounds.USUAL_ROUNDS),
    study=STUDY,
    how_to_play=HOW_TO_PLAY,
    glossary=GLOSSARY,
    presets=PRESETS,
    # Tales come after contests and before rounds, so that a bot meets them from either end of its actions.
    modules=(
        *(taproom, sequels, characters),
        *(rest, proposing, confirming, building, helping, invoking, rolling),
        *(effort, burning, standing, calling),
        *(stakes, yielding, deciding, ending, fatigue),
        *(telling, judging, bargaining, confessionals, rounds, quest_sheet),
        *(obstacles, striking, clocks, facts, tracks, corrections, gm),
    ),
)
