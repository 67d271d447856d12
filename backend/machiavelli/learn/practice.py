"""Practice: a ladder of puzzles, from a first borrowed card to rebuilding half the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from machiavelli.engine.cards import FACES, JOKER, SUITS
from machiavelli.engine.rules import Rules
from machiavelli.learn.puzzles import Grade, Opening, among, drawn_position
from machiavelli.learn.themes import Theme, must_free_joker, themes_of
from machiavelli.solver import best_play, most_cards

# The daily puzzle climbs the last seven rungs, from Monday to Sunday.
LADDER = (
    Grade(broken=range(1, 2), hand=range(1, 3), melds=range(2, 4)),
    Grade(broken=range(1, 2), hand=range(2, 4), melds=range(4, 7)),
    Grade(broken=range(2, 3), hand=range(3, 5), melds=range(5, 8)),
    Grade(broken=range(3, 4), hand=range(3, 6), melds=range(6, 10)),
    Grade(broken=range(4, 5), hand=range(4, 7), melds=range(8, 11)),
    Grade(broken=range(5, 6), hand=range(4, 7), melds=range(9, 12)),
    Grade(broken=range(6, 7), hand=range(5, 8), melds=range(11, 14)),
    Grade(broken=range(7, 11), hand=range(5, 9), melds=range(12, 15)),
)
# The themes that take turns, and the level at which each joins. None leaves it to chance.
_FIRST_LEVELS: dict[Theme | None, int] = {
    None: 1,
    "split_run": 1,
    "free_joker": 3,
    "runs_into_sets": 4,
    "under_the_limit": 4,
    "sets_into_runs": 5,
}


@dataclass(frozen=True, slots=True)
class ThemedPuzzle:
    table: list[list[str]]
    hand: list[str]
    # No way of laying the whole hand breaks fewer melds.
    broken: int
    themes: list[Theme]
    # Those that differ from the defaults.
    rules: dict[str, object] = field(default_factory=dict)


def practice_puzzle(level: int, number: int) -> ThemedPuzzle:
    """Levels count from 1. The themes take turns as the number rises."""
    themes = [theme for theme, first in _FIRST_LEVELS.items() if level >= first]
    return themed_puzzle(Random(f"practice {level} {number}"), level, themes[number % len(themes)])


def themed_puzzle(lots: Random, level: int, wanted: Theme | None) -> ThemedPuzzle:
    """The harder a puzzle, the dearer it is to make, and the sooner any theme will do."""
    for _ in range(len(LADDER) + 1 - level):
        opening = OPENINGS.get(wanted, _no_melds)
        table, hand, broken = drawn_position(lots, LADDER[level - 1], opening)
        puzzle = ThemedPuzzle(table, hand, broken, themes_of(table, hand, broken))
        if wanted in _TWISTS:
            puzzle = _TWISTS[wanted](puzzle) or puzzle
        if wanted is None or wanted in puzzle.themes:
            break
    return puzzle


def _no_melds(_ranks: Sequence[str], _lots: Random) -> list[list[str]]:
    return []


def _long_run(ranks: Sequence[str], lots: Random) -> list[list[str]]:
    length = min(among(lots, range(5, 8)), len(ranks))
    first, suit = among(lots, range(len(ranks) - length + 1)), SUITS[among(lots, range(len(SUITS)))]
    return [[rank + suit for rank in ranks[first : first + length]]]


def _runs_side_by_side(ranks: Sequence[str], lots: Random) -> list[list[str]]:
    first, suit = among(lots, range(len(ranks) - 2)), among(lots, range(len(SUITS)))
    return [[rank + SUITS[suit - n] for rank in ranks[first : first + 3]] for n in range(3)]


def _sets_in_a_row(ranks: Sequence[str], lots: Random) -> list[list[str]]:
    first, suit = among(lots, range(len(ranks) - 1)), among(lots, range(len(SUITS)))
    return [[rank + SUITS[suit - n] for n in range(3)] for rank in ranks[first : first + 2]]


def _with_a_bound_joker(puzzle: ThemedPuzzle) -> ThemedPuzzle | None:
    """A joker takes a card's place on the table, and that card takes another's in the hand."""
    for at, meld in enumerate(puzzle.table):
        table = [*puzzle.table[:at], [meld[0], JOKER, *meld[2:]], *puzzle.table[at + 1 :]]
        for spared in range(len(puzzle.hand)):
            hand = [*puzzle.hand[:spared], meld[1], *puzzle.hand[spared + 1 :]]
            if must_free_joker(table, hand):
                broken = best_play(table, hand, Rules(jokers=2, joker_swap=True)).broken
                rules: dict[str, object] = {"jokers": 2, "joker_swap": True}
                hand.sort(key=FACES.index)
                return ThemedPuzzle(table, hand, broken, ["free_joker"], rules)
    return None


def _in_two_turns(puzzle: ThemedPuzzle) -> ThemedPuzzle | None:
    """The hand is too large for one play. What a first play leaves can always be laid next."""
    table, hand = puzzle.table, puzzle.hand
    limit = max(2, (len(hand) + 1) // 2)
    if not len(hand) - limit <= most_cards(table, hand, Rules(lay_limit=limit)) < len(hand):
        return None
    return ThemedPuzzle(table, hand, puzzle.broken, ["under_the_limit"], {"lay_limit": limit})


OPENINGS: dict[Theme | None, Opening] = {
    "split_run": _long_run,
    "runs_into_sets": _runs_side_by_side,
    "sets_into_runs": _sets_in_a_row,
}
_TWISTS: dict[Theme | None, Callable[[ThemedPuzzle], ThemedPuzzle | None]] = {
    "free_joker": _with_a_bound_joker,
    "under_the_limit": _in_two_turns,
}
