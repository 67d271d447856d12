"""Print lines for the book of daily puzzles, `learn/daily_book.txt`.

    uv run --dev python -m scripts.daily_book 2027-03-01 2027-03-07

Ask for whole weeks. Par is what the page's own hints take, so this needs Node.js.
"""

import sys
from datetime import date, timedelta
from itertools import islice
from random import Random

from machiavelli import best_play
from machiavelli.engine.cards import SUITS
from machiavelli.learn.practice import LADDER, OPENINGS
from machiavelli.learn.puzzles import drawn_position
from machiavelli.learn.themes import themes_of
from tests.learn.hints import page_hints

LEAST_PARS = (3, 5, 7, 10, 13, 16, 19)
PAR_SPREAD = 4
SOLUTIONS_COMPARED = 3


def solutions(table, hand, lots, follow):
    """Each with its par. Among equal plays, the solver's choice varies with the suits' names."""
    for _ in range(200):
        suits = "".join(lots.sample(SUITS, len(SUITS)))
        there, back = str.maketrans("".join(SUITS), suits), str.maketrans(suits, "".join(SUITS))
        melds = [
            [face.translate(there) for face in meld] for meld in lots.sample(table, len(table))
        ]
        play = best_play(melds, [face.translate(there) for face in hand])
        solution = [[face.translate(back) for face in meld] for meld in play.table]
        # The hints may come upon another solution on the way.
        solution = follow(table, hand, solution)["table"]
        moves = follow(table, hand, solution)
        if moves["hinted"] == moves["shown"]:
            yield moves["hinted"], solution


def line(day, table, hand, broken, par, solution):
    melds = ["-".join(map("".join, each)) for each in (table, solution)]
    themes = ",".join(themes_of(table, hand, broken))
    return f"{day} {melds[0]} {''.join(hand)} {broken} {par} {melds[1]} {themes}"


def rising_line(day, yesterdays_par, follow):
    lots, least = Random(f"daily {day}"), LEAST_PARS[day.weekday()]
    openings = list(OPENINGS.values()) if day.weekday() > 1 else [OPENINGS["split_run"]]
    opening = [*openings, lambda *_: []][day.toordinal() % (len(openings) + 1)]
    while True:
        table, hand, broken = drawn_position(lots, LADDER[day.weekday() + 1], opening)
        par, solution = min(islice(solutions(table, hand, lots, follow), SOLUTIONS_COMPARED))
        if max(least, yesterdays_par + 1) <= par and (par <= least + PAR_SPREAD or broken > 6):
            return line(day, table, hand, broken, par, solution), par


def main(first, last):
    par = 0
    with page_hints() as follow:
        for day in (first + timedelta(days) for days in range((last - first).days + 1)):
            text, par = rising_line(day, par if day.weekday() else 0, follow)
            print(text, flush=True)


if __name__ == "__main__":
    main(*map(date.fromisoformat, sys.argv[1:]))
