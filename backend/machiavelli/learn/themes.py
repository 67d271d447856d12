"""What every solution of a puzzle has to do.

Each theme is proved by one question to the solver: can all the cards be melded, with this meld
among them? A long run is a row of short ones, so runs of three to five stand for all.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal

from machiavelli.engine.cards import FACES, JOKER, RANKS, SUITS, cards_of
from machiavelli.engine.melds import SHORTEST_MELD, is_meld
from machiavelli.engine.rules import Rules
from machiavelli.solver import most_cards

Theme = Literal[
    "borrow",
    "chain",
    "split_run",
    "runs_into_sets",
    "sets_into_runs",
    "half_the_table",
    "free_joker",
    "under_the_limit",
]

_PLACES = (*RANKS, RANKS[0])
_RUNS = [
    [rank + suit for rank in _PLACES[first:end]]
    for suit in SUITS
    for first in range(len(_PLACES))
    for end in range(first + SHORTEST_MELD, len(_PLACES) + 1)
]
_SHORT_RUNS = [run for run in _RUNS if len(run) < 2 * SHORTEST_MELD]
_SETS = [
    [rank + suit for suit in suits]
    for rank in RANKS
    for size in (3, 4)
    for suits in combinations(SUITS, size)
]
_WORTH_CALLING_A_TABLE = 8


def themes_of(table: Sequence[Sequence[str]], hand: Sequence[str], broken: int) -> list[Theme]:
    """Of a hand that can all be laid under the default rules, breaking `broken` melds at least."""
    cards = Counter([*cards_of(table), *hand])
    in_runs = set(cards_of(list(_possible(_SHORT_RUNS, cards))))
    in_sets = set(cards_of(list(_possible(_SETS, cards))))
    runs = [meld for meld in table if meld[0][-1] == meld[1][-1]]
    sets = [meld for meld in table if meld not in runs]

    def must_split(run: Sequence[str]) -> bool:
        """Both ends stay in runs, and no run can hold the whole of it."""
        wider = [each for each in _RUNS if set(run) <= set(each)]
        return in_sets.isdisjoint((run[0], run[-1])) and not any(_possible(wider, cards))

    def dissolved(melds: list[Sequence[str]], staying: set[str]) -> int:
        return sum(len(set(meld) - staying) >= SHORTEST_MELD for meld in melds)

    proved: dict[Theme, bool] = {
        "split_run": any(must_split(run) for run in runs if len(run) > 4),
        "runs_into_sets": dissolved(runs, in_runs) > 1,
        "sets_into_runs": dissolved(sets, in_sets) > 1,
        "half_the_table": 2 * broken >= len(table) >= _WORTH_CALLING_A_TABLE,
    }
    return [theme for theme in proved if proved[theme]] or ["borrow" if broken == 1 else "chain"]


def must_free_joker(table: Sequence[Sequence[str]], hand: Sequence[str]) -> bool:
    """Whether the hand is stuck for as long as the table's one joker stands for what it does."""
    (home,) = (meld for meld in table if JOKER in meld)
    others = [meld for meld in table if meld is not home]
    readings = ([face if card == JOKER else card for card in home] for face in FACES)
    # The joker may stand for a third copy.
    return all(
        most_cards([*others, meld], hand, Rules(decks=3)) < len(hand)
        for meld in readings
        if is_meld(meld)
    )


def _possible(melds: list[list[str]], cards: Counter[str]) -> Iterator[list[str]]:
    """The melds that some solution has."""
    for meld in melds:
        if Counter(meld) <= cards:
            rest = list((cards - Counter(meld)).elements())
            if most_cards([], rest) == len(rest):
                yield meld
