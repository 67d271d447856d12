from random import Random

import pytest

from machiavelli import Rules
from machiavelli.engine.cards import CardError, as_table
from machiavelli.engine.commands import Draw, EndEarly, GiveUp, NextDeal, Play, Resign, TimeOut
from machiavelli.engine.game import decide, start
from machiavelli.engine.position import Position
from machiavelli.engine.replay import replay
from tests.engine.games import RUNS, SETS, after, game_of, penalties, play, refusal, sizes, table_of
from tests.harness.server import faces


def test_the_deal_leaves_a_stock_and_starts_at_the_left_of_a_random_dealer():
    games = [replay(start(Rules(), 4, Random(seed))) for seed in range(30)]
    assert {(game.dealer, game.turn) for game in games} == {(0, 1), (1, 2), (2, 3), (3, 0)}
    assert (sizes(games[0]), len(games[0].stock)) == ([15] * 4, 44)


def test_a_start_needs_two_players_and_ten_cards_for_the_stock():
    assert start(Rules(), 1, Random(0)).data["needed"] == 2
    assert start(Rules(hand_size=19), 5, Random(0)).data == {"largest": 18}
    assert len(replay(start(Rules(hand_size=16, jokers=2), 6, Random(0))).stock) == 10


def test_the_hand_size_does_not_matter_to_a_position_with_no_deal_after_it():
    assert (
        sizes(game_of("2C", "3C", "4C", "5C", "6C", hand_size=20, victory="first_out")) == [1] * 5
    )


def test_a_run_grows_by_two_cards_at_one_end_in_one_turn():
    game = play(game_of("5C 4C KD", "2S", table="6C 7C 8C"), "6C 7C 8C 5C 4C")
    assert (sizes(game), game.turn) == ([1, 1], 1)


def test_a_play_must_name_every_table_card_once_and_no_other_hands_card():
    game = game_of("10C 2D", "JH", table=RUNS)
    sets = table_of(game, SETS)
    for table in (sets[1:], (*sets, sets[0]), (*sets, game.players[1].hand)):
        assert refusal(game, Play(0, table)) == "wrong_cards"


def test_a_rearrangement_alone_is_no_play():
    game = game_of("10C", "JH", table=RUNS)
    assert refusal(game, Play(0, table_of(game, SETS.removesuffix("10C")))) == "nothing_laid"


@pytest.mark.parametrize("command", [Play, TimeOut])
def test_the_last_card_wins_the_deal_by_a_rearrangement_or_by_the_clock(command):
    game = game_of("10C", "JH", "2S", table=RUNS)
    game = after(game, command(0, table_of(game, SETS)))
    assert (game.phase, game.deal_winners, penalties(game)) == ("between_deals", (0,), [0, 1, 1])


@pytest.mark.parametrize("stock", [0, 1, 2, 3, 4])
def test_a_draw_or_an_error_takes_what_the_stock_has(stock):
    game = game_of("2D", "JH", stock=stock)
    drew, erred = after(game, Draw(0)), after(game, GiveUp(0))
    assert (sizes(drew)[0], penalties(drew), drew.turn) == (1 + min(stock, 1), [0, 0], 1)
    assert (sizes(erred)[0], penalties(erred), erred.turn) == (1 + min(stock, 3), [1, 0], 1)


def test_a_draw_needs_a_valid_draft_and_restores_the_table():
    game = game_of("10C 2D", "JH", table=RUNS)
    assert refusal(game, Draw(0, table_of(game, RUNS + ", 2D"))) == "invalid_meld"
    drew = after(game, Draw(0, table_of(game, SETS)))
    assert (drew.table, sizes(drew)) == (game.table, [3, 1])


def test_free_reset_always_allows_a_draw_and_has_no_giving_up():
    game = game_of("2D", "JH", table=RUNS, free_reset=True)
    assert sizes(after(game, Draw(0, table_of(game, RUNS + ", 2D")))) == [2, 1]
    assert refusal(game, GiveUp(0)) == "forbidden"


@pytest.mark.parametrize(
    ("draft", "free_reset", "cards", "penalty"),
    [
        (None, False, 3, 0),
        (SETS.removesuffix("10C"), False, 3, 0),
        (SETS, False, 1, 0),
        (RUNS + ", 2D", False, 5, 1),
        (RUNS + ", 2D", True, 3, 0),
    ],
)
def test_the_clock_judges_the_draft(draft, free_reset, cards, penalty):
    game = game_of("10C 2D", "JH", table=RUNS, free_reset=free_reset)
    game = after(game, TimeOut(0, draft and table_of(game, draft)))
    assert (sizes(game)[0], penalties(game)[0], game.turn) == (cards, penalty, 1)


def test_a_round_of_passes_blocks_the_deal_and_the_fewest_cards_win_together():
    game = after(game_of("2D", "JH 5S", "4C 9C 3H", stock=1), Draw(0), Draw(1), GiveUp(2))
    assert game.phase == "playing"
    game = after(game, Draw(0))
    assert (game.outcome, game.deal_winners, penalties(game)) == ("blocked", (0, 1), [0, 0, 2])


def test_a_play_starts_the_count_of_passes_again():
    game = after(game_of("2D", "JH 5S", table=RUNS, stock=0), Draw(0))
    game = after(play(game, RUNS.replace("10H", "10H JH")), Draw(0))
    assert game.phase == "playing"
    assert after(game, Draw(1)).outcome == "blocked"


