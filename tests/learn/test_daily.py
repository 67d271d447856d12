import json
import shutil
from collections import Counter
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import pytest

from machiavelli import best_play, is_meld
from machiavelli.engine.cards import cards_of
from machiavelli.learn import daily
from machiavelli.learn.daily import (
    FIRST_DAY,
    RISING_FROM,
    daily_puzzle,
    first_book_puzzle,
    latest_day,
)
from machiavelli.solver import melds_broken
from tests.learn.hints import page_hints

# What the first release's own code makes for these days.
SERVED = json.loads((Path(__file__).parents[1] / "fixtures" / "daily-00223c3.json").read_text())
FIRST_BOOK = Path(daily.__file__).with_name("daily.txt").read_text().splitlines()
BOOK = Path(daily.__file__).with_name("daily_book.txt").read_text().splitlines()
DAYS = [daily_puzzle(FIRST_DAY + timedelta(days)) for days in range(len(BOOK))]
RISING = [puzzle for puzzle in DAYS if puzzle.date >= RISING_FROM]


def test_the_first_book_has_the_puzzles_that_the_first_release_makes():
    assert "2026-12-26" in {served["date"] for served in SERVED}
    for served in SERVED:
        puzzle = asdict(first_book_puzzle(date.fromisoformat(served["date"])))
        assert {**puzzle, "date": served["date"]}.items() >= served.items()


def test_no_line_of_either_book_has_changed():
    assert [sha256("\n".join(book).encode()).hexdigest()[:24] for book in (FIRST_BOOK, BOOK)] == [
        "537ffdbf941a8af4521754c7",
        "beac6911728892d65ad46dba",
    ]


def test_every_day_before_the_weeks_rise_keeps_its_puzzle():
    for days in range(-30, (RISING_FROM - FIRST_DAY).days):
        day = FIRST_DAY + timedelta(days)
        now, then = daily_puzzle(day), first_book_puzzle(day)
        assert (now.table, now.hand, now.broken) == (then.table, then.hand, then.broken)
        assert (now.level, now.number) == ("medium", then.number)


def test_the_book_has_a_different_position_and_its_solution_for_each_day_in_turn():
    for number, (line, puzzle) in enumerate(zip(BOOK, DAYS, strict=True), 1):
        assert (line[:10], puzzle.number) == (puzzle.date.isoformat(), number)
        assert all(map(is_meld, puzzle.table + puzzle.solution))
        cards = Counter(cards_of(puzzle.table) + puzzle.hand)
        assert Counter(cards_of(puzzle.solution)) == cards and max(cards.values()) <= 2
        assert melds_broken(puzzle.table, puzzle.solution) >= puzzle.broken
    assert len({repr((puzzle.table, puzzle.hand)) for puzzle in DAYS}) == len(BOOK)


def test_the_melds_to_break_and_the_par_rise_from_monday_to_sunday_of_every_week():
    assert RISING_FROM.weekday() == 0 == len(RISING) % 7 and len(RISING) > 365
    for eve, day in pairwise(RISING):
        assert day.date.weekday() == 0 or (eve.broken < day.broken and eve.par < day.par)


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_following_the_hints_or_being_shown_takes_par():
    days = DAYS[::9]
    with page_hints() as follow:
        taken = {day.date: follow(day.table, day.hand, day.solution) for day in days}
    pars = {day.date: (day.par, day.par) for day in days}
    assert {date: (moves["hinted"], moves["shown"]) for date, moves in taken.items()} == pars


@pytest.mark.parametrize(
    "day", ["0001-01-01", "2025-12-31", "2027-03-01", "2037-01-01", "9999-12-31"]
)
def test_any_day_has_a_puzzle_whose_whole_hand_can_be_laid(day):
    puzzle = daily_puzzle(date.fromisoformat(day))
    play = best_play(puzzle.table, puzzle.hand)
    assert (len(play.laid), play.broken) == (len(puzzle.hand), puzzle.broken)
    assert (puzzle.number is None) == (puzzle.date < FIRST_DAY)


def test_after_the_book_its_first_week_returns_in_other_suits():
    first, again = daily_puzzle(RISING_FROM), daily_puzzle(FIRST_DAY + timedelta(len(BOOK)))
    assert first.table != again.table
    assert [face[:-1] for face in first.hand] == [face[:-1] for face in again.hand]


def test_a_day_begins_on_earth_at_ten_in_the_morning_of_its_eve():
    ten = datetime(2027, 1, 4, 10, tzinfo=UTC).timestamp()
    assert (latest_day(ten - 1), latest_day(ten)) == (date(2027, 1, 4), date(2027, 1, 5))
