"""How long a player waits for a deal's review, from a real server.

uv run --dev python -m benchmarks.review [DEALS_PER_KIND]

Deals are played over sockets. Each review is asked for once, so none is stored yet; the very first
also waits for the server to start its worker process.
"""

import sys
import tempfile
import time
from random import Random
from statistics import median

import psutil

from machiavelli import Rules, best_play
from tests.harness.client import Client
from tests.harness.server import Server

LIMIT_SECONDS = 2
# Players, rules, and the share of turns on which they draw without looking for a play.
KINDS = {
    "two players": (2, {}, 0.2),
    "four players": (4, {}, 0.2),
    "four players, limit 8, own meld first": (4, {"lay_limit": 8, "own_meld_first": True}, 0.2),
    "two hoarders, limit 8": (2, {"lay_limit": 8}, 0.95),
    "two hoarders": (2, {}, 0.95),
    "six players, three decks, four jokers": (6, {"decks": 3, "jokers": 4, "ace": "wrap"}, 0.5),
}


def play_a_deal(server, players, rules, idleness, rng):
    names = [f"Player {seat}" for seat in range(players)]
    room, tokens = server.make_room(*names, rules={**rules, "victory": "first_out"})
    clients = [Client(server, room, token) for token in tokens]
    mover = clients[0]
    mover.do("start")
    opened = set()
    while (state := mover.sync())["phase"] == "playing":
        mover = clients[state["turn"]]
        state = mover.sync()
        idle = state["stock"] and rng.random() < idleness
        position = (state["table"], state["hand"], Rules(**rules))
        play = None if idle else best_play(*position, opened=state["turn"] in opened)
        if play and play.laid:
            mover.do("play", table=play.table)
            opened.add(state["turn"])
        else:
            mover.do("draw")
    for client in clients:
        client.close()
    return room


def cpu_seconds(server):
    process = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children()))


def time_review(server, room):
    """Seconds waited, CPU seconds of the server with its workers, and the turns reviewed."""
    cpu, began = cpu_seconds(server), time.perf_counter()
    turns = server.http.get(f"/api/rooms/{room}/review/1/1").raise_for_status().json()["turns"]
    waited = time.perf_counter() - began
    assert all(turn["most"] is not None for turn in turns)
    return waited, cpu_seconds(server) - cpu, len(turns)


def main(deals=10):
    rng = Random(0)
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder).start()
        try:
            room = play_a_deal(server, *KINDS["two players"], rng)
            slowest, cpu, _ = time_review(server, room)
            print(f"first after a start: waited {slowest:.2f} s, CPU {cpu:.2f} s")
            print(f"asked again: waited {time_review(server, room)[0]:.3f} s")
            for name, kind in KINDS.items():
                timed = [time_review(server, play_a_deal(server, *kind, rng)) for _ in range(deals)]
                waits, cpus, turns = zip(*timed, strict=True)
                slowest = max(slowest, *waits)
                print(
                    f"{name}: {median(turns):.0f} turns; "
                    f"waited median {median(waits):.2f} s, worst {max(waits):.2f} s; "
                    f"CPU median {median(cpus):.2f} s, worst {max(cpus):.2f} s"
                )
        finally:
            server.stop()
    print(f"load average: {psutil.getloadavg()[0]:.1f}")
    return 0 if slowest <= LIMIT_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