def test_an_excluded_players_cards_go_to_the_stock_and_the_turn_passes_them_by():
    game = after(game_of("2D", "JH 5S", "4C", stock=0, max_penalties=1), Draw(0), GiveUp(1))
    assert (game.remaining, len(game.stock), game.passes, game.turn) == ([0, 2], 2, 0, 2)
    assert after(game, Draw(2), Draw(0)).turn == 2


@pytest.mark.parametrize("victory", ["last_standing", "first_out"])
def test_the_last_player_left_wins(victory):
    game = after(game_of("2D", "JH", "4C", victory=victory, max_penalties=1), Resign(1), GiveUp(0))
    assert (game.phase, game.winners) == ("over", (2,))


def test_only_the_movers_resignation_ends_the_turn():
    game = game_of("2D", "JH", "4C")
    assert (after(game, Resign(1)).turn, after(game, Resign(1)).turns_ended) == (0, 0)
    assert (after(game, Resign(0)).turn, after(game, Resign(0)).turns_ended) == (1, 1)


def test_penalties_carry_over_and_the_deal_passes_to_the_next_remaining_player():
    game = after(game_of("2D", "AC 2C 3C", "4C", max_penalties=2), GiveUp(0))
    game = after(play(game, "AC 2C 3C"), NextDeal())
    assert (penalties(game), sizes(game)) == ([2, 0, 1], [0, 15, 15])
    assert (game.dealer, game.turn, game.table, game.deal) == (1, 2, (), 2)


def test_without_the_deal_penalty_only_errors_count():
    assert penalties(play(game_of("AC 2C 3C", "4C", deal_penalty=False), "AC 2C 3C")) == [0, 0]


def test_first_out_is_one_deal_even_when_blocked():
    assert play(game_of("AC 2C 3C", "4C", victory="first_out"), "AC 2C 3C").winners == (0,)
    blocked = after(game_of("2D", "4C", victory="first_out", stock=0), Draw(0), Draw(1))
    assert (blocked.phase, blocked.winners) == ("over", (0, 1))


def test_a_single_hand_plays_alone_until_it_is_empty():
    game = after(play(game_of("AC 2C 3C 4C", stock=0), "AC 2C 3C"), Draw(0), Draw(0))
    assert (game.phase, game.turn) == ("playing", 0)
    assert play(game, "AC 2C 3C 4C").winners == (0,)


def test_a_match_ended_early_goes_to_the_fewest_penalties_once_a_deal_is_done():
    game = game_of("AC 2C 3C", "4C")
    assert after(game, EndEarly()).winners == ()
    assert after(play(game, "AC 2C 3C"), NextDeal(), EndEarly()).winners == (0,)


def test_a_copy_number_says_nothing_of_who_holds_the_twin():
    position = Position((), (("7H",), ("7H",)))
    seen = {position.numbered(Rules(), Random(seed)).hands[1] for seed in range(20)}
    assert seen == {("7H.1",), ("7H.2",)}


@pytest.mark.parametrize(
    ("table", "hands", "named"),
    [("7H 8H", ["2C"], "7H 8H"), ("", ["2C 2C 2C"], "2C"), ("", ["X"], "X"), ("", [""], "empty")],
)
def test_an_impossible_position_is_refused_with_its_cause(table, hands, named):
    position = Position(as_table(faces(table)), tuple(tuple(hand.split()) for hand in hands))
    with pytest.raises(CardError, match=named):
        position.check(Rules())


def test_an_automatic_draw_says_so():
    drew = decide(game_of("2D", "JH", auto_draw=True), Draw(0, automatic=True), Random(0))[0]
    assert (drew.automatic, len(drew.cards), drew.error) == (True, 1, False)


@pytest.mark.parametrize(("correspondence", "assisted"), [(True, False), (False, True)])
def test_the_clock_forgives_a_broken_table_over_days_or_with_assistance(correspondence, assisted):
    game = game_of("10C 2D", "JH", table=RUNS, correspondence=correspondence)
    broken, valid = (TimeOut(0, table_of(game, draft)) for draft in (RUNS + ", 2D", SETS))
    drew = decide(game, broken, Random(0), assisted=assisted)[0]
    assert (len(drew.cards), drew.error, drew.timed_out) == (1, False, True)
    assert len(decide(game, valid, Random(0), assisted=assisted)[0].laid) == 1


@pytest.mark.parametrize("victory", ["last_standing", "first_out", "points"])
def test_putting_out_the_last_opponent_wins_nothing(victory):
    game = after(game_of("2D", "JH", victory=victory), Resign(1, put_out=True))
    assert (game.phase, game.winners, game.deal_winners) == ("over", (), ())
    assert game.players[0].points == 0


def test_putting_out_the_last_opponent_between_deals_wins_nothing():
    game = after(play(game_of("AC 2C 3C", "4C"), "AC 2C 3C"), Resign(1, put_out=True))
    assert (game.phase, game.winners) == ("over", ())


def test_a_match_that_goes_on_after_a_player_is_put_out_is_won_as_ever():
    game = after(game_of("2D", "JH", "4C"), Resign(1, put_out=True), Resign(2))
    assert game.winners == (0,)
