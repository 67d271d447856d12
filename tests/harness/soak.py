"""Many rooms play over real sockets while their servers are killed and their database restarted.

The seed fixes the faults and each player's choices. The deals and the timing are the system's.
"""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from sqlalchemy import select

from machiavelli.rooms.log.codec import decode_entry
from machiavelli.store.database import Database
from machiavelli.store.tables import log
from tests.harness.client import Client
from tests.harness.server import Server
from tests.harness.soak_households import Household
from tests.harness.soak_players import Ledger, Player, Traffic, sight_of

_NAMES = ("Ada", "Bruno", "Carla", "Dino")
# Small hands, so that deals and matches end and begin again within a short run.
_TABLES = (
    ({}, ()),
    ({"victory": "first_out", "hand_size": 4}, ("easy",)),
    ({"hand_size": 5, "max_penalties": 2}, ("hard", "medium")),
    ({"turn_seconds": 10}, ()),
    ({"victory": "first_out", "hand_size": 6, "jokers": 4, "joker_swap": True}, ("medium",)),
    ({"victory": "points", "jokers": 2, "opening_points": 30, "scoring": "tiles"}, ("easy",)),
    ({"turn_seconds": 10, "victory": "points", "hand_size": 5}, ("medium",)),
    ({"turn_seconds": 10, "correspondence": True, "auto_draw": True}, ("easy",)),
)
# A restart gives a live turn its time again, so now and then the clocks are left to run out.
_KILLS_PER_CALM = 20
_CALM_SECONDS = 12
_STALL_SECONDS = 120
_KILLS_PER_DATABASE_RESTART = 5


@dataclass
class Evidence:
    ledgers: list
    logs: dict
    counts: Counter


def soak(folder, *, seed, kills, rooms, postgres=None, on_kill=lambda count: None):
    """One server on SQLite, or two on a PostgreSQL. It fails if play stalls or a server crashes."""
    url = postgres.new_database() if postgres else f"sqlite:///{folder}/games.db"
    servers = [Server(folder, database_url=url) for _ in range(2 if postgres else 1)]
    rng = Random(seed)
    try:
        for server in servers:
            server.start()
        ledgers = [_open_table(servers[0], *_TABLES[n % len(_TABLES)], rng) for n in range(rooms)]
        counts = asyncio.run(_play(_Storm(servers, postgres, ledgers, rng), kills, on_kill))
        # Commands that were on their way when the players left must not land after the last look.
        for server in servers:
            server.kill()
        servers[0].start()
        for ledger in ledgers:
            _take_last_look(servers[0], ledger)
    finally:
        for server in servers:
            if server.process:
                server.kill()
            server.http.close()
    for server in servers:
        assert "Traceback" not in server.log(), server.log().partition("Traceback")[2][:10_000]
    return Evidence(ledgers, asyncio.run(_read_logs(url)), counts)


def _open_table(server, rules, bots, rng):
    room, tokens = server.make_room(*_NAMES[: rng.randint(2, 4)], rules=rules)
    host = Client(server, room, tokens[0])
    for level in bots:
        host.do("add_bot", level=level)
    host.close()
    household = Household(server, room, tokens[:2])
    return Ledger(room, [*household.tokens, *tokens[2:]], household)


async def _play(storm, kills, on_kill):
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(life) for life in storm.lives()]
        for count in range(1, kills + 1):
            await storm.kill_a_server()
            if storm.postgres and count % _KILLS_PER_DATABASE_RESTART == 1:
                await storm.restart_database()
            if count % _KILLS_PER_CALM == 0:
                await storm.let_clocks_run_out()
            on_kill(count)
        await storm.see_every_room_move()
        for task in playing:
            task.cancel()
    return storm.traffic.counts


class _Storm:
    def __init__(self, servers, postgres, ledgers, rng):
        self.postgres = postgres
        self.traffic = Traffic()
        self._servers, self._ledgers, self._rng = servers, ledgers, rng

    def lives(self):
        for ledger in self._ledgers:
            yield ledger.household.live(self._servers, self.traffic, Random(self._rng.random()))
            for seat in range(len(ledger.tokens)):
                rng = Random(self._rng.random())
                yield Player(ledger, seat, self._servers, self.traffic, rng).play()

    async def kill_a_server(self):
        server = self._rng.choice(self._servers)
        await self._random_instant()
        assert server.process.poll() is None, server.log()
        server.kill()
        self.traffic.counts["kills"] += 1
        await asyncio.to_thread(server.start)

    async def restart_database(self):
        mode = self._rng.choice(("immediate", "immediate", "fast"))
        await self._random_instant()
        await asyncio.to_thread(self.postgres.stop, mode)
        await asyncio.sleep(self._rng.uniform(0.2, 1))
        await asyncio.to_thread(self.postgres.start)
        self.traffic.counts["database restarts"] += 1

    async def let_clocks_run_out(self):
        self.traffic.dawdling = True
        await asyncio.sleep(_CALM_SECONDS)
        self.traffic.dawdling = False

    async def see_every_room_move(self):
        """A room that stands still is left to the audit, which may find why."""
        before = [(ledger, ledger.moves_acknowledged) for ledger in self._ledgers]

        def standing():
            return [ledger for ledger, moves in before if ledger.moves_acknowledged == moves]

        with suppress(TimeoutError):
            await _until(lambda: not standing())
        for ledger in standing():
            ledger.oddities.append("play did not resume")

    async def _random_instant(self):
        """After a few moves, and within milliseconds of another being sent, when it hurts most."""
        goal = self._moves() + self._rng.randint(1, 4 * len(self._ledgers))
        await _until(lambda: self._moves() >= goal)
        self.traffic.move_sent.clear()
        await asyncio.wait_for(self.traffic.move_sent.wait(), _STALL_SECONDS)
        await asyncio.sleep(self._rng.uniform(0, 0.006))

    def _moves(self):
        return sum(ledger.moves_acknowledged for ledger in self._ledgers)


async def _until(condition):
    async with asyncio.timeout(_STALL_SECONDS):
        while not condition():
            await asyncio.sleep(0.02)


def _take_last_look(server, ledger):
    """With the game paused, as bots and clocks would move it on."""
    clients = [Client(server, ledger.room, token) for token in ledger.tokens]
    for client in clients:
        client.ask("pause")
    # With only bots left nobody can pause, but anyone can end the match.
    if not clients[0].sync()["paused"]:
        clients[0].ask("vote_end")
    ledger.last_sights = {sight_of(client.sync()) for client in clients}
    ledger.household.take_last_look(server)
    for client in clients:
        client.close()


async def _read_logs(url):
    database = Database(url)
    query = select(log.c.room, log.c.seq, log.c.body).order_by(log.c.room, log.c.seq)
    try:
        rows = (await database.run(lambda c: c.execute(query), patience=None)).all()
    finally:
        await database.close()
    logs = defaultdict(list)
    for room, seq, body in rows:
        logs[room].append(decode_entry(body.encode(), seq))
        assert seq == len(logs[room]), f"the log of room {room} has a gap before entry {seq}"
    return logs
