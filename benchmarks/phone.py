"""The bytes that a phone sends and receives to follow and play a scene, beside those of release 0.1.0.

Four players play scenes of Tarot Hold'em over REST, each sending its first awaited action. One of them is the
phone, and never the host. It gets every event from the event stream, and a new view after every command, its
own or another's. Its traffic goes through a relay that counts every byte of HTTP both ways, headers included.

The phone asks both servers for gzip. With 0.1.0 it reads the table again each time. Today it has its events
compressed, leaves the schemas out, and fetches that of each action that it sends with a field to fill in. It
gets its views from the stream of views, and for comparison by reading the table again.
"""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlsplit

import httpx

from benchmarks._release import release
from benchmarks._servers import run, taleloom
from benchmarks.harness import Check, size, verdicts

Way = Literal["whole reads", "light reads", "view stream"]
SCENES = 8  # Each at a new table, since the cards decide how long one takes.


@dataclass
class Tally:
    bytes: int = 0
    events: int = 0


@asynccontextmanager
async def counting_relay(url: str, tally: Tally) -> AsyncIterator[str]:
    async def copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await source.read(65536):
                tally.bytes += len(data)
                sink.write(data)
        sink.close()

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, requests = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        await asyncio.gather(copy(reader, requests), copy(answers, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"


def client(url: str, token: str = "") -> httpx.AsyncClient:
    headers = {"Accept-Encoding": "gzip"} | ({"Authorization": f"Bearer {token}"} if token else {})
    return httpx.AsyncClient(
        base_url=f"{url}/v1", headers=headers, timeout=120, trust_env=False, verify=False
    )


async def ask(http: httpx.AsyncClient, path: str, body: Any = None, **query: Any) -> Any:
    response = await http.request("GET" if body is None else "POST", path, json=body, params=query)
    return response.raise_for_status().json()


async def sent(
    streams: AsyncExitStack, http: httpx.AsyncClient, path: str, **query: Any
) -> AsyncIterator[Any]:
    stream = await streams.enter_async_context(http.stream("GET", path, params=query))
    return (json.loads(line[5:]) async for line in stream.aiter_lines() if line.startswith("data:"))


def awaited(view: Any) -> Any:
    return next((action for action in view["actions"] if action["awaited"]), None)


async def play_scene(url: str, relay: str, way: Way) -> int:
    """Returns how many events the phone followed."""
    async with client(url) as nobody:
        tokens = [
            (await ask(nobody, "/users", {"name": name}))["token"] for name in ("Ada", "Bo", "Cy", "Di")
        ]
    async with (
        client(url, tokens[0]) as host,
        client(url, tokens[1]) as phone_off_the_count,
        client(url, tokens[2]) as third,
        client(url, tokens[3]) as fourth,
        client(relay, tokens[1]) as phone,
        AsyncExitStack() as streams,
    ):
        table = "/tables/" + (await ask(host, "/tables", {"game": "tarot_holdem", "name": "Friday"}))["id"]
        code = (await ask(host, f"{table}/invites", {"role": "player"}))["code"]
        for guest in (phone_off_the_count, third, fourth):
            await ask(guest, "/join", {"code": code})
        light = way != "whole reads"
        lightly = {"schemas": "false"} if light else {}
        views = await sent(streams, phone, f"{table}/views", **lightly) if way == "view stream" else None
        view = await anext(views) if views else await ask(phone, table, **lightly)
        began = view["seq"]

        async def next_move() -> Any:
            for player in (phone, host, third, fourth):
                if action := awaited(view if player is phone else await ask(player, table)):
                    if light and player is phone and action["example"]:
                        await ask(phone, f"{table}/actions/{action['token']}")
                    path = f"{table}/commands/{action['command']}"
                    return await ask(player, path, action["example"], token=action["token"])
            raise RuntimeError("The table is waiting on nobody.")

        packed = {"compress": "true"} if light else {}
        events, happened = await sent(streams, phone, f"{table}/stream", after=began, **packed), set[str]()
        while "scene_closed" not in happened:
            receipt = await next_move()
            happened = {event["type"] for event in receipt["events"]}
            while (await anext(events))["seq"] < receipt["seq"]:
                pass
            while view["seq"] < receipt["seq"]:
                view = await anext(views) if views else await ask(phone, table, **lightly)
        return int(view["seq"] - began)


async def measure(url: str, way: Way) -> Tally:
    async with counting_relay(url, tally := Tally()) as relay:
        for _ in range(SCENES):
            tally.events += await play_scene(url, relay, way)
    return tally


async def main() -> bool:
    with release() as (server, _):
        then = await measure(server.url, "whole reads")
    async with taleloom() as (server, _):
        reading, streaming = (
            await measure(server.url, "light reads"),
            await measure(server.url, "view stream"),
        )
    for name, tally in (("0.1.0", then), ("Today, reading", reading), ("Today, streaming", streaming)):
        print(f"{name}: {size(tally.bytes / SCENES)} and {tally.events / SCENES:.1f} events a scene")
    print(f"Reading takes {reading.bytes / then.bytes:.2f}x the bytes of 0.1.0")
    check = Check("A scene", streaming.bytes / SCENES, "0.1.0", then.bytes / SCENES, size, at_most=0.2)
    return verdicts("A phone's bytes", [check])


if __name__ == "__main__":
    run(main)
