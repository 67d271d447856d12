"""How fast a move is answered while ten other rooms of hard bots think without a pause."""

import asyncio
import json

import psutil
import uvloop
from websockets.asyncio.client import connect

from benchmarks.tables import close_tables, open_tables, percentile, running_server

BOT_ROOMS = 10
ROUNDS = 4
MOVES = 150


async def watch_bots(server, turns):
    """Four hard bots play a long match, for as long as this socket is open."""
    rules = {"max_penalties": 10, "decks": 3, "jokers": 4}
    room, [token] = await asyncio.to_thread(server.make_room, "Host", rules=rules)
    commands = [*[{"type": "add_bot", "level": "hard"}] * 4, {"type": "start"}, {"type": "resign"}]
    async with connect(server.socket_url(room), proxy=None) as socket:
        await socket.send(json.dumps({"type": "hello", "token": token, "patches": True}))
        for number, command in enumerate(commands):
            await socket.send(json.dumps({**command, "id": str(number)}))
        async for frame in socket:
            if frame.startswith('{"type":"patch"'):
                turns.append(room)


async def delays_of(table):
    delays = []
    for _ in range(MOVES):
        await asyncio.sleep(0.02)
        delays.append(await table.move())
    return delays


def workers_cpu(server):
    return sum(sum(w.cpu_times()[:2]) for w in psutil.Process(server.process.pid).children())


async def measure(server):
    [table] = await open_tables(server, 1, patches=True)
    idle, busy, turns = [], [], []
    for _ in range(ROUNDS):
        idle += await delays_of(table)
        watchers = [asyncio.create_task(watch_bots(server, turns)) for _ in range(BOT_ROOMS)]
        await asyncio.sleep(2)
        busy += await delays_of(table)
        for watcher in watchers:
            watcher.cancel()
        await asyncio.sleep(2)
    for name, delays in (("idle", idle), ("bots thinking", busy)):
        median, slow = (percentile(delays, share) * 1000 for share in (0.5, 0.95))
        print(f"{name}: median {median:.2f} ms, 95% {slow:.2f} ms")
    print(f"Ratio of the medians: {percentile(busy, 0.5) / percentile(idle, 0.5):.2f}")
    print(f"The bots made {len(turns)} changes in {workers_cpu(server):.1f} s of CPU")
    close_tables([table])


if __name__ == "__main__":
    with running_server(bot_pace=0) as bots_server:
        uvloop.run(measure(bots_server))
