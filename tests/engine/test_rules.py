import pytest

from machiavelli import Rules


def test_hands_shrink_so_that_a_stock_remains():
    assert [Rules().cards_each(n) for n in range(2, 11)] == [15, 15, 15, 15, 12, 10, 9, 8, 7]
    assert Rules(decks=3, jokers=4).cards_each(10) == 13
    assert Rules(hand_size=3).cards_each(2) == 3


@pytest.mark.parametrize(
    "option",
    [
        {"victory": "luck"},
        {"deals": 0},
        {"deals": 11},
        {"lay_limit": -1},
        {"lay_limit": 13},
        {"lay_limit": True},
        {"own_meld_first": 1},
        {"auto_draw": None},
        {"joker_swap": "yes"},
        {"opening_points": -1},
        {"opening_points": 51},
        {"opening_points": True},
        {"scoring": "coins"},
        {"correspondence": "yes"},
        {"turn_seconds": None},
        {"turn_seconds": 604_801, "correspondence": True},
        {"turn_seconds": 9, "correspondence": True},
        {"max_penalties": 0},
        {"max_penalties": 11},
        {"max_penalties": True},
        {"turn_seconds": 9},
        {"turn_seconds": 601},
        {"hand_size": 2},
        {"hand_size": 21},
        {"decks": 1},
        {"jokers": 3},
        {"ace": "middle"},
        {"hints": "yes"},
    ],
)
def test_a_value_that_the_game_does_not_offer_is_refused_by_name(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        Rules(**option)


def test_a_turn_over_days_may_last_a_week():
    rules = Rules(correspondence=True, turn_seconds=604_800)
    assert rules.assisted().turn_seconds == 0


def test_rules_under_which_nobody_could_lose_are_refused():
    with pytest.raises(ValueError, match="nobody could ever lose"):
        Rules(deal_penalty=False, free_reset=True)
    assert Rules(deal_penalty=False, free_reset=True, victory="first_out").free_reset
