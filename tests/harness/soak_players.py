"""Players with bad connections, who write down all that they send and all that they are told."""

import asyncio
import contextlib
import json
from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import combinations

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from machiavelli import Rules, best_play, is_meld
from machiavelli.engine.cards import as_table
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.tables import judge_play
from tests.harness.client import States

MEAN_PAUSE = 0.2
_DROP, _SEND_TWICE, _SEND_LATE, _CHAT, _GIVE_UP = 0.04, 0.15, 0.03, 0.03, 0.03
_PLAY_WELL = 0.15


@dataclass(eq=False)
class Order:
    """One command, however often it was sent, and every answer: `ok` or an error's code."""

    seat: int
    command: dict
    sends: int = 0
    answers: list = field(default_factory=list)

    @property
    def settled(self):
        return any(answer != "unavailable" for answer in self.answers)

    @property
    def refused(self):
        """Whether every send is known to have changed nothing."""
        return len(self.answers) == self.sends and "ok" not in self.answers


@dataclass
class Ledger:
    """What one room's players know."""

    room: str
    tokens: list
    # The profile that holds the first seat, and the second as its guest on the same device.
    household: object = None
    orders: dict = field(default_factory=dict)
    sights: set = field(default_factory=set)
    last_sights: set = field(default_factory=set)
    oddities: list = field(default_factory=list)
    moves_acknowledged: int = 0


def sight(seat, move, phase, table, hand):
    """The part of a state that the audit compares."""
    return seat, move, phase, tuple(map(tuple, table)), tuple(hand)


def sight_of(frame):
    return sight(frame["you"], frame["move"], frame["phase"], frame["table"], frame["hand"])


@dataclass
class Traffic:
    """Shared by all players: what they did, and a signal at every move sent."""

    counts: Counter = field(default_factory=Counter)
    move_sent: asyncio.Event = field(default_factory=asyncio.Event)
    # Nobody moves in a room with a clock.
    dawdling: bool = False


@dataclass(eq=False)
class _Tab:
    socket: object
    state: dict
    awaited: set = field(default_factory=set)


class Player:
    def __init__(self, ledger, seat, servers, traffic, rng):
        self._ledger, self._seat, self._servers = ledger, seat, servers
        self._traffic, self._rng = traffic, rng
        self._tabs = []
        # Well inside the 64 ids that a seat's resends are known by.
        self._recent = deque(maxlen=8)
        self._last_move = -1

    async def play(self):
        """Until cancelled. One player in three keeps two connections."""
        async with asyncio.TaskGroup() as group:
            for _ in range(self._rng.choice((1, 1, 2))):
                group.create_task(self._stay_connected())
            while True:
                await asyncio.sleep(self._rng.uniform(0, 2 * MEAN_PAUSE))
                if self._tabs:
                    await self._act(self._rng.choice(self._tabs))

    async def _stay_connected(self):
        while True:
            url = self._rng.choice(self._servers).socket_url(self._ledger.room)
            with contextlib.suppress(OSError, WebSocketException):
                await self._listen(await connect(url, proxy=None, ping_interval=None))
            await asyncio.sleep(self._rng.uniform(0.05, 0.6))

    async def _listen(self, socket):
        tab, states, patches = None, States(), self._rng.random() < 0.75
        try:
            token = self._ledger.tokens[self._seat]
            await socket.send(json.dumps({"type": "hello", "token": token, "patches": patches}))
            tab = _Tab(socket, states.whole(json.loads(await socket.recv())))
            self._tabs.append(tab)
            self._traffic.counts["connections"] += 1
            self._hear(tab, tab.state)
            async for text in socket:
                frame = json.loads(text)
                self._traffic.counts["patches"] += frame["type"] == "patch"
                self._hear(tab, states.whole(frame))
        finally:
            socket.transport.abort()
            if tab:
                self._tabs.remove(tab)

    def _hear(self, tab, frame):
        ledger = self._ledger
        if frame["type"] == "state":
            if frame["move"] < tab.state["move"]:
                ledger.oddities.append(f"move went from {tab.state['move']} to {frame['move']}")
            tab.state = frame
            ledger.sights.add(sight_of(frame))
        elif order := ledger.orders.get(frame.get("id")):
            tab.awaited.discard(order)
            order.answers.append(frame.get("code", "ok"))
            ledger.moves_acknowledged += frame["type"] == "ok" and "move" in order.command

    async def _act(self, tab):
        rng = self._rng
        if self._recent and not self._recent[-1].settled:
            if not any(self._recent[-1] in other.awaited for other in self._tabs):
                await self._send(tab, self._recent[-1])
        elif self._recent and rng.random() < _SEND_LATE:
            await self._send(tab, rng.choice(self._recent))
        elif tab.state["players"][self._seat]["minded"]:
            await _post(tab, {"type": "looking", "id": "back"})
        elif command := self._choose(tab.state):
            command["id"] = f"c{len(self._ledger.orders)}"
            if command["type"] == "chat":
                command["text"] = command["id"]
            order = self._ledger.orders[command["id"]] = Order(self._seat, command)
            self._recent.append(order)
            if command["type"] == "play":
                await _post(tab, command | {"type": "draft", "id": "draft"})
            await self._send(tab, order)
            if self._tabs and rng.random() < _SEND_TWICE:
                await self._send(rng.choice(self._tabs), order)
            if rng.random() < _DROP:
                self._traffic.counts["connections dropped"] += 1
                tab.socket.transport.abort()

    async def _send(self, tab, order):
        self._traffic.counts["commands resent"] += order.sends > 0
        order.sends += 1
        tab.awaited.add(order)
        await _post(tab, order.command)
        if "move" in order.command:
            self._traffic.move_sent.set()

    def _choose(self, state):
        if self._rng.random() < _CHAT:
            return {"type": "chat"}
        if self._traffic.dawdling and state["deadline"]:
            return None
        match state["phase"]:
            case "lobby" if state["host"] == self._seat:
                return {"type": "start"}
            case "between_deals" if not state["players"][self._seat]["excluded"]:
                return {"type": "next_deal"}
            case "over":
                return {"type": "rematch"}
            case "playing" if state["turn"] == self._seat and state["move"] > self._last_move:
                self._last_move = state["move"]
                return {"move": state["move"], **self._choose_move(state)}
        return None

    def _choose_move(self, state):
        if self._rng.random() < _GIVE_UP:
            return {"type": "give_up"}
        rules, opened = Rules(**state["rules"]), state["players"][self._seat]["opened"]
        found, hand = as_table(state["table"]), state["hand"]
        tables = _simple_plays(state["table"], hand, rules)
        # Only the solver swaps jokers, and finds an opening of several melds.
        if rules.jokers and (not opened or self._rng.random() < _PLAY_WELL):
            tables = [best_play(found, hand[-16:], rules, opened=opened).table]
        for table in map(as_table, tables):
            if not isinstance(judge_play(found, hand, table, rules, opened=opened), Refusal):
                return {"type": "play", "table": table}
        return {"type": "draw"}


async def _post(tab, command):
    with contextlib.suppress(OSError, WebSocketException):
        await tab.socket.send(json.dumps(command))


def _simple_plays(table, hand, rules):
    for index, meld in enumerate(table):
        for card in hand:
            if is_meld([*meld, card], rules):
                yield [*table[:index], [*meld, card], *table[index + 1 :]]
    for cards in combinations(hand[-12:], 3):
        if is_meld(cards, rules):
            yield [*table, list(cards)]
