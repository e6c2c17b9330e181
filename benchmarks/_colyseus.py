"""Colyseus, played through its matchmaker and its binary protocol."""

import subprocess
from contextlib import AbstractContextManager
from pathlib import Path

import httpx

from benchmarks._load import Playing
from benchmarks._servers import Server, peer
from benchmarks._wire import Wire, frame

FOLDER = Path(__file__).parent / "colyseus"
SEATS, BINARY = 4, 2

# A message's first byte says what it is. A room's own messages go on in MessagePack.
JOIN, DATA, STATE, PATCH = b"\x0a", b"\x0d", b"\x0e", b"\x0f"
BET_TWO = frame(DATA + b"\xa3bet\x02", BINARY)


def colyseus(database_url: str | None) -> AbstractContextManager[Server]:
    """With a database, each move is flushed to its table `colyseus_moves` before anything is sent."""
    if not (FOLDER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent", "--ignore-scripts"], cwd=FOLDER, check=True)
    environment = ["NODE_ENV=production", f"DATABASE_URL={database_url or ''}"]
    return peer("env", *environment, "node", str(FOLDER / "server.js"))


async def new_room(server: Server, lobby: httpx.AsyncClient, moves: int) -> Playing:
    wires: list[Wire] = []
    matchmake = "create/betting"
    for _ in range(SEATS):
        seat = (await lobby.post(f"/matchmake/{matchmake}", json={})).json()
        process, room = seat["room"]["processId"], seat["room"]["roomId"]
        matchmake = f"joinById/{room}"
        wire = await Wire.open(server.url, f"/{process}/{room}?sessionId={seat['sessionId']}")
        await wire.expect(b"schema")
        wire.transport.write(frame(JOIN, BINARY))
        await wire.expect(STATE)
        await wire.expect(b"hand")
        for earlier in wires:
            await earlier.expect(PATCH)
        wires.append(wire)
    return Playing(wires, ((wires[number % SEATS], BET_TWO, SEATS) for number in range(moves)), b"refused")
