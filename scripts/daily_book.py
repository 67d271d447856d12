"""Print lines for the book of daily puzzles, `learn/daily.txt`.

    PYTHONPATH=CHECKOUT/backend python scripts/daily_book.py 2026-01-01 2036-12-31

CHECKOUT is commit 00223c3, which made each day's puzzle when asked. Its servers may run for years,
so the book holds what they serve.
"""

import sys
from datetime import date, timedelta

from machiavelli import best_play
from machiavelli.learn.puzzles import daily_puzzle


def line(day: date) -> str:
    puzzle = daily_puzzle(day)
    par = sum(len(step.cards) for step in best_play(puzzle.table, puzzle.hand).steps)
    table = "-".join(map("".join, puzzle.table))
    return f"{day} {table} {''.join(puzzle.hand)} {puzzle.broken} {par}"


if __name__ == "__main__":
    first, last = map(date.fromisoformat, sys.argv[1:])
    for days in range((last - first).days + 1):
        print(line(first + timedelta(days)), flush=True)
