"""Server CPU per saved move with 100 busy rooms, against a bare relay in the same run."""

import asyncio
import socket
import statistics
import subprocess
import sys

import click
import uvloop

from benchmarks.tables import SEATS, Table, close_tables, cpu_seconds, open_tables, running_server
from tests.harness.server import free_port, wait_until

ROOMS = 100


async def cost_per_move(process, tables, move, moves):
    async def keep_busy(table):
        for _ in range(moves):
            await move(table)

    before = cpu_seconds(process)
    await asyncio.gather(*map(keep_busy, tables))
    return (cpu_seconds(process) - before) / (moves * len(tables))


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


async def measure(server, relay, port, rounds, moves):
    tables = await open_tables(server, ROOMS)
    await cost_per_move(server.process, tables, Table.move, moves)
    state_size = sum(t.state_bytes for t in tables) // sum(t.states for t in tables)
    command_size = sum(t.command_bytes for t in tables) // sum(t.commands for t in tables)
    print(f"Commands of {command_size} bytes, states of {state_size} bytes")
    relayed = [Table() for _ in range(ROOMS)]
    for number, table in enumerate(relayed):
        for _ in range(SEATS):
            await table.add_socket(f"ws://127.0.0.1:{port}/ws/{number}/{state_size}")
    command, ratios = {"table": "x" * (command_size - len('{"table": "", "id": "100"}'))}, []
    for _ in range(rounds):
        ours = await cost_per_move(server.process, tables, Table.move, moves)
        bare = await cost_per_move(relay, relayed, lambda table: table.ask(0, command), moves)
        ratios.append(ours / bare)
        print(f"server {ours * 1e6:.0f} µs, relay {bare * 1e6:.0f} µs: {ratios[-1]:.2f}×")
    print(f"Median: {statistics.median(ratios):.2f}× the relay")
    await close_tables(tables + relayed)


@click.command(help=__doc__)
@click.option("--rounds", default=5)
@click.option("--moves", default=100, help="Per room and round.")
@click.option("--postgres", is_flag=True)
def main(rounds, moves, postgres):
    port = free_port()
    relay = subprocess.Popen([sys.executable, "-m", "benchmarks.relay", str(port)])
    try:
        with running_server(postgres=postgres) as server:
            wait_until(lambda: is_listening(port))
            uvloop.run(measure(server, relay, port, rounds, moves))
    finally:
        relay.terminate()
        relay.wait()


if __name__ == "__main__":
    main()
