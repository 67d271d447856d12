"""What games over days cost while they sleep, and when many of their deadlines fall together.

The games are copies, made in the database, of one that a server has dealt with the rules of
"Over days". Both of its players take pushes, from a service on loopback in a process of its own.
"""

import asyncio
import gc
import multiprocessing
import random
import resource
import time
from contextlib import contextmanager

import click
import psutil
import uvloop
from sqlalchemy import func, select

from benchmarks.load import MOVE_SECONDS, keep_pace, warm_up
from benchmarks.tables import close_tables, cpu_seconds, open_tables, percentile, running_server
from machiavelli.rooms.model.tokens import new_room_id
from machiavelli.store.database import Database
from machiavelli.store.outbox import letters
from machiavelli.store.tables import log, rooms
from tests.harness.client import Client
from tests.harness.push_service import PushService
from tests.harness.server import wait_until

OVER_DAYS = {
    "victory": "first_out",
    "free_reset": True,
    "lay_limit": 8,
    "correspondence": True,
    "auto_draw": True,
}
THREE_DAYS = 3 * 86_400
# Their reminders come at three quarters of this, and are over before the deadlines fall.
SHORT_TURN = 120
# Enough that waking a game replays as many entries as it does on average.
TURNS = 10
COPIES_AT_ONCE = 500


def serve_pushes(pipe):
    with PushService() as service:
        pipe.send((service.origin, [service.device().subscription for _ in range(2)]))
        while pipe.recv():
            pipe.send(service.requests)


