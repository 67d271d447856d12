from random import Random

import pytest

from machiavelli import best_play
from tests.solver.integer_program import optimum
from tests.solver.positions import (
    ALL_RULES,
    check_play,
    played_positions,
    random_position,
    with_house_rules,
)

every_option = pytest.mark.parametrize(
    "rules", ALL_RULES, ids=lambda rules: f"{rules.ace}-{rules.decks}-decks-{rules.jokers}-jokers"
)


def assert_optimal(table, hand, rules):
    play = best_play(table, hand, rules, opened=False)
    check_play(table, hand, rules, play)
    assert play.exact
    assert (len(play.laid), len(table) - play.broken) == optimum(table, hand, rules, opened=False)


@every_option
def test_random_positions_agree_with_the_integer_program(rules):
    for seed in range(3):
        position = random_position(rules, 3 * ALL_RULES.index(rules) + seed, 7, 10)
        assert_optimal(*position, rules)


@every_option
def test_positions_from_play_agree_with_the_integer_program(rules):
    seed = ALL_RULES.index(rules)
    deal = played_positions(["easy", "medium"], rules, seed)
    assert_optimal(*Random(seed).choice(deal[:30]), rules)


@every_option
def test_house_rules_agree_with_the_integer_program(rules):
    for seed in range(3 * ALL_RULES.index(rules), 3 * ALL_RULES.index(rules) + 3):
        assert_optimal(*random_position(rules, seed, 6, 18), with_house_rules(rules, seed))
