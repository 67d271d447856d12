"""Whether generated puzzles can be solved, and how their levels differ.

uv run --dev python -m benchmarks.puzzles [PUZZLES_PER_LEVEL]

Each is solved again by the tests' integer program, which shares no search with the solver.
"""

import sys
import time
from datetime import timedelta
from itertools import pairwise
from random import Random
from statistics import mean, median, stdev

from machiavelli import Rules, best_play
from machiavelli.engine.cards import as_table, cards_of
from machiavelli.engine.position import Position
from machiavelli.learn.daily import FIRST_DAY, daily_puzzle
from machiavelli.learn.puzzles import GRADES, numbered_puzzle
from tests.solver.integer_program import optimum

RULES = Rules()
BOOK_DAYS = 4018


def is_proved(puzzle):
    kept = len(puzzle.table) - puzzle.broken
    return optimum(puzzle.table, puzzle.hand, RULES) == (len(puzzle.hand), kept)


def check_the_book(count):
    """The solver takes every day, and the integer program `count` of them."""
    days = [daily_puzzle(FIRST_DAY + timedelta(day)) for day in range(BOOK_DAYS)]
    plays = [best_play(day.table, day.hand) for day in days]
    solved = sum(
        (len(play.laid), play.broken) == (len(day.hand), day.broken)
        for day, play in zip(days, plays, strict=True)
    )
    proved = sum(map(is_proved, Random(0).sample(days, count)))
    pars = [day.par for day in days]
    print(f"daily: {solved} of {len(days)} solved, {proved} of {count} proved,", end=" ")
    print(f"par {min(pars)} to {max(pars)}, median {median(pars):.0f}")
    return (solved, proved) == (len(days), count)


def measure(level, number):
    began = time.process_time()
    puzzle = numbered_puzzle(level, number)
    seconds = time.process_time() - began
    position = Position(as_table(puzzle.table), as_table([puzzle.hand])).numbered(RULES, Random(0))
    table, (hand,) = position.table, position.hands
    steps = best_play(table, hand).steps
    return {
        "seconds": seconds,
        "proved": is_proved(puzzle),
        "broken": puzzle.broken,
        "steps": len(steps),
        "moved": len({card for step in steps for card in step.cards} & set(cards_of(table))),
        "position": repr((puzzle.table, puzzle.hand)),
    }


def interval(values):
    """The mean, and half the width of its 95% confidence interval."""
    return mean(values), 1.96 * stdev(values) / len(values) ** 0.5


def main(count=100):
    levels = []
    for level in GRADES:
        rows = [measure(level, number) for number in range(1, count + 1)]
        column = {name: [row[name] for row in rows] for name in rows[0]}
        levels.append(column)
        print(f"{level}: {sum(column['proved'])} of {count} proved,", end=" ")
        print(f"{len(set(column['position']))} distinct")
        for name in ("broken", "steps", "moved"):
            print("  {}: {:.1f} ± {:.1f}".format(name, *interval(column[name])))
        seconds = column["seconds"]
        print(f"  CPU to make one: median {median(seconds):.2f} s, worst {max(seconds):.2f} s")
    steps = [interval(column["steps"]) for column in levels]
    apart = all(low + a < high - b for (low, a), (high, b) in pairwise(steps))
    return (
        0
        if check_the_book(count) and apart and all(all(column["proved"]) for column in levels)
        else 1
    )


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
