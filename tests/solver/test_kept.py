import pytest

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
