"""The home page of a profile with many tables, on a server with very many rooms.

The profile's tables are dealt by the server, and each has finished matches. The other rooms, and a
profile for each, are copies made in the database.
"""

import asyncio
import re
import time
from datetime import date, timedelta

import click
from sqlalchemy import func, select

from benchmarks.sleeping_games import copy, in_database
from benchmarks.tables import cpu_seconds, percentile, running_server
from machiavelli.store.profile_tables import devices, listings, profiles, seats
from machiavelli.store.tables import rooms
from tests.harness.client import Client

MATCHES_AT_EACH = 2
SOLVED = {"moves": 6, "seconds": 140, "hints": 0, "shown": False}


def make_profile(server, tables):
    """Returns its headers, and one of its rooms."""
    headers = {"X-Machiavelli-Key": server.http.post("/api/me", json={"name": "Ada"}).json()["key"]}
    for _ in range(tables):
        room, tokens = server.make_room("Ada")
        seat = {"room": room, "token": tokens[0]}
        server.http.post("/api/me/tables", json=seat, headers=headers).raise_for_status()
        ada = Client(server, room, tokens[0])
        for _ in range(3):
            ada.do("add_bot", level="easy")
        for command in ("start", "resign", "vote_end", "rematch") * MATCHES_AT_EACH:
            ada.do(command, seat=0, agree=True)
        ada.close()
    days = {str(date.today() - timedelta(back)): SOLVED for back in range(365)}
    server.http.post("/api/me/import", json={"daily": days}, headers=headers).raise_for_status()
    return headers, room


async def fill(database, room, count):
    copies = await copy(database, room, count)

    async def give_each_a_profile(connection):
        for table in (profiles, devices, seats, listings):
            model = (await connection.execute(select(table).limit(1))).mappings().one()
            own = [name for name in ("id", "profile", "room", "key_hash") if name in model]
            rows = [{**model, **dict.fromkeys(own, each)} for each in copies]
            await connection.execute(table.insert(), rows)

    await database.run(give_each_a_profile, commit=True, patience=None)


def last_use(server):
    query = select(func.max(rooms.c.used_at))
    return asyncio.run(in_database(server, lambda db: db.run(lambda c: c.scalar(query))))


@click.command(help=__doc__)
@click.option("--rooms", "count", default=50_000)
@click.option("--tables", default=200)
@click.option("--requests", default=200)
@click.option("--postgres", is_flag=True)
def main(count, tables, requests, postgres):
    with running_server(postgres=postgres) as server:
        headers, room = make_profile(server, tables)
        server.stop()
        asyncio.run(in_database(server, lambda database: fill(database, room, count - tables)))
        server.start()
        used, cpu, times = last_use(server), cpu_seconds(server.process), []
        for _ in range(requests):
            began = time.perf_counter()
            answer = server.http.get("/api/me", headers=headers).raise_for_status()
            times.append(time.perf_counter() - began)
        cpu = cpu_seconds(server.process) - cpu
        assert len(answer.json()["tables"]) == tables
        loaded = re.search(r"^machiavelli_rooms_live (\d+)", server.http.get("/metrics").text, re.M)
        print(
            f"{tables} tables among {count:,} rooms: {cpu / requests * 1000:.1f} ms of the "
            f"server's CPU; answered in {percentile(times, 0.5) * 1000:.1f} ms at the median, "
            f"{percentile(times, 0.99) * 1000:.1f} ms at the 99th percentile and "
            f"{times[0] * 1000:.1f} ms the first time; {answer.num_bytes_downloaded / 1000:.0f} KB"
        )
        print(f"Rooms in memory: {loaded[1]}. Any room renewed: {last_use(server) != used}")


if __name__ == "__main__":
    main()
