"""The bytes and the server's CPU for a move and for a draft, against a bare relay in the same run.

100 rooms of each kind of client act as fast as they are answered, in alternate rounds.
"""

import asyncio
import socket
import subprocess
import sys
from collections import defaultdict
from statistics import mean, median

import click
import uvloop

from benchmarks.tables import (
    DRAFT,
    SEATS,
    Table,
    close_tables,
    cpu_seconds,
    open_tables,
    percentile,
    running_server,
)
from tests.harness.server import free_port, wait_until

ROOMS = 100
# The size of a whole state when the aims were set.
RELAYED_STATE = 3400
CLIENTS = {
    "whole states": {},
    "patches": {"patches": True},
    "patches, seats in profiles": {"patches": True, "in_profiles": True},
    "patches, no echo": {"patches": True, "echo": False},
}
MOVES = ("whole states", "patches", "patches, seats in profiles")
DRAFTS = ("patches", "patches, no echo")


async def cost(process, tables, act, times):
    """The CPU for one act, and the sizes of the commands and of the frames that they brought."""

    async def keep_busy(table):
        table.sent_bytes.clear()
        table.received_bytes.clear()
        for _ in range(times):
            await act(table)

    before = cpu_seconds(process)
    await asyncio.gather(*map(keep_busy, tables))
    spent = cpu_seconds(process) - before
    sent = [size for table in tables for size in table.sent_bytes]
    return spent / len(sent), sent, [size for table in tables for size in table.received_bytes]


async def yardstick(relay, port, kind, sent, size):
    """Gives a function that measures the relay with commands and frames of these sizes."""
    tables = [Table() for _ in range(ROOMS)]
    for number, table in enumerate(tables):
        for _ in range(SEATS):
            await table.add_socket(port, f"/ws/{number}/{kind}/{size}")
    command = {"table": "x" * (round(mean(sent)) - len('{"table":"","id":"100"}'))}
    counting = DRAFT if kind == "draft" else b'{"type":"state"'

    async def measure(times):
        return (await cost(relay, tables, lambda t: t.ask(0, command, SEATS, counting), times))[0]

    return measure


async def measure(server, relay, port, rounds, times):
    groups = {name: await open_tables(server, ROOMS, **CLIENTS[name]) for name in CLIENTS}
    for tables in groups.values():
        _, moves, _ = await cost(server.process, tables, Table.move, 40)
    _, drafts, shown = await cost(server.process, tables, Table.draft, 1)
    relays = {
        Table.move: await yardstick(relay, port, "state", moves, RELAYED_STATE),
        Table.draft: await yardstick(relay, port, "draft", drafts, round(mean(shown))),
    }
    costs, sizes = defaultdict(list), defaultdict(list)
    for _ in range(rounds):
        for act, names in ((Table.move, MOVES), (Table.draft, DRAFTS)):
            for name in names:
                ours, _, received = await cost(server.process, groups[name], act, times)
                costs[act.__name__, name].append((ours, await relays[act](times)))
                sizes[act.__name__, name] += received
    for (act, name), pairs in costs.items():
        ratios, size = sorted(ours / bare for ours, bare in pairs), sizes[act, name]
        ours, bare = (median(column) * 1e6 for column in zip(*pairs, strict=True))
        print(
            f"{act}, {name}: {median(ratios):.2f}× ({ratios[0]:.1f}–{ratios[-1]:.1f}), "
            f"{ours:.0f} µs against {bare:.0f}; "
            f"{median(size):.0f} bytes, 90% within {percentile(size, 0.9):.0f}"
        )
    for tables in groups.values():
        close_tables(tables)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@click.command(help=__doc__)
@click.option("--rounds", default=7)
@click.option("--times", default=40, help="Moves or drafts for each room in a round.")
@click.option("--postgres", is_flag=True)
def main(rounds, times, postgres):
    port = free_port()
    relay = subprocess.Popen([sys.executable, "-m", "benchmarks.relay", str(port)])
    try:
        with running_server(postgres=postgres) as server:
            wait_until(lambda: is_listening(port))
            uvloop.run(measure(server, relay, port, rounds, times))
    finally:
        relay.kill()
        relay.wait()


if __name__ == "__main__":
    main()
