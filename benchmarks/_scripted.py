"""The same load for any release of Taleloom, with its commands sent by WebSocket or by REST."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks._load import Move, Playing, follow
from benchmarks._servers import Server
from benchmarks._stock import NAMES, Seated
from benchmarks._wire import HttpWire, Wire

PLAYERS = range(1, len(NAMES) + 1)

Line = tuple[int, bytes, str, str, int]  # The player, a frame, the command's name and body, and its events.


def _post(table: Seated, player: int, name: str, body: str) -> bytes:
    head = [
        f"POST /v1/tables/{table.id}/commands/{name} HTTP/1.1",
        "Host: localhost",
        f"Authorization: Bearer {table.token(player)}",
        "Content-Type: application/json",
        f"Content-Length: {len(body.encode())}",
    ]
    return "\r\n".join([*head, "", body]).encode()


async def _playing(
    server: Server, table: Seated, sockets: list[Wire], script: list[Line], rest: bool
) -> Playing:
    moves: list[Move]
    if not rest:  # The sender gets `next` and `complete`, and everyone gets each event.
        moves = [(sockets[who - 1], frame, 2 + len(PLAYERS) * events) for who, frame, _, _, events in script]
        return Playing(sockets, iter(moves), b'"extensions"')
    posts = [await HttpWire.open(server.url) for _ in PLAYERS]
    moves = [
        (posts[who - 1], _post(table, who, name, body), 1 + len(PLAYERS) * events)
        for who, _, name, body, events in script
    ]
    return Playing([*sockets, *posts], iter(moves), b'"about:blank"')


class Scripts:
    """Tables in the database at `url`, and their moves, worked out by the release in `source`."""

    def __init__(self, source: Path, url: str, tables: int, moves: int) -> None:
        program = Path(__file__).with_name("_script.py").read_bytes()
        command = [sys.executable, "-", url, str(tables), str(moves)]
        done = subprocess.run(command, cwd=source, input=program, stdout=subprocess.PIPE, check=True)
        self._document, scripts = pickle.loads(done.stdout)
        self._unplayed: Iterator[tuple[str, int, list[Line]]] = iter(scripts)

    async def connect(self, server: Server, tables: int, rest: bool) -> list[Playing]:
        playing = []
        for _ in range(tables):
            tag, seq, script = next(self._unplayed)
            following = (follow(server, Seated(tag), player, seq, self._document) for player in PLAYERS)
            playing.append(
                await _playing(server, Seated(tag), await asyncio.gather(*following), script, rest)
            )
        return playing
