import os
import subprocess
import sys
from collections import Counter

import pytest

from machiavelli import best_play, is_meld
from machiavelli.engine.cards import cards_of
from machiavelli.learn.puzzles import numbered_puzzle
from machiavelli.solver import melds_broken


@pytest.mark.parametrize(
    ("level", "broken"), [("easy", {1}), ("medium", {2, 3}), ("hard", {4, 5, 6, 7, 8})]
)
def test_every_card_of_a_puzzle_can_be_laid_by_breaking_what_its_level_says(level, broken):
    puzzles = [numbered_puzzle(level, number) for number in (0, 1, 2, 2**53 - 1)]
    assert len({repr(puzzle) for puzzle in puzzles}) == len(puzzles)
    for puzzle in puzzles:
        solved = best_play(puzzle.table, puzzle.hand).table
        assert all(map(is_meld, puzzle.table + solved))
        assert Counter(cards_of(solved)) == Counter(cards_of(puzzle.table) + puzzle.hand)
        assert melds_broken(puzzle.table, solved) == puzzle.broken
        assert puzzle.broken in broken


def test_a_number_is_the_same_puzzle_on_any_machine():
    assert numbered_puzzle("easy", 1).hand == ["7D", "7S"]
    assert numbered_puzzle("hard", 2).hand == ["7C", "9D", "4S"]


def test_every_process_makes_the_same_puzzles():
    program = "from machiavelli.learn.puzzles import *\nprint(numbered_puzzle('hard', 1))"
    here = numbered_puzzle("hard", 1)
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        there = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
        assert there.strip() == repr(here)
