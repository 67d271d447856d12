"""Whole deals under random options: no hint and no clock makes a play that the referee refuses."""

from random import Random

import pytest

from machiavelli import Rules, best_play
from machiavelli.engine.cards import as_table, cards_of
from machiavelli.engine.commands import Draw, Play, TimeOut
from machiavelli.engine.events import Played
from machiavelli.engine.game import decide, start
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.replay import replay
from machiavelli.solver import can_play, finish_play

TURNS = 24


def random_rules(rng):
    return Rules(
        victory=rng.choice(("last_standing", "first_out", "points")),
        max_penalties=10,
        free_reset=rng.random() < 0.5,
        hand_size=rng.choice((None, 6, 20)),
        decks=rng.choice((2, 3)),
        jokers=rng.choice((0, 2, 4)),
        ace=rng.choice(("both", "low", "high", "wrap")),
        lay_limit=rng.choice((0, 1, 2, 4, 8)),
        own_meld_first=rng.random() < 0.5,
        correspondence=rng.random() < 0.3,
        joker_swap=rng.random() < 0.5,
        opening_points=rng.choice((0, 0, 15, 30)),
        scoring=rng.choice(("cards", "tiles")),
    )


def random_draft(game, rng):
    """Some steps of a play that may break the house rules, and perhaps a stray card."""
    rules = game.rules
    free = Rules(decks=rules.decks, jokers=rules.jokers, ace=rules.ace)
    steps = best_play(game.table, game.mover.hand, free).steps
    draft = [list(meld) for meld in rng.choice([game.table, *(step.table for step in steps)])]
    if rng.random() < 0.3:
        card = rng.choice([*cards_of(draft), *game.mover.hand])
        draft = [*([other for other in meld if other != card] for meld in draft), [card]]
    return as_table(draft)


def is_accepted(game, table):
    return not isinstance(decide(game, Play(game.turn, as_table(table)), Random(0)), Refusal)


@pytest.mark.parametrize("seed", range(16))
def test_no_hint_or_clock_makes_a_play_that_the_referee_refuses(seed):
    rng = Random(seed)
    game = replay(start(random_rules(rng), rng.randint(2, 4), rng))
    while game.phase == "playing" and game.turns_ended < TURNS:
        table, hand, opened = game.table, game.mover.hand, game.mover.opened
        draft = random_draft(game, rng)
        best = best_play(table, hand, game.rules, opened)
        finished = finish_play(table, hand, draft, game.rules, opened)
        playable = can_play(table, hand, game.rules, opened)
        for hint in (best, finished):
            assert is_accepted(game, hint.table) == bool(hint.laid) == playable

        timed_out = decide(game, TimeOut(game.turn, draft), rng)
        assert isinstance(timed_out[0], Played) == is_accepted(game, draft)
        assert playable or not is_accepted(game, draft)

        hinted = Play(game.turn, as_table(finished.table)) if playable else Draw(game.turn)
        game = replay(rng.choice((timed_out, decide(game, hinted, rng))), game)
    assert game.turns_ended
