"""The daily puzzle. It is read from a book, so that no change to the solver can alter a day's."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache
from importlib.resources import files
from itertools import permutations

from machiavelli.engine.cards import SUITS

FIRST_DAY = date(2026, 1, 1)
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
    # How many cards a tidy solution moves.
    par: int
    level: str = "medium"


def daily_puzzle(day: date) -> Daily:
    """Past either end of the book its puzzles come round again, with the suits exchanged."""
    days = (day - FIRST_DAY).days
    lap, page = divmod(days, len(_book()))
    suits = str.maketrans(_SUIT_ORDERS[0], _SUIT_ORDERS[lap % len(_SUIT_ORDERS)])
    _, table, hand, broken, par = _book()[page].translate(suits).split()
    melds = [_FACE.findall(meld) for meld in table.split("-")]
    number = days + 1 if days >= 0 else None
    return Daily(day, number, melds, _FACE.findall(hand), int(broken), int(par))


def latest_day(now: float) -> date:
    """The latest date on Earth, `now` seconds after 1970."""
    return (datetime.fromtimestamp(now, UTC) + _FURTHEST_AHEAD).date()


@cache
def _book() -> list[str]:
    """A line for each day: its date, table, hand, melds to break, and par."""
    return files("machiavelli.learn").joinpath("daily.txt").read_text("ascii").splitlines()
