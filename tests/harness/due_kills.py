"""Games over days go on with nobody there, while their servers are killed in the midst of it.

Each round moves the time to every room's next reminder or deadline, kills a server while it works
through them, and then reads the logs and the push service to see that nothing was lost or doubled.
"""

import asyncio
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random

from sqlalchemy import func, select

from machiavelli.rooms.log.codec import decode_entry
from machiavelli.rooms.model.apply import apply_entry
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.database import Database
from machiavelli.store.outbox import letters
from machiavelli.store.tables import log, rooms
from tests.harness.jumping_server import SharedTime
from tests.harness.push_service import PushService
from tests.harness.server import Server

HOUR = 3600
TURN = 24 * HOUR
# From just after a deadline to just after the next reminder, and on to just after the deadline.
_LEAPS = {"reminder": 19 * HOUR, "deadline": 7 * HOUR}
_PAST_ANY_LEASE = 20
# A bot minds a seat after two missed turns, and the match waits when it minds them all.
_ROUNDS_PER_MATCH = 6
_NAMES = ("Ada", "Bruno", "Carla")
_RULES = {"correspondence": True, "turn_seconds": TURN}
_PATIENCE_SECONDS = 120


@dataclass
class _Table:
    room: str
    token: str
    devices: list
    state: RoomState = field(default_factory=RoomState)
    seq: int = 0


def kill_during_due_work(folder, *, seed, kills, room_count, postgres=None):
    """One server on SQLite, or two on a PostgreSQL. Returns counts, or fails an assertion."""
    url = postgres.new_database() if postgres else f"sqlite:///{folder}/games.db"
    with ExitStack() as stack:
        shared = SharedTime(f"{folder}/time")
        service = stack.enter_context(PushService(shared.now))
        servers = [
            Server(folder, command=shared.command, database_url=url, push_origins=service.origin)
            for _ in range(2 if postgres else 1)
        ]
        for server in servers:
            stack.callback(_finish, server)
            server.start()
        trial = _Trial(Database(url), shared, service, servers, Random(seed))
        return asyncio.run(trial.run(kills, room_count))


def _finish(server):
    server.kill()
    server.http.close()
    assert "Traceback" not in server.log(), server.log()


class _Trial:
    def __init__(self, database, shared, service, servers, rng):
        self.database, self.time, self.service = database, shared, service
        self.servers, self.rng = servers, rng
        self.tables = []
        self.counts = Counter()

    async def run(self, kills, room_count):
        try:
            for round_ in range(kills):
                if round_ % _ROUNDS_PER_MATCH == 0:
                    await self._begin_matches(room_count)
                await self._round(("reminder", "deadline")[round_ % 2], last=round_ == kills - 1)
        finally:
            await self.database.close()
        return self.counts

    async def _begin_matches(self, count):
        server = self.servers[0]
        for table in self.tables:
            owner = {"Authorization": f"Bearer {table.token}"}
            server.http.delete(f"/api/rooms/{table.room}", headers=owner).raise_for_status()
        self.tables = [self._open_table(server) for _ in range(count)]
        await self._read_logs()
        self.counts["rooms"] += count

    def _open_table(self, server):
        key = server.http.get("/api/info").json()["push_key"]
        wanted = {"name": _NAMES[0], "rules": _RULES, "start_when": len(_NAMES)}
        made = server.http.post("/api/rooms", json=wanted).raise_for_status().json()
        tokens = [made["token"], *(server.join(made["room"], name) for name in _NAMES[1:])]
        table = _Table(made["room"], tokens[0], [self.service.device(key) for _ in tokens])
        for token, device in zip(tokens, table.devices, strict=True):
            seats = [{"room": table.room, "token": token}]
            body = {"subscription": device.subscription, "seats": seats}
            server.http.post("/api/subscriptions", json=body).raise_for_status()
        return table

    async def _round(self, due, last):
        entries, requests = await self._count(log), self.service.requests
        self.time.advance(_LEAPS[due])
        # In turn, among the entries that are being saved and among the pushes that follow them.
        some = self.rng.randint(1, (len(self.tables) + 1) // 2)
        if self.counts["kills"] % 4 in (1, 2):
            await self._until(lambda: self._has(log, entries + some))
        else:
            await self._until(lambda: self._has_sent(requests + some))
        await asyncio.sleep(self.rng.uniform(0, 0.005))
        victim = self.rng.choice(self.servers)
        victim.kill()
        self.counts["kills"] += 1
        self.counts["kills with work undone"] += await self._undone() > 0
        if len(self.servers) == 1 or not last:
            await asyncio.to_thread(victim.start)
        self.time.advance(_PAST_ANY_LEASE)
        await self._until(self._is_quiet)
        before = {table.room: table.state for table in self.tables}
        news = await self._read_logs()
        for table in self.tables:
            self._audit(table, due, before[table.room], news[table.room])

    def _audit(self, table, due, before, entries):
        """One entry for what was due, not too early, and its push on the mover's device."""
        assert len(entries) == 1, f"{table.room} has {len(entries)} entries for one {due}"
        (entry,) = entries
        first = entry.events[0]
        if first.kind == "clock_set":
            assert due == "deadline" and len(self.servers) == 1, "a server was there all along"
            assert table.state.move == before.move and table.state.deadline > entry.at + TURN - 1
            due = "fresh start"
        elif due == "deadline":
            assert first.timed_out and entry.at >= before.deadline
            assert table.state.move == before.move + 1
        else:
            assert first.kind == "reminded"
        self.counts[f"{due}s"] += 1
        told = [
            (seat, push.message["kind"], push.message["at"], push.headers["topic"])
            for seat, device in enumerate(table.devices)
            for push in device.tries
            if push.message["at"] >= entry.at
        ]
        # The same time and topic are what make a repeat show as one.
        kind = "reminder" if due == "reminder" else "turn"
        assert [each[:3] for each in set(told)] == [(table.state.turn, kind, entry.at)], table.room
        self.counts["pushes"] += 1
        self.counts["repeats"] += len(told) - 1

    async def _read_logs(self):
        """Bring each table's state up to date, and return its new entries."""
        query = select(log.c.room, log.c.seq, log.c.body).order_by(log.c.seq)
        tables, news = {table.room: table for table in self.tables}, defaultdict(list)
        for room, seq, body in await self.database.run(lambda c: c.execute(query)):
            if seq > (table := tables[room]).seq:
                assert seq == table.seq + 1
                news[room].append(decode_entry(body.encode(), seq))
                table.state, table.seq = apply_entry(table.state, news[room][-1]), seq
        return news

    async def _count(self, table, *conditions):
        query = select(func.count()).select_from(table).where(*conditions)
        return await self.database.run(lambda connection: connection.scalar(query))

    async def _has(self, table, rows):
        return await self._count(table) >= rows

    async def _has_sent(self, requests):
        return self.service.requests >= requests

    async def _undone(self):
        return await self._count(rooms, rooms.c.due_at <= self.time.now()) + await self._count(
            letters
        )

    async def _is_quiet(self):
        await asyncio.sleep(0.05)
        return not await self._undone()

    async def _until(self, condition):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not await condition():
            assert time.monotonic() < deadline, "what was due was never done"
            await asyncio.sleep(0.003)
