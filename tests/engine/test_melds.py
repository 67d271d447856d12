from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from machiavelli import Rules, is_meld
from machiavelli.engine.cards import RANKS, SUITS, CardError
from machiavelli.engine.melds import meld_fault

ACES = ("both", "low", "high", "wrap")
WHOLE_SUIT = " ".join(rank + "S" for rank in RANKS)


@pytest.mark.parametrize(
    ("cards", "fault"),
    [
        ("7H 7S 7D", None),
        ("7H.1 7S.2 7D.1 7C.2", None),
        ("9C 10C JC", None),
        ("9D X X", None),
        ("9D X X X X", None),
        ("5H X 7H", None),
        ("7H 7S", "too_short"),
        ("7H 7S 7H", "repeated_suit"),
        ("9D 9D X", "repeated_suit"),
        ("7H 7S 7D 7C X", "too_long"),
        ("KS KS AS", "repeated_rank"),
        ("4H 5H 7H", "gap"),
        ("KD AD 2D", "gap"),
        ("4H X 8H", "gap"),
        ("4H 5H 6S", "mixed"),
        ("X X X", "only_jokers"),
    ],
)
def test_a_meld_is_judged_the_same_in_every_order(cards, fault):
    assert {meld_fault(order, Rules()) for order in permutations(cards.split())} == {fault}


@pytest.mark.parametrize(
    ("cards", "valid_under"),
    [
        ("AH 2H 3H", {"both", "low", "wrap"}),
        ("QH KH AH", {"both", "high", "wrap"}),
        ("KD AD 2D", {"wrap"}),
        ("KD X 2D", {"wrap"}),
        (WHOLE_SUIT, set(ACES)),
        (WHOLE_SUIT + " AS", {"both", "wrap"}),
        (WHOLE_SUIT + " X", {"both", "wrap"}),
        (WHOLE_SUIT + " 5S", {"wrap"}),
        (WHOLE_SUIT + " AS 2S", set()),
        ("AS 2S 3S QS KS AS", set()),
    ],
)
def test_the_ace_goes_where_the_rule_says(cards, valid_under):
    assert {ace for ace in ACES if is_meld(cards.split(), Rules(ace=ace))} == valid_under


def test_an_unknown_face_is_named():
    with pytest.raises(CardError, match="1H"):
        is_meld(["1H", "2H", "3H"])


def every_meld(size, ace):
    line = {"both": [*RANKS, "A"], "low": RANKS, "high": [*RANKS[1:], "A"], "wrap": RANKS * 2}[ace]
    for suit in SUITS:
        for start in range(len(line) - size + 1):
            yield [rank + suit for rank in line[start : start + size]]
    for rank in RANKS:
        for suits in permutations(SUITS, size):
            yield [rank + suit for suit in suits]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(["QH", "KH", "AH", "2H", "3H", "4H", "AS", "AD", "AC"]), max_size=5),
    st.integers(0, 4),
    st.sampled_from(ACES),
)
def test_cards_are_a_meld_when_jokers_can_complete_one_from_the_list_of_all(naturals, jokers, ace):
    size = len(naturals) + jokers
    fits = any(
        all(naturals.count(face) <= meld.count(face) for face in naturals)
        for meld in every_meld(size, ace)
    )
    assert is_meld(naturals + ["X"] * jokers, Rules(ace=ace)) == bool(
        fits and naturals and size > 2
    )
