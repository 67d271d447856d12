"""How many rooms one process holds, each making a move every 5 s and a draft every second."""

import asyncio
import gc
import random
import resource
import time

import click
import psutil
import uvloop

from benchmarks.tables import close_tables, cpu_seconds, open_tables, percentile, running_server

MOVE_SECONDS = 5
WARM_UP_MOVES = 40


async def keep_pace(table, began, seconds, rng, delays):
    """Delays count from when a move was due, so a slow server cannot hide by slowing the load."""
    offset, move_on = rng.random(), rng.randrange(MOVE_SECONDS)
    for second in range(seconds):
        await asyncio.sleep(began + offset + second - time.perf_counter())
        await table.draft()
        if second % MOVE_SECONDS == move_on:
            due = began + offset + second + 0.5
            await asyncio.sleep(due - time.perf_counter())
            await table.move()
            delays.append(time.perf_counter() - due)


async def warm_up(table, rng):
    """Spread the rooms over a deal, so that tables and histories have their real sizes."""
    for _ in range(rng.randrange(WARM_UP_MOVES)):
        await table.move()


async def measure(server, rooms, seconds, wishes):
    rng, delays = random.Random(1), []
    tables = await open_tables(server, rooms, **wishes)
    for start in range(0, rooms, 100):
        await asyncio.gather(*(warm_up(table, rng) for table in tables[start : start + 100]))
    # The clients' own collections would count as the server's delay.
    gc.collect()
    gc.disable()
    cpu, own_cpu, began = cpu_seconds(server.process), time.process_time(), time.perf_counter()
    await asyncio.gather(*(keep_pace(table, began, seconds, rng, delays) for table in tables))
    elapsed = time.perf_counter() - began
    print(
        f"{rooms} rooms, {len(delays)} moves: median {percentile(delays, 0.5) * 1000:.1f} ms, "
        f"99% {percentile(delays, 0.99) * 1000:.1f} ms, worst {max(delays) * 1000:.0f} ms; "
        f"server {psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB, "
        f"{(cpu_seconds(server.process) - cpu) / elapsed:.0%} of a core; "
        f"clients {(time.process_time() - own_cpu) / elapsed:.0%}"
    )
    gc.enable()
    close_tables(tables)


@click.command(help=__doc__)
@click.argument("rooms", type=int, nargs=-1)
@click.option("--seconds", default=60)
@click.option("--postgres", is_flag=True)
@click.option("--whole", is_flag=True, help="Clients that ask for no patches.")
@click.option("--profiles", is_flag=True, help="Each seat is in a profile.")
def main(rooms, seconds, postgres, whole, profiles):
    wishes = {"patches": not whole, "in_profiles": profiles}
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for count in rooms or (1000,):
        with running_server(postgres=postgres) as server:
            uvloop.run(measure(server, count, seconds, wishes))


if __name__ == "__main__":
    main()
