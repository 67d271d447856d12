"""What the replay and review of a very long deal do to another room, and to the server's stop."""

import socket
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import click
import psutil

from machiavelli.engine.cards import RANKS
from tests.harness.client import Client
from tests.harness.server import Server

TABLE = ", ".join(f"{rank}C {rank}D {rank}H {rank}S" for rank in RANKS)
_BATCH = 20


def long_deal(server, moves):
    """A lone practice hand may pass for ever."""
    room, [token] = server.make_room("Ada", table=TABLE, hands=["2C"])
    player = Client(server, room, token)
    player.do("start")
    for first in range(0, moves, _BATCH):
        asked = [player.post("draw", move=move) for move in range(first, first + _BATCH)]
        assert player.answer(asked[-1])["type"] == "ok"
        player.frames.clear()
    player.do("resign")
    player.close()
    return room


def while_pinging(server, neighbour, path):
    """The answer, the server's own CPU seconds for it, and the neighbour's slowest ping."""
    process, slowest = psutil.Process(server.process.pid), 0
    before = sum(process.cpu_times()[:2])
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(server.http.get, path, timeout=120)
        while not answer.done():
            began = time.perf_counter()
            neighbour.sync()
            slowest = max(slowest, time.perf_counter() - began)
            time.sleep(0.02)
    return answer.result().raise_for_status(), sum(process.cpu_times()[:2]) - before, slowest


@click.command(help=__doc__)
@click.option("--moves", default=10_000)
def main(moves):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder).start()
        try:
            room = long_deal(server, moves)
            neighbour = Client(server, server.make_room("Bruno")[0])
            for route in ("record", "replay/1/1"):
                answer, cpu, slowest = while_pinging(
                    server, neighbour, f"/api/rooms/{room}/{route}"
                )
                print(
                    f"{route}: {len(answer.content) / 1e6:.1f} MB, {cpu * 1000:.0f} ms of the "
                    f"server's CPU; another room's slowest ping took {slowest * 1000:.0f} ms"
                )
            with socket.create_connection(("127.0.0.1", server.port)) as asker:
                request = f"GET /api/rooms/{room}/review/1/1 HTTP/1.1\r\nHost: localhost\r\n\r\n"
                asker.sendall(request.encode())
                time.sleep(0.5)
                began = time.perf_counter()
                code = server.stop()
                seconds, status = time.perf_counter() - began, asker.recv(12).decode()[-3:]
            print(f"Stopped in mid-review in {seconds:.1f} s: exit code {code}, answer {status}")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
