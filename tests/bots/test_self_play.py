from random import Random

import pytest

from machiavelli import Rules
from machiavelli.bots import LEVELS, choose, self_play
from machiavelli.engine.cards import as_table, cards_of
from machiavelli.engine.house import binds_first_play
from machiavelli.engine.replay import replay
from machiavelli.engine.tables import judge_play
from machiavelli.engine.view import View
from machiavelli.solver import can_play
from tests.solver.positions import random_position


def random_rules(rng):
    return Rules(
        victory=rng.choice(("last_standing", "first_out", "points")),
        ace=rng.choice(("both", "low", "high", "wrap")),
        decks=rng.choice((2, 3)),
        jokers=rng.choice((0, 2, 4)),
        hand_size=rng.randint(3, 7),
        lay_limit=rng.choice((0, 1, 2, 3, 8, rng.randint(4, 12))),
        own_meld_first=rng.random() < 0.5,
        joker_swap=rng.random() < 0.5,
        opening_points=rng.choice((0, 0, 15, 30)),
        scoring=rng.choice(("cards", "tiles")),
    )


def check_choice(view, play):
    """The referee accepts the play, and each step is a draft that loses no card of the table."""
    laid = judge_play(view.table, view.hand, as_table(play.table), view.rules, opened=view.opened)
    assert isinstance(laid, tuple), laid
    assert sorted(laid) == sorted(play.laid)
    assert play.steps[-1].table == play.table
    for step in play.steps:
        assert set(cards_of(view.table)) <= set(cards_of(step.table)) <= set(cards_of(play.table))


@pytest.mark.parametrize("seed", range(12))
def test_bots_end_a_deal_under_random_options_and_the_referee_refuses_nothing(seed):
    rng = Random(seed)
    players = [LEVELS[(seed + seat) % len(LEVELS)] for seat in range(2 + seed % 9)]
    turns = list(self_play(players, random_rules(rng), seed))
    for turn in turns:
        if turn.play:
            check_choice(turn.view, turn.play)
    assert turns[-1].after.deal_winners
    assert replay(event for turn in turns for event in turn.events) == turns[-1].after


@pytest.mark.parametrize("level", LEVELS)
def test_the_referee_refuses_no_choice_in_a_random_position(level):
    plays = 0
    for seed in range(40):
        rng = Random(seed)
        rules = random_rules(rng)
        table, hand = random_position(rules, seed, most_melds=10, most_held=14)
        opened = not binds_first_play(rules) or rng.random() < 0.3
        sizes = (len(hand), rng.choice((1, 9)), 9)
        view = View(rules, 0, tuple(hand), (), as_table(table), seed % 3, sizes, 0, opened)
        if play := choose(level, view, seed):
            check_choice(view, play)
            plays += 1
    assert plays > 12


def test_a_table_of_princes_with_no_limit_ends_its_deal_when_the_stock_runs_out():
    last = list(self_play(["prince"] * 2, Rules(), 0))[-1].after
    assert (last.phase, last.stock) == ("between_deals", ())


def test_a_seed_settles_the_whole_deal():
    first, again, other = (list(self_play(LEVELS, Rules(lay_limit=8), seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert cards_of(first[-1].after.table)


@pytest.mark.parametrize(("level", "limit"), [("hard", 0), ("hard", 8), ("prince", 8)])
def test_the_strong_lay_cards_on_most_turns_when_they_can(level, limit):
    choices = [
        bool(turn.play)
        for seed in range(4)
        for turn in self_play([level, "medium"], Rules(lay_limit=limit), seed)
        if turn.view.seat == 0 and can_play(turn.view.table, turn.view.hand, turn.view.rules)
    ]
    assert choices.count(True) > choices.count(False)
