"""Whether puzzles can be solved, how their levels differ, and whether the book's weeks rise.

uv run --dev python -m benchmarks.puzzles [PUZZLES_PER_LEVEL]

Each is solved again by the tests' integer program, which shares no search with the solver.
"""

import sys
import time
from calendar import day_name
from collections import Counter
from datetime import timedelta
from itertools import pairwise
from statistics import median

from machiavelli import Rules
from machiavelli.learn.daily import RISING_FROM, daily_puzzle
from machiavelli.learn.practice import LADDER, practice_puzzle
from tests.learn.hints import page_hints
from tests.solver.integer_program import optimum

RULES = Rules()
WEEKS = 53


def is_proved(puzzle):
    kept = len(puzzle.table) - puzzle.broken
    return optimum(puzzle.table, puzzle.hand, RULES) == (len(puzzle.hand), kept)


def span(values):
    return f"{min(values)}-{max(values)}, median {median(values):.0f}"


def check_a_year():
    days = [daily_puzzle(RISING_FROM + timedelta(day)) for day in range(7 * WEEKS)]
    with page_hints() as follow:
        at_par = sum(follow(d.table, d.hand, d.solution)["hinted"] == d.par for d in days)
    proved = sum(map(is_proved, days))
    steps = [(eve, day) for eve, day in pairwise(days) if day.date.weekday()]
    rises = all(eve.broken < day.broken and eve.par < day.par for eve, day in steps)
    print(
        f"of {len(days)} days: {at_par} solved at par, {proved} proved; every week rises: {rises}"
    )
    for weekday, name in enumerate(day_name):
        broken, pars = zip(*((day.broken, day.par) for day in days[weekday::7]), strict=True)
        print(f"  {name}: melds to break {span(broken)}; par {span(pars)}")
    print(f"  {Counter(theme for day in days for theme in day.themes)}", flush=True)
    return rises and at_par == proved == len(days)


def check_a_level(level, count):
    puzzles, seconds = [], []
    for number in range(count):
        began = time.process_time()
        puzzles.append(practice_puzzle(level, number))
        seconds.append(time.process_time() - began)
    plain = [puzzle for puzzle in puzzles if "jokers" not in puzzle.rules]
    proved = sum(map(is_proved, plain))
    print(f"level {level}: {proved} of {len(plain)} without jokers proved;", end=" ")
    print(f"CPU median {median(seconds):.2f} s, worst {max(seconds):.2f} s")
    print(f"  {Counter(theme for puzzle in puzzles for theme in puzzle.themes)}", flush=True)
    return proved == len(plain)


def main(count=24):
    checks = [check_a_year(), *(check_a_level(n + 1, count) for n in range(len(LADDER)))]
    return 0 if all(checks) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
