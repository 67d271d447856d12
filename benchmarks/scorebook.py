"""How long the scorebook of a table with 1,000 matches takes to read."""

import statistics
import time

import click

from benchmarks.tables import running_server
from tests.harness.client import Client

READS = 20


@click.command(help=__doc__)
@click.option("--matches", default=1000)
@click.option("--postgres", is_flag=True)
def main(matches, postgres):
    with running_server(postgres=postgres) as server:
        room, tokens = server.make_room("Ada", "Bruno", "Carla", "Dino")
        players = [Client(server, room, token) for token in tokens]
        for match in range(matches):
            players[0].do("start")
            for seat, player in enumerate(players):
                if seat != match % len(players):
                    player.do("resign")
            players[0].do("rematch")
        for player in players:
            player.close()
        server.restart()
        seconds = []
        for _ in range(READS):
            began = time.perf_counter()
            book = server.http.get(f"/api/rooms/{room}/scorebook").raise_for_status()
            seconds.append(time.perf_counter() - began)
    print(
        f"{book.json()['matches'][0]['match']} matches, {len(book.content) / 1000:.0f} KB: "
        f"first read {seconds[0] * 1000:.0f} ms, median {statistics.median(seconds) * 1000:.0f} ms"
    )


if __name__ == "__main__":
    main()
