"""A server's rooms in this process, on a real database, with a clock that the test moves."""

import asyncio
import json
import uuid
from contextlib import AsyncExitStack
from random import Random

import orjson
from sqlalchemy import func, select

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.commands import parse_command
from machiavelli.protocol.frames import reply_frame
from machiavelli.protocol.requests import NewRoom
from machiavelli.push.courier import Courier
from machiavelli.rooms.decide import claims, seating
from machiavelli.rooms.live.audience import Guest
from machiavelli.rooms.live.context import Context
from machiavelli.rooms.live.dispatch import carry_out
from machiavelli.rooms.live.housekeeping import attend_due_rooms
from machiavelli.rooms.live.registry import Registry
from machiavelli.rooms.model.tokens import hash_token, new_token
from machiavelli.settings import Settings
from machiavelli.store.outbox import letters
from machiavelli.store.store import open_store
from machiavelli.store.tables import log, rooms
from tests.harness.client import WITH_MOVE, Client
from tests.harness.server import faces

NAMES = ("Ada", "Bruno", "Carla", "Dino")
HOUR = 60 * 60
DAY = 24 * HOUR


class _NoProcesses:
    async def run(self, function, *arguments, **_options):
        return function(*arguments)


class House:
    """Keywords are settings. Pushes stay in the outbox."""

    def __init__(self, url, clock, **settings):
        self.url, self.clock = url, clock
        self.settings = Settings(**{"bot_pace": 0, **settings})
        self.rng = Random(7)
        self._stack = AsyncExitStack()

    async def start(self):
        self.store = await self._stack.enter_async_context(open_store(self.url, self.clock))
        courier = Courier(self.store, self.settings, self.clock, None)
        context = Context(self.store, self.settings, _NoProcesses(), courier, "build", self.rng)
        self.rooms = Registry(context)
        self._stack.callback(self.rooms.close)
        return self

    async def stop(self):
        await self._stack.aclose()

    async def restart(self, down_for=0):
        await self.stop()
        self.clock.advance(down_for)
        await self.start()
        await self.wait(0)

    async def make(self, people=2, *, hands=None, table="", rules=None, **body):
        """Seat so many, or one for each hand of a practice room. Gives (room, tokens)."""
        if hands:
            body["position"] = {"table": faces(table), "hands": [hand.split() for hand in hands]}
        wanted = NewRoom.model_validate_json(json.dumps({"name": "Ada", "rules": rules, **body}))
        room = await self.rooms.create(wanted, token := new_token())
        assert not isinstance(room, Refusal), room
        return room, [token, *[await self.join(room, name) for name in NAMES[1:people]]]

    async def gather(self, people=2, **options):
        """A lobby with everybody connected."""
        room, tokens = await self.make(people, **options)
        return [await self.connect(room, token) for token in tokens]

    async def begin(self, *hands, table="", **rules):
        """A practice match with everybody connected."""
        players = await self.gather(len(hands), hands=hands, table=table, rules=rules)
        await players[0].do("start")
        return players

    async def join(self, room, name):
        """The token, or the Refusal."""
        return await self._with_token(
            room,
            lambda state, hashed, around: seating.join(state, name, hashed, around, for_next=True),
        )

    async def claim(self, room, player):
        return await self._with_token(
            room, lambda state, hashed, around: claims.claim(state, player, hashed, around)
        )

    async def _with_token(self, room, decide):
        token, live = new_token(), await self.rooms.find(room)
        refusal = await live.transact(
            lambda state, around: decide(state, hash_token(token), around)
        )
        await self.settle()
        return refusal or token

    async def connect(self, room, token=None):
        tab = Tab(self, await self.rooms.find(room), token)
        tab.closed = await tab.live.enter(tab.guest)
        await self.settle()
        return tab

    async def state(self, room):
        return await (await self.rooms.find(room)).current_state()

    async def settle(self):
        """Let all happen that needs no time to pass."""
        if self.settings.bot_pace:
            return
        async with asyncio.timeout(60):
            while busy := [
                task
                for room in self.rooms
                for task in (await self.rooms.scheduler_of(room.id)).at_work
            ]:
                await asyncio.wait(busy)

    async def wait(self, seconds):
        """Pass the time, stopping wherever something falls due."""
        end = self.clock.now() + seconds
        while True:
            await attend_due_rooms(self.rooms)
            await self.settle()
            now = self.clock.now()
            [(due,)] = await self.read(select(func.min(rooms.c.due_at)).where(rooms.c.due_at > now))
            if now >= end:
                return
            self.clock.advance(min(t for t in (due, self.clock.next_alarm, end) if t) - now)
            for room in self.rooms:
                self.rooms.release(room.id, self.clock.now() - self.settings.idle_seconds)

    async def read(self, query):
        return (await self.store.database.run(lambda c: c.execute(query))).all()

    async def change(self, statement):
        await self.store.database.run(lambda c: c.execute(statement), commit=True)

    async def entries(self, room):
        return len(await self.read(select(log.c.seq).where(log.c.room == room)))

    async def take_pushes(self):
        """The outbox's messages that are not held back, by endpoint, which it then forgets."""
        due = letters.c.due_at <= self.clock.now() + 5
        bodies = [
            json.loads(body) for (body,) in await self.read(select(letters.c.body).where(due))
        ]
        await self.change(letters.delete().where(due))
        return {to["endpoint"]: message for to, message in bodies}


class Tab:
    """A socket to a House. `state` is always the latest that it was sent."""

    cards = Client.cards

    def __init__(self, house, live, token):
        self.house, self.live, self.room, self.token = house, live, live.id, token
        self.guest = Guest(self, token, hash_token(token)) if token else Guest(self)
        self.frames, self.state, self.closed = [], None, None

    def send(self, text):
        self.frames.append(frame := json.loads(text))
        if frame["type"] == "state":
            self.state = frame
        elif frame["type"] == "draft":
            self.state = self.state | {"draft": frame["table"]}

    def send_state(self, shared, own):
        self.send(orjson.dumps({**shared, **own}))

    def send_draft(self, frame, *, own):
        self.send(frame)

    def close(self, code):
        self.closed = code

    async def leave(self):
        self.live.exit(self.guest)
        await self.house.settle()

    async def again(self):
        return await self.house.connect(self.room, self.token)

    async def ask(self, kind, **fields):
        defaults = {"id": uuid.uuid4().hex} | (
            {"move": self.state["move"]} if kind in WITH_MOVE else {}
        )
        command = parse_command(json.dumps({"type": kind, **defaults, **fields}))
        reply = await carry_out(self.live, self.guest, command)
        self.send(reply_frame(command.id, reply))
        answer = self.frames[-1]
        await self.house.settle()
        return answer

    async def do(self, kind, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "ok", answer
        return answer

    async def refusal(self, kind, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "error", answer
        return answer["code"]

    async def play(self, melds):
        return await self.do("play", table=self.cards(melds))

    async def until(self, condition):
        """For what comes from another server."""
        async with asyncio.timeout(60):
            while not condition(self.state):
                await asyncio.sleep(0.01)
        return self.state

    def each(self, field):
        return [player[field] for player in self.state["players"]]

    def news(self, *fields):
        """The last line of the history."""
        return tuple(self.state["history"][-1].get(field) for field in fields)
