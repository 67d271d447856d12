import json
from collections import Counter
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from pathlib import Path

import pytest

from machiavelli import best_play, is_meld
from machiavelli.engine.cards import cards_of
from machiavelli.learn import daily
from machiavelli.learn.daily import FIRST_DAY, daily_puzzle, latest_day

# What the first release's own code makes for these days.
SERVED = json.loads((Path(__file__).parents[1] / "fixtures" / "daily-00223c3.json").read_text())
BOOK = Path(daily.__file__).with_suffix(".txt").read_text().splitlines()


def test_a_day_has_the_puzzle_that_the_first_release_gives_it():
    assert "2026-12-26" in {served["date"] for served in SERVED}
    for served in SERVED:
        puzzle = asdict(daily_puzzle(date.fromisoformat(served["date"])))
        assert {**puzzle, "date": served["date"]}.items() >= served.items()


def test_no_line_of_the_book_has_changed():
    assert sha256("\n".join(BOOK).encode()).hexdigest() == (
        "537ffdbf941a8af4521754c7ff15031de604d989c38b58256bff08f64dca175e"
    )


def test_the_book_has_a_different_possible_position_for_each_day_in_turn():
    seen = set()
    for days, line in enumerate(BOOK):
        puzzle = daily_puzzle(FIRST_DAY + timedelta(days))
        assert (line[:10], puzzle.number) == (puzzle.date.isoformat(), days + 1)
        assert all(map(is_meld, puzzle.table))
        assert max(Counter(cards_of(puzzle.table) + puzzle.hand).values()) <= 2
        assert puzzle.par > len(puzzle.hand)
        seen.add(repr((puzzle.table, puzzle.hand)))
    assert len(seen) == len(BOOK)


@pytest.mark.parametrize(
    "day", ["0001-01-01", "2025-12-31", "2027-03-01", "2037-01-01", "9999-12-31"]
)
def test_any_day_has_a_puzzle_whose_whole_hand_can_be_laid(day):
    puzzle = daily_puzzle(date.fromisoformat(day))
    play = best_play(puzzle.table, puzzle.hand)
    assert (len(play.laid), play.broken) == (len(puzzle.hand), puzzle.broken)
    assert (puzzle.number is None) == (puzzle.date < FIRST_DAY)


def test_after_the_book_the_first_puzzle_returns_in_other_suits():
    first, again = daily_puzzle(FIRST_DAY), daily_puzzle(FIRST_DAY + timedelta(len(BOOK)))
    assert first.table != again.table
    assert [face[:-1] for face in first.hand] == [face[:-1] for face in again.hand]


def test_a_day_begins_on_earth_at_ten_in_the_morning_of_its_eve():
    ten = datetime(2027, 1, 4, 10, tzinfo=UTC).timestamp()
    assert (latest_day(ten - 1), latest_day(ten)) == (date(2027, 1, 4), date(2027, 1, 5))
