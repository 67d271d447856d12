"""Print lines for the book of daily puzzles, `learn/daily_book.txt`.

    uv run --dev python -m scripts.daily_book 2027-03-01 2027-03-07

Begin on a Monday. Par is what the page's own hints take, so this needs Node.js.
"""

import sys
from datetime import date, timedelta
from itertools import cycle, islice
from random import Random

from machiavelli import best_play
from machiavelli.engine.cards import SUITS
from machiavelli.learn.practice import LADDER, OPENINGS
from machiavelli.learn.puzzles import drawn_position
from machiavelli.learn.themes import themes_of
from tests.learn.hints import page_hints

LEAST_PARS = (3, 5, 7, 9, 12, 15, 18)
PAR_SPREADS = (3, 4, 5, 6, 6, 6, 20)
SOLUTIONS_COMPARED = 2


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


def candidates(day, follow):
    """Without end, for that day of the week. Their tables begin in turn with each theme's melds."""
    lots, grade = Random(f"daily {day}"), LADDER[day.weekday() + 1]
    planted = list(OPENINGS.values()) if day.weekday() > 1 else [OPENINGS["split_run"]]
    openings = [*planted, lambda *_: []]
    for opening in islice(cycle(openings), day.weekday(), None):
        table, hand, broken = drawn_position(lots, grade, opening)
        par, solution = min(islice(solutions(table, hand, lots, follow), SOLUTIONS_COMPARED))
        if 0 <= par - LEAST_PARS[day.weekday()] <= PAR_SPREADS[day.weekday()]:
            yield par, table, hand, broken, solution


def main(first, last):
    with page_hints() as follow:
        sources = [candidates(first + timedelta(days), follow) for days in range(7)]
        # What does not rise from the day before waits for another week.
        waiting = [[] for _ in sources]
        for days in range((last - first).days + 1):
            day, source, pool = first + timedelta(days), sources[days % 7], waiting[days % 7]
            if days % 7 == 0:
                par = 0
            while not (fitting := [each for each in pool if each[0] > par]):
                pool.append(next(source))
            pool.remove(chosen := min(fitting))
            par, table, hand, broken, solution = chosen
            print(line(day, table, hand, broken, par, solution), flush=True)


if __name__ == "__main__":
    main(*map(date.fromisoformat, sys.argv[1:]))
