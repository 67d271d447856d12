"""Four-player tables that play real matches over sockets, for the server's benchmarks."""

import asyncio
import itertools
import json
import statistics
import time
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import orjson
import psutil
from websockets.asyncio.client import connect

from machiavelli import is_meld
from machiavelli.engine.cards import SUITS, rank_and_suit
from tests.harness.postgres import Postgres
from tests.harness.server import Server

SEATS = 4


@contextmanager
def running_server(*, postgres=False, **settings):
    cluster = Postgres().start() if postgres else None
    if cluster:
        settings["database_url"] = cluster.new_database()
    with TemporaryDirectory() as folder:
        server = Server(folder, **settings).start()
        try:
            yield server
        finally:
            server.stop()
            if cluster:
                cluster.remove()


def cpu_seconds(process):
    times = psutil.Process(process.pid).cpu_times()
    return times.user + times.system


def percentile(values, share):
    return statistics.quantiles(values, n=1000, method="inclusive")[round(share * 1000) - 1]


def quick_play(table, hand):
    """A table with one new meld or one card added, or None. Cheap, so the clients keep up."""
    held = {rank_and_suit(card): card for card in hand}
    for rank, suit in held:
        same_rank = [held[rank, other] for other in SUITS if (rank, other) in held]
        run = [held[later, suit] for later in range(rank, rank + 3) if (later, suit) in held]
        if len(meld := max(same_rank, run, key=len)) >= 3:
            return [*table, meld]
    for index, meld in enumerate(table):
        (low, suit), (high, _) = rank_and_suit(meld[0]), rank_and_suit(meld[-1])
        fitting = [(low, other) for other in SUITS] if low == high else [(high + 1, suit)]
        for card in filter(None, map(held.get, fitting)):
            if is_meld([*meld, card]):
                return [*table[:index], [*meld, card], *table[index + 1 :]]
    return None


class Table:
    """A room and its sockets. Only the mover's frames are parsed."""

    def __init__(self):
        self.sockets, self.readers, self.latest = [], [], [None] * SEATS
        self.ids = itertools.count()
        self.awaited = 0
        self.done = None
        self.state_bytes = self.states = self.command_bytes = self.commands = 0

    async def open(self, server):
        names = [f"Player {seat}" for seat in range(SEATS)]
        self.room, tokens = await asyncio.to_thread(server.make_room, *names)
        for token in tokens:
            socket = await self.add_socket(server.socket_url(self.room))
            await socket.send(json.dumps({"type": "hello", "token": token}))
        for seat in range(SEATS):
            await self.ask(seat, {"type": "ping"}, frames=1, counting='{"type":"ok"')
        for seat in range(SEATS):
            while '"connected":false' in (self.latest[seat] or '"connected":false'):
                await asyncio.sleep(0.01)
        await self.ask(0, {"type": "start"})
        return self

    async def add_socket(self, url):
        socket = await connect(url, proxy=None, compression=None, ping_interval=None)
        self.readers.append(asyncio.create_task(self.read(len(self.sockets), socket)))
        self.sockets.append(socket)
        return socket

    async def read(self, seat, socket):
        async for frame in socket:
            if frame.startswith('{"type":"state"'):
                self.latest[seat] = frame
                self.state_bytes += len(frame)
                self.states += 1
            elif frame.startswith('{"type":"error"'):
                self.done.set_exception(RuntimeError(frame))
            if self.awaited and frame.startswith(self.counting):
                self.awaited -= 1
                if not self.awaited:
                    self.done.set_result(None)

    async def ask(self, seat, command, frames=SEATS, counting='{"type":"state"'):
        """Send a command, and return the seconds until every seat has the new state."""
        text = json.dumps({**command, "id": str(next(self.ids))})
        self.command_bytes += len(text)
        self.commands += 1
        self.awaited, self.counting = frames, counting
        self.done = asyncio.get_running_loop().create_future()
        began = time.perf_counter()
        await self.sockets[seat].send(text)
        async with asyncio.timeout(60):
            await self.done
        return time.perf_counter() - began

    def movers_state(self):
        """None between deals."""
        turn = self.latest[0].partition('"turn":')[2][0]
        return None if turn == "n" else orjson.loads(self.latest[int(turn)])

    async def move(self):
        """One saved change: a play, a draw, or what it takes to get the next deal going."""
        if state := self.movers_state():
            table = quick_play(state["table"], state["hand"])
            command = {"type": "play", "table": table} if table else {"type": "draw"}
            if not table:
                command["table"] = state["table"]
            return await self.ask(state["turn"], {**command, "move": state["move"]})
        state = json.loads(self.latest[0])
        if state["phase"] == "between_deals":
            seat = next(player["seat"] for player in state["players"] if not player["excluded"])
            return await self.ask(seat, {"type": "next_deal"})
        return await self.ask(0, {"type": "start" if state["phase"] == "lobby" else "rematch"})

    async def draft(self):
        if state := self.movers_state():
            table = [*state["table"], state["hand"][:1]]
            command = {"type": "draft", "move": state["move"], "table": table}
            await self.ask(state["turn"], command, counting='{"type":"draft"')

    async def close(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))


async def open_tables(server, count):
    tables = []
    while len(tables) < count:
        group = range(min(20, count - len(tables)))
        tables += await asyncio.gather(*(Table().open(server) for _ in group))
    return tables


async def close_tables(tables):
    await asyncio.gather(*(table.close() for table in tables))
