"""`best_play` beside PyPI's rummikub-solver, on the same self-play positions, in CPU time.

uv run --dev --with rummikub-solver python -m benchmarks.solver_peer
"""

import time
from collections import Counter
from statistics import median, quantiles
from typing import NamedTuple

import click
from rummikub_solver import MILPSolver, RuleSet

from benchmarks.tournament import GAMES, greedy
from machiavelli import Rules, best_play
from machiavelli.bots import self_play
from machiavelli.engine.cards import FACES, JOKER, cards_of, face_of, faces_of
from machiavelli.solver import most_cards

RULES = {"tiles": GAMES["tiles"], "plain": Rules(ace="low")}
TABLES = ([greedy] * 2, [greedy] * 3, [greedy] * 4, ["medium", "hard", "easy"], ["prince", greedy])


class Row(NamedTuple):
    opened: bool
    jokers: bool
    laid: int
    laid_by_peer: int
    # CPU milliseconds, by solver.
    took: dict[str, float]


def timed(solve, *position):
    began = time.process_time()
    answer = solve(*position)
    return answer, (time.process_time() - began) * 1000


def peer_solver(rules):
    ruleset = RuleSet(jokers=rules.jokers, solver_backend=MILPSolver.SCIPY)
    tile = dict(zip((*FACES, JOKER), ruleset.tiles, strict=False))

    def solve(view):
        state = ruleset.new_game()
        state.initial = not view.opened
        state.add_table(*(tile[face_of(card)] for card in cards_of(view.table)))
        state.add_rack(*(tile[face_of(card)] for card in view.hand))
        answer, took = timed(ruleset.solve, state)
        return len(answer.tiles) if answer else 0, took

    return solve


def measured(rules, seeds):
    peer = peer_solver(rules)
    deals = (self_play(TABLES[seed % len(TABLES)], rules, seed) for seed in seeds)
    views = [turn.view for deal in deals for turn in deal]
    # The first calls compile its programs, and load HiGHS for ours.
    best_play([], ["X", "2C", "3C"], Rules(jokers=2))
    for opened in (False, True):
        peer(next((view for view in views if view.opened == opened), views[0]))
    for view in views:
        position = (view.table, view.hand, rules, view.opened)
        most, counting = timed(most_cards, *position)
        play, playing = timed(best_play, *position)
        laid, theirs = peer(view)
        assert len(play.laid) == most, position
        jokers = JOKER in faces_of([*cards_of(view.table), *view.hand])
        took = {"rummikub-solver": theirs, "most_cards": counting, "best_play": playing}
        yield Row(view.opened, jokers, most, laid, took)


def report(rows):
    for title, chosen in (
        ("All", rows),
        ("With a play", [row for row in rows if row.laid]),
        ("With a joker in sight", [row for row in rows if row.jokers]),
    ):
        if chosen:
            report_times(title, chosen)
    print()
    outcomes = Counter((row.opened, compared(row)) for row in rows)
    for (opened, outcome), times in sorted(outcomes.items()):
        print(f"{times:6} {'after' if opened else 'before'} the opening: {outcome}")


def compared(row):
    if row.laid == row.laid_by_peer:
        return "the same count"
    if not row.laid or not row.laid_by_peer:
        return f"only {'we play' if row.laid else 'the peer plays'}"
    return f"the peer lays {'more' if row.laid_by_peer > row.laid else 'fewer'}"


def report_times(title, rows):
    print(f"\n{title}: {len(rows)} positions, CPU ms")
    print(f"{'':16}{'median':>9}{'99%':>9}{'worst':>9}  times faster at median, 99%")
    times = {name: [row.took[name] for row in rows] for name in rows[0].took}
    figures = {
        name: (median(took), quantiles(took, n=100)[-1], max(took)) for name, took in times.items()
    }
    peer = figures["rummikub-solver"]
    for name, (middle, tail, worst) in figures.items():
        gain = f"{peer[0] / middle:.1f}, {peer[1] / tail:.1f}"
        print(f"{name:16}{middle:9.2f}{tail:9.1f}{worst:9.1f}  {gain}")


@click.command()
@click.option("--deals", default=20, show_default=True)
@click.option("--game", type=click.Choice(RULES), default="tiles", show_default=True)
def main(deals, game):
    report(list(measured(RULES[game], range(deals))))


if __name__ == "__main__":
    main()
