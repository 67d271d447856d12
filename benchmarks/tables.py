"""Four-player tables that play real matches over sockets, for the server's benchmarks."""

import asyncio
import itertools
import statistics
import time
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryDirectory

import orjson
import psutil

from benchmarks.light_client import Socket, post
from machiavelli import is_meld
from machiavelli.engine.cards import SUITS, rank_and_suit
from tests.harness.client import patched
from tests.harness.postgres import Postgres
from tests.harness.server import Server

SEATS = 4
DRAFT = b'{"type":"draft"'
_STATES = (b'{"type":"state"', b'{"type":"patch"')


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
    """A room and its sockets. `wishes` go in each hello. A seat reads its frames when it must."""

    def __init__(self, *, in_profiles=False, **wishes):
        self.in_profiles = in_profiles
        self.wishes, self.sockets, self.ids = wishes, [], itertools.count()
        self.unread, self.states = [[] for _ in range(SEATS)], [None] * SEATS
        self.awaited, self.counting, self.done = 0, _STATES, None
        self.sent_bytes, self.received_bytes = [], []

    async def open(self, server):
        made = await post(server.port, "/api/rooms", {"name": "Player 0"})
        self.room, tokens = made["room"], [made["token"]]
        for seat in range(1, SEATS):
            name = {"name": f"Player {seat}"}
            tokens.append((await post(server.port, f"/api/rooms/{self.room}/seats", name))["token"])
        for token in tokens if self.in_profiles else ():
            key = (await post(server.port, "/api/me", {"name": "Player"}))["key"]
            await post(server.port, "/api/me/tables", {"room": self.room, "token": token}, key)
        for seat, token in enumerate(tokens):
            await self.add_socket(server.port, f"/ws/{self.room}")
            await self.ask(seat, {"type": "hello", "token": token, **self.wishes}, seat + 1)
        await self.ask(0, {"type": "start"})
        return self

    async def add_socket(self, port, path):
        self.sockets.append(await Socket.open(port, path, partial(self._hear, len(self.sockets))))

    def _hear(self, seat, frame):
        if frame.startswith(_STATES):
            self.unread[seat].append(frame)
        elif frame.startswith(b'{"type":"error"'):
            self.done.set_exception(RuntimeError(frame))
        if self.awaited and frame.startswith(self.counting):
            self.awaited -= 1
            self.received_bytes.append(len(frame))
            if not self.awaited:
                self.done.set_result(None)

    async def ask(self, seat, command, frames=SEATS, counting=_STATES):
        """Send a command, and return the seconds until every seat has the new state."""
        text = orjson.dumps({**command, "id": str(next(self.ids))})
        self.sent_bytes.append(len(text))
        self.awaited, self.counting = frames, counting
        self.done = asyncio.get_running_loop().create_future()
        began = time.perf_counter()
        self.sockets[seat].send(text)
        async with asyncio.timeout(60):
            await self.done
        return time.perf_counter() - began

    def state(self, seat):
        unread = self.unread[seat]
        for text in unread if self.wishes.get("patches") else unread[-1:]:
            frame = orjson.loads(text)
            whole = frame["type"] == "state"
            self.states[seat] = frame if whole else patched(self.states[seat], frame["changes"])
        unread.clear()
        return self.states[seat]

    def movers_state(self):
        """None between deals."""
        turn = self.state(0)["turn"]
        return None if turn is None else self.state(turn)

    async def move(self):
        """One saved change: a play, a draw, or what it takes to get the next deal going."""
        if state := self.movers_state():
            table = quick_play(state["table"], state["hand"])
            command = {"type": "play" if table else "draw", "table": table or state["table"]}
            return await self.ask(state["turn"], {**command, "move": state["move"]})
        state = self.state(0)
        if state["phase"] == "between_deals":
            seat = next(player["seat"] for player in state["players"] if not player["excluded"])
            return await self.ask(seat, {"type": "next_deal"})
        return await self.ask(0, {"type": "start" if state["phase"] == "lobby" else "rematch"})

    async def draft(self):
        """Another card of the hand each time, laid beside the table."""
        if state := self.movers_state():
            card = state["hand"][len(self.sent_bytes) % len(state["hand"])]
            table = [*state["table"], [card]]
            command = {"type": "draft", "move": state["move"], "table": table, "at": time.time()}
            await self.ask(
                state["turn"], command, SEATS - (not self.wishes.get("echo", True)), DRAFT
            )


async def open_tables(server, count, **wishes):
    tables = []
    while len(tables) < count:
        group = range(min(20, count - len(tables)))
        tables += await asyncio.gather(*(Table(**wishes).open(server) for _ in group))
    return tables


def close_tables(tables):
    for table in tables:
        for socket in table.sockets:
            socket.transport.close()
