"""`python - URL TABLES MOVES < _script.py` stores new tables, and prints whole scenes for each as a pickle.

It is run from today's source and from 0.1.0's, so that each server is sent what its own rules allow. So it
uses only names that both have.
"""

import asyncio
import pickle
import sys
from itertools import islice
from random import Random

from benchmarks._load import _following, _mutation
from benchmarks._stock import bots_play, seat_four
from taleloom.store.database import Database


async def main(url: str, count: int, moves: int) -> None:
    database, chance, scripts = Database(url), Random(1), []
    for number in range(count):
        table, cached = await seat_four(database, chance)
        seq, script = cached.table.seq, []
        for id, (player, command, outcome) in enumerate(islice(bots_play(cached, Random(number)), moves)):
            body = command.model_dump_json(exclude_unset=True)
            script.append((player, _mutation(table, command, id), command.tag, body, len(outcome.records)))
        scripts.append((table.tag, seq, script))
    await database.close()
    pickle.dump((_following(), scripts), sys.stdout.buffer)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
