"""`best_play` beside PyPI's rummikub-solver, on the same self-play positions, in CPU time.

uv run --dev --with rummikub-solver python -m benchmarks.solver_peer
"""

import time
from statistics import median, quantiles

import click
from rummikub_solver import RuleSet, SolverMode

from benchmarks.tournament import greedy
from machiavelli import Rules, best_play
from machiavelli.engine.cards import FACES, cards_of, face_of
from machiavelli.solver import most_cards
from tests.solver.positions import played_positions

RULES = Rules(ace="low")
TABLES = ([greedy] * 2, [greedy] * 3, [greedy] * 4, ["medium", "hard", "easy"], ["prince", greedy])


def timed(solve, *position):
    began = time.process_time()
    answer = solve(*position)
    return answer, (time.process_time() - began) * 1000


def peer_solver():
    ruleset = RuleSet(numbers=13, repeats=2, colours=4, jokers=0)
    tile = dict(zip(FACES, ruleset.tiles, strict=True))

    def solve(table, hand):
        state = ruleset.new_game()
        state.initial = False
        state.add_table(*(tile[face_of(card)] for card in cards_of(table)))
        state.add_rack(*(tile[face_of(card)] for card in hand))
        answer, took = timed(ruleset.solve, state, SolverMode.TILE_COUNT)
        return len(answer.tiles) if answer else 0, took

    return solve


def report(title, times):
    print(f"\n{title}: {len(times['rummikub-solver'])} positions, CPU ms")
    print(f"{'':16}{'median':>9}{'99%':>9}{'worst':>9}  times faster at median, 99%")
    figures = {
        name: (median(took), quantiles(took, n=100)[-1], max(took)) for name, took in times.items()
    }
    peer = figures["rummikub-solver"]
    for name, (middle, tail, worst) in figures.items():
        gain = f"{peer[0] / middle:.1f}, {peer[1] / tail:.1f}"
        print(f"{name:16}{middle:9.2f}{tail:9.1f}{worst:9.1f}  {gain}")


@click.command()
@click.option("--deals", default=25, show_default=True)
def main(deals):
    peer = peer_solver()
    positions = [
        position
        for seed in range(deals)
        for position in played_positions(TABLES[seed % len(TABLES)], RULES, seed)
    ]
    # The first calls compile its program, and load HiGHS for ours.
    best_play([], ["X", "2C", "3C"], Rules(jokers=2))
    peer(*positions[0])
    rows = []
    for table, hand in positions:
        play, ours = timed(best_play, table, hand, RULES)
        most, first_objective = timed(most_cards, table, hand, RULES)
        laid, theirs = peer(table, hand)
        assert len(play.laid) == most == laid, (table, hand)
        assert play.exact, (table, hand)
        rows.append((laid, theirs, ours, first_objective))
    names = ("rummikub-solver", "best_play", "most_cards")
    for title, chosen in (("All", rows), ("With a play", [row for row in rows if row[0]])):
        report(title, {name: [row[at] for row in chosen] for at, name in enumerate(names, 1)})


if __name__ == "__main__":
    main()
