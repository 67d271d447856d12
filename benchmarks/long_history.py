"""The cost of a move and of loading a room, after one match and after ten in the same room."""

import asyncio
import statistics
import time

import click
import uvloop

from benchmarks.tables import close_tables, cpu_seconds, open_tables, running_server

ROOMS = 30
MEASURED_MOVES = 100
ROUNDS = 5
MOST_MOVES_PER_MATCH = 3000


async def play_matches(table, matches):
    over = 0
    for _ in range(matches * MOST_MOVES_PER_MATCH):
        await table.move()
        over += table.state(0)["phase"] == "over"
        if over == matches:
            return table.state(0)["move"]
    raise RuntimeError("The matches do not end.")


async def keep_moving(table):
    for _ in range(MEASURED_MOVES):
        await table.move()


async def move_costs(server):
    groups, costs = {}, {1: [], 10: []}
    for matches in costs:
        groups[matches] = await open_tables(server, ROOMS)
        moves = await asyncio.gather(*(play_matches(table, matches) for table in groups[matches]))
        print(f"After {matches} matches: {statistics.mean(moves):.0f} moves in a room")
    # Turn about, so that a change in the machine's speed falls on both alike.
    for _ in range(ROUNDS):
        for matches, tables in groups.items():
            before = cpu_seconds(server.process)
            await asyncio.gather(*map(keep_moving, tables))
            costs[matches].append((cpu_seconds(server.process) - before) / MEASURED_MOVES / ROOMS)
    close_tables([*groups[1], *groups[10]])
    return groups, costs


def load_seconds(server, table):
    began = time.perf_counter()
    server.http.get(f"/api/rooms/{table.room}").raise_for_status()
    return time.perf_counter() - began


@click.command(help=__doc__)
@click.option("--postgres", is_flag=True)
def main(postgres):
    with running_server(postgres=postgres) as server:
        groups, costs = uvloop.run(move_costs(server))
        server.restart()
        pairs = [
            [load_seconds(server, t) for t in pair] for pair in zip(*groups.values(), strict=True)
        ]
    for matches, loads in zip(groups, zip(*pairs, strict=True), strict=True):
        print(
            f"After {matches} matches: {statistics.median(costs[matches]) * 1e6:.0f} µs of CPU a "
            f"move, {statistics.median(loads) * 1000:.1f} ms to load (medians)"
        )


if __name__ == "__main__":
    main()
