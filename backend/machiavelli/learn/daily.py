"""The daily puzzle. It is read from a book, so that no change to the solver can alter a day's."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache
from importlib.resources import files
from itertools import permutations

from machiavelli.engine.cards import SUITS

FIRST_DAY = date(2026, 1, 1)
# A Monday. From here on the puzzles grow harder through each week.
RISING_FROM = date(2027, 3, 1)
# The Line Islands are the first to begin a day.
_FURTHEST_AHEAD = timedelta(hours=14)
_SUIT_ORDERS = ["".join(order) for order in permutations(SUITS)]
_FACE = re.compile(r"[^CDHS]+[CDHS]")


@dataclass(frozen=True, slots=True)
class Daily:
    date: date
    # From 1 on the first day; None before it.
    number: int | None
    table: list[list[str]]
    hand: list[str]
    # No way of laying the whole hand breaks fewer melds.
    broken: int
    # How many cards the solution moves.
    par: int
    level: str
    # The table afterwards. None before the first day.
    solution: list[list[str]] | None
    themes: list[str]


def daily_puzzle(day: date) -> Daily:
    """Past the end of the book its rising weeks come round again, with the suits exchanged."""
    if day < FIRST_DAY:
        return first_book_puzzle(day)
    book, early = _book("daily_book.txt"), (RISING_FROM - FIRST_DAY).days
    if day < RISING_FROM:
        return _read(day, book[(day - FIRST_DAY).days], 0)
    lap, page = divmod((day - RISING_FROM).days, len(book) - early)
    return _read(day, book[early + page], lap)


def first_book_puzzle(day: date) -> Daily:
    """What the releases before the rising weeks serve for a day."""
    book = _book("daily.txt")
    lap, page = divmod((day - FIRST_DAY).days, len(book))
    return _read(day, book[page], lap)


def latest_day(now: float) -> date:
    """The latest date on Earth, `now` seconds after 1970."""
    return (datetime.fromtimestamp(now, UTC) + _FURTHEST_AHEAD).date()


def _read(day: date, line: str, lap: int) -> Daily:
    suits = str.maketrans(_SUIT_ORDERS[0], _SUIT_ORDERS[lap % len(_SUIT_ORDERS)])
    _, table, hand, broken, par, *solved = line.translate(suits).split()
    return Daily(
        day,
        (day - FIRST_DAY).days + 1 if day >= FIRST_DAY else None,
        _melds(table),
        _FACE.findall(hand),
        int(broken),
        int(par),
        "easy" if broken == "1" else "medium" if int(broken) < 4 else "hard",
        _melds(solved[0]) if solved else None,
        solved[1].split(",") if solved else [],
    )


def _melds(text: str) -> list[list[str]]:
    return [_FACE.findall(meld) for meld in text.split("-")]


@cache
def _book(name: str) -> list[str]:
    """A line for each day: date, table, hand, melds to break, par, and any solution and themes."""
    return files("machiavelli.learn").joinpath(name).read_text("ascii").splitlines()
