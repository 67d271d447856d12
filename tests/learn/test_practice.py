from collections import Counter
from itertools import combinations

import pytest

from machiavelli import Rules, best_play, is_meld
from machiavelli.engine.cards import cards_of
from machiavelli.learn.practice import LADDER, practice_puzzle
from machiavelli.learn.themes import must_free_joker, themes_of
from machiavelli.solver import most_cards
from tests.harness.server import faces


@pytest.mark.parametrize(
    ("table", "hand", "themes"),
    [
        ("7S 7H 7D 7C", "8D 9D", ["borrow"]),
        ("4H 5H 6H 7H 8H", "6H", ["split_run"]),
        ("4H 5H 6H 7H 8H", "8S 8D", ["borrow"]),
        ("8H 9H 10H, 8S 9S 10S, 8D 9D 10D", "10C", ["runs_into_sets"]),
        ("8H 8S 8D, 9H 9S 9D, 10H 10S 10D", "JH", ["sets_into_runs"]),
        ("7S 7H 7D 7C, 9D 10D JD QD", "8C 9C QS QH", ["chain"]),
        ("3H 4H 5H 6H 7H 8H 9H", "6S 6D", ["split_run"]),
    ],
)
def test_a_theme_is_named_only_if_every_solution_has_it(table, hand, themes):
    table, hand = faces(table), hand.split()
    play = best_play(table, hand)
    assert len(play.laid) == len(hand)
    assert themes_of(table, hand, play.broken) == themes


def test_a_joker_must_be_freed_only_if_no_reading_of_it_will_do():
    assert must_free_joker(faces("4C X 6C"), ["5C", "KH", "KS"])
    assert not must_free_joker(faces("5C 6C X"), ["7C", "8C"])


def solutions(cards):
    """Every way to meld them all, by brute force."""
    if not cards:
        yield []
        return
    first, *rest = cards
    akin = sorted({card for card in rest if card[-1] == first[-1] or card[:-1] == first[:-1]})
    for size in range(2, len(akin) + 1):
        for others in combinations(akin, size):
            if is_meld([first, *others]):
                left = list((Counter(rest) - Counter(others)).elements())
                yield from ([{first, *others}, *more] for more in solutions(left))


def test_brute_force_agrees_that_a_run_must_be_split():
    puzzles = [practice_puzzle(2, number) for number in (1, 3, 5)]
    puzzles = [puzzle for puzzle in puzzles if "split_run" in puzzle.themes]
    assert puzzles
    for puzzle in puzzles:
        runs = [set(meld) for meld in puzzle.table if len(meld) > 4]
        found = list(solutions([*cards_of(puzzle.table), *puzzle.hand]))
        assert found
        assert any(all(not run <= meld for melds in found for meld in melds) for run in runs)


@pytest.mark.parametrize("level", range(1, len(LADDER) + 1))
def test_each_level_breaks_the_melds_of_its_rung(level):
    puzzle = practice_puzzle(level, 0)
    play = best_play(puzzle.table, puzzle.hand)
    assert (len(play.laid), play.broken) == (len(puzzle.hand), puzzle.broken)
    assert puzzle.broken in LADDER[level - 1].broken


def test_a_joker_puzzle_goes_down_under_the_swap():
    puzzle = practice_puzzle(3, 2)
    assert puzzle.themes == ["free_joker"]
    assert most_cards(puzzle.table, puzzle.hand, Rules(**puzzle.rules)) == len(puzzle.hand)


def test_a_puzzle_under_the_limit_takes_two_turns():
    puzzle = practice_puzzle(4, 4)
    rules = Rules(**puzzle.rules)
    first = best_play(puzzle.table, puzzle.hand, rules)
    rest = list((Counter(puzzle.hand) - Counter(first.laid)).elements())
    assert puzzle.themes == ["under_the_limit"]
    assert 0 < len(rest) == most_cards(first.table, rest, rules)
