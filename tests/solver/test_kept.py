import pytest

from machiavelli.engine.cards import RANKS, SUITS
from machiavelli.engine.notation import read_table
from machiavelli.solver import melds_broken


@pytest.mark.parametrize(
    ("before", "after", "broken"),
    [
        ("3H 4H 5H", "2H 3H 4H 5H", 0),
        ("3H.1 4H.1 5H.1", "5H.2 4H.1 3H.1, 5H.1 5S.1 5D.1", 0),
        ("3H 4H 5H, 6H 7H 8H", "3H 4H 5H 6H 7H 8H", 0),
        ("3H 4H 5H 6H 7H 8H", "3H 4H 5H, 6H 7H 8H", 1),
        ("3H 4H 5H, 3H 4H 5H", "3H 4H 5H, 3H 3S 3D, 4H 5H 6H", 1),
        ("3H 4H 5H, 5H 6H 7H", "3H 4H 5H 6H 7H, 5H 5S 5D", 1),
        ("3H 4H 5H, 3H 4H 5H 6H", "3H 4H 5H 6H, 2H 3H 4H 5H", 0),
        ("3H X 5H", "3H 4H 5H, 9S 9D X", 1),
    ],
)
def test_a_meld_is_whole_while_its_faces_lie_together(before, after, broken):
    assert melds_broken(read_table(before), read_table(after)) == broken


def test_a_full_table_of_overlapping_runs_is_counted():
    suits = [[rank + suit for rank in RANKS] for suit in SUITS]
    before = [suit[at : at + 3] for suit in suits for at in (0, 0, 1, 3, 3, 4, 6, 6, 7, 9, 9, 10)]
    assert melds_broken(before, suits * 3) == 0
    assert melds_broken(before, suits * 2) == 16