@contextmanager
def push_service():
    """Its origin, two subscriptions, and a function that counts what it has received."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=serve_pushes, args=(theirs,))
    process.start()
    try:
        yield *ours.recv(), lambda: ours.send(True) or ours.recv()
    finally:
        ours.send(False)
        process.join()


def deal(server, subscriptions, turn_seconds, turns=0):
    """A game that waits for a person after so many draws. Returns its room and its deadline."""
    rules = OVER_DAYS | {"turn_seconds": turn_seconds}
    room, tokens = server.make_room("Ada", "Bruno", rules=rules)
    players = [Client(server, room, token) for token in tokens]
    players[0].do("start")
    while (state := players[0].sync())["move"] < turns:
        # It is `stale` when the automatic draw comes first.
        players[state["turn"]].ask("draw", move=state["move"])
    for player in players:
        player.close()
    # After the automatic draws, if the first movers have no play.
    wait_until(lambda: asyncio.run(due_at(server, room)) > time.time())
    for token, subscription in zip(tokens, subscriptions, strict=True):
        body = {"subscription": subscription, "seats": [{"room": room, "token": token}]}
        server.http.post("/api/subscriptions", json=body).raise_for_status()
    return room, server.http.get(f"/api/rooms/{room}").json()["deadline"]


async def in_database(server, work):
    database = Database(server.settings["database_url"])
    try:
        return await work(database)
    finally:
        await database.close()


async def due_at(server, room):
    query = select(rooms.c.due_at).where(rooms.c.id == room)
    return await in_database(server, lambda database: database.run(lambda c: c.scalar(query)))


async def copy(database, room, count):
    """Returns the ids of the copies."""

    async def read(connection):
        head = await connection.execute(select(rooms).where(rooms.c.id == room))
        entries = await connection.execute(select(log).where(log.c.room == room))
        return dict(head.mappings().one()), [dict(entry) for entry in entries.mappings()]

    async def write(connection, some):
        await connection.execute(rooms.insert(), [head | {"id": each} for each in some])
        rows = [entry | {"room": each} for each in some for entry in entries]
        await connection.execute(log.insert(), rows)

    head, entries = await database.run(read)
    copies = [new_room_id() for _ in range(count)]
    for start in range(0, count, COPIES_AT_ONCE):
        some = copies[start : start + COPIES_AT_ONCE]
        await database.run(lambda c, some=some: write(c, some), commit=True, patience=None)
    return copies


def at_rest(server, seconds):
    """The megabytes and the share of a core that a newly started server takes."""
    server.stop()
    server.start()
    time.sleep(5)
    cpu = cpu_seconds(server.process)
    time.sleep(seconds)
    memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
    return memory, (cpu_seconds(server.process) - cpu) / seconds


def measure_sleep(server, subscriptions, count, seconds):
    room, _ = deal(server, subscriptions, THREE_DAYS)
    memory, core = at_rest(server, seconds)
    asyncio.run(in_database(server, lambda database: copy(database, room, count)))
    more_memory, more_core = at_rest(server, seconds)
    print(
        f"At rest: {memory:.1f} MB and {core:.2%} of a core; with {count:,} sleeping games "
        f"{more_memory:.1f} MB and {more_core:.2%}"
    )


async def seconds_until_done(database, deadline):
    """Until no room is due, which includes the automatic draws after it, and no push waits."""
    overdue = select(func.count()).where(rooms.c.due_at <= deadline + SHORT_TURN / 2)
    times = []
    await asyncio.sleep(deadline + 0.5 - time.time())
    for query in (overdue, select(func.count()).select_from(letters)):
        while await database.run(lambda c, query=query: c.scalar(query)):
            await asyncio.sleep(0.25)
        times.append(time.time() - deadline)
    return times


async def measure_deadlines(database, server, subscriptions, received, count, live):
    rng = random.Random(1)
    tables = await open_tables(server, live)
    await asyncio.gather(*(warm_up(table, rng) for table in tables))
    room, deadline = await asyncio.to_thread(deal, server, subscriptions, SHORT_TURN, TURNS)
    await copy(database, room, count - 1)
    gc.collect()
    gc.disable()

    async def play_until(done):
        delays = []
        while not done():
            began = time.perf_counter()
            paces = (keep_pace(table, began, MOVE_SECONDS, rng, delays) for table in tables)
            await asyncio.gather(*paces)
        return delays

    calm = await play_until(lambda: time.time() > deadline - SHORT_TURN / 2)
    await play_until(lambda: time.time() > deadline - 2 * MOVE_SECONDS)
    await asyncio.sleep(deadline - time.time())
    pushes, cpu = received(), cpu_seconds(server.process)
    finishing = asyncio.create_task(seconds_until_done(database, deadline))
    busy = await play_until(finishing.done)
    moved, pushed = finishing.result()
    print(
        f"{count:,} deadlines at once: all done in {moved:.1f} s, and their "
        f"{received() - pushes:,} pushes sent in {pushed:.1f} s; server "
        f"{psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB, "
        f"{cpu_seconds(server.process) - cpu:.1f} s of CPU"
    )
    for name, delays in (("before", calm), ("meanwhile", busy)):
        print(
            f"{live} live rooms {name}, {len(delays)} moves: "
            f"median {percentile(delays, 0.5) * 1000:.1f} ms, "
            f"99% {percentile(delays, 0.99) * 1000:.1f} ms, worst {max(delays) * 1000:.0f} ms"
        )
    close_tables(tables)


@click.command(help=__doc__)
@click.option("--sleeping", default=50_000)
@click.option("--seconds", default=30, help="How long to watch the server at rest.")
@click.option("--deadlines", default=1000)
@click.option("--live", default=200, help="Rooms that each make a move every 5 s.")
@click.option("--postgres", is_flag=True)
def main(sleeping, seconds, deadlines, live, postgres):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with (
        push_service() as (origin, subscriptions, received),
        running_server(postgres=postgres, push_origins=origin) as server,
    ):
        if sleeping:
            measure_sleep(server, subscriptions, sleeping, seconds)
        if deadlines:
            arguments = (server, subscriptions, received, deadlines, live)
            uvloop.run(in_database(server, lambda db: measure_deadlines(db, *arguments)))


if __name__ == "__main__":
    main()
