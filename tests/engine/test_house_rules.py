"""Each sentence of docs/rules.md on house rules and a match for points.

Which plays the rules of laying allow is in plays.json and house_plays.json of tests/fixtures.
"""

from random import Random

import pytest

from machiavelli import Rules
from machiavelli.engine.commands import Draw, EndEarly, GiveUp, NextDeal, Play, Resign, TimeOut
from machiavelli.engine.game import advance, decide, start
from machiavelli.engine.replay import replay
from machiavelli.engine.scoring import hand_points
from machiavelli.engine.view import view_of
from tests.engine.games import RUNS, SETS, after, game_of, penalties, play, refusal, sizes, table_of

KINGS = "KC KD KS"


def points(game):
    return [player.points for player in game.players]


def test_house_rules_are_off_by_default():
    game = play(game_of(f"10C {KINGS} 2C 3C 4C 5C 6C 7C", "2S", table=RUNS), SETS)
    game = play(after(game, Draw(1)), f"{SETS}, {KINGS}, 2C 3C 4C 5C 6C 7C")
    assert (game.outcome, points(game)) == ("out", [0, 0])


def test_too_many_cards_are_refused_with_the_limit_and_the_count():
    game = game_of(f"10C {KINGS} 2D", "2S", table=RUNS, lay_limit=3)
    refused = decide(game, Play(0, table_of(game, f"{SETS}, {KINGS}")), Random(0))
    assert (refused.code, refused.data) == ("too_many_laid", {"limit": 3, "laid": 4})


def test_a_limit_of_one_is_one_combination_or_one_card_with_any_rearranging():
    game = game_of(f"10C {KINGS} 2D", "2S", table=RUNS, lay_limit=1)
    assert (sizes(play(game, SETS))[0], sizes(play(game, f"{RUNS}, {KINGS}"))[0]) == (4, 2)


def test_the_limit_holds_for_a_play_that_would_go_out():
    game = game_of(f"10C {KINGS}", "2S", table=RUNS, lay_limit=3)
    assert refusal(game, Play(0, table_of(game, f"{SETS}, {KINGS}"))) == "too_many_laid"


def test_only_a_players_own_first_play_frees_them_and_drawing_does_not():
    game = game_of(f"10C {KINGS} 2D", "JH 2S", table=RUNS, own_meld_first=True)
    game = play(after(game, Draw(0), Draw(1)), f"{RUNS}, {KINGS}")
    longer = table_of(game, f"{RUNS}, {KINGS}".replace("10H", "10H JH"))
    assert refusal(game, Play(1, longer)) == "own_meld_first"
    assert (view_of(game, 0).opened, view_of(game, 0).unopened) == (True, (1,))
    assert (view_of(game, 1).opened, view_of(game, 1).unopened) == (False, ())
    assert play(after(game, Draw(1)), f"{SETS}, {KINGS}").turn == 1


def test_the_rest_of_the_first_turn_is_free():
    game = game_of(f"10C {KINGS}", "2S", table=RUNS, own_meld_first=True)
    assert play(game, f"{SETS}, {KINGS}").outcome == "out"


@pytest.mark.parametrize("rule", [{"own_meld_first": True}, {"opening_points": 30}])
def test_each_deal_needs_a_first_play_again(rule):
    game = play(game_of(KINGS, "2S", **rule), KINGS)
    assert [player.opened for player in game.players] == [True, False]
    assert [player.opened for player in after(game, NextDeal()).players] == [False, False]


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ({"lay_limit": 1}, "too_many_laid"),
        ({"own_meld_first": True}, "own_meld_first"),
        ({"opening_points": 1}, "opening"),
        ({"joker_swap": True}, "joker_bound"),
    ],
)
def test_a_draft_that_breaks_a_house_rule_is_refused_and_costs_only_a_draw(rule, code):
    game = game_of("KC KD 2D", "2S", table="4H 5H 6H X", jokers=2, **rule)
    draft = table_of(game, "4H 5H 6H, KC KD X")
    assert refusal(game, Play(0, draft)) == code
    for command in (Draw(0, draft), TimeOut(0, draft)):
        drew = after(game, command)
        assert (drew.table, sizes(drew), penalties(drew)) == (game.table, [4, 1], [0, 0])


@pytest.mark.parametrize(
    ("hand", "score"),
    [("X", 25), ("AS", 11), ("JH QD KC", 30), ("2C 9D 10H", 21), ("X.1 AS.2", 36), ("", 0)],
)
def test_a_hand_scores_its_cards(hand, score):
    assert hand_points(hand.split()) == score


def test_a_deal_scores_each_remaining_hand_and_gives_no_penalty():
    game = game_of(KINGS, "AS 5D", "QH", "X", victory="points", jokers=2, max_penalties=1)
    game = after(game, Resign(2))
    ended = decide(game, Play(0, table_of(game, KINGS)), Random(0))[-1]
    assert (ended.winners, ended.points, ended.penalised) == ((0,), (0, 16, 0, 25), ())
    game = after(play(game, KINGS), NextDeal())
    assert (points(game), sizes(game)) == ([0, 16, 0, 25], [15, 15, 0, 15])


@pytest.mark.parametrize("deals", [1, 2, 4])
def test_a_match_is_so_many_deals_and_the_lowest_total_wins(deals):
    game = replay(start(Rules(victory="points", deals=deals), 3, Random(deals)))
    totals = [0, 0, 0]
    while game.phase != "over":
        game = after(game, Draw(game.turn) if game.phase == "playing" else NextDeal())
        if game.phase != "playing":
            totals = [n + hand_points(p.hand) for n, p in zip(totals, game.players, strict=True)]
    assert (game.deal, points(game), game.remaining) == (deals, totals, [0, 1, 2])
    assert [totals[seat] for seat in game.winners] == [min(totals)]


def test_equal_totals_win_together_whoever_held_fewest_cards():
    game = game_of("AS", "2D 3H", "5C", victory="points", deals=1, stock=0)
    game = after(game, Draw(0), Draw(1), Draw(2))
    assert (game.deal_winners, game.winners) == ((0, 2), (1, 2))


def test_a_player_who_has_left_cannot_win_on_points():
    game = play(game_of(KINGS, "2D", "3H", victory="points"), KINGS)
    game = after(game, Resign(0), EndEarly())
    assert (points(game), game.winners) == ([0, 2, 3], (1,))


def test_by_agreement_the_abandoned_deal_is_not_scored():
    game = after(play(game_of(KINGS, "2D", victory="points"), KINGS), NextDeal())
    game = after(game, Draw(game.turn), EndEarly())
    assert (points(game), game.winners) == ([0, 2], (0,))


def test_by_agreement_with_no_finished_deal_nobody_wins():
    game = after(game_of(KINGS, "2D", victory="points"), EndEarly())
    assert (game.phase, points(game), game.winners) == ("over", [0, 0], ())


@pytest.mark.parametrize("deal_penalty", [True, False])
def test_the_deal_penalty_plays_no_part_in_points(deal_penalty):
    game = game_of(KINGS, "2D", victory="points", deal_penalty=deal_penalty, free_reset=True)
    assert penalties(play(game, KINGS)) == [0, 0]


def test_errors_still_exclude_and_the_last_player_left_wins_whatever_the_points():
    game = after(game_of("2D", "X AS", victory="points", jokers=2, max_penalties=1), GiveUp(0))
    assert (game.phase, game.remaining, game.winners) == ("over", [1], (1,))


def test_the_number_of_deals_counts_only_for_points():
    assert play(game_of(KINGS, "2D", deals=1), KINGS).phase == "between_deals"
    assert play(game_of(KINGS, "2D", victory="first_out", deals=3), KINGS).phase == "over"


def test_the_table_opens_to_a_player_in_the_turn_after_their_opening():
    game = game_of(f"10C {KINGS} 2D", "2S", table=RUNS, opening_points=30)
    assert refusal(game, Play(0, table_of(game, f"{SETS}, {KINGS}"))) == "opening"
    game = after(play(game, f"{RUNS}, {KINGS}"), Draw(1))
    assert sizes(play(game, f"{SETS}, {KINGS}"))[0] == 1


def test_the_clock_plays_a_draft_that_opens():
    game = game_of(f"{KINGS} 2D", "2S", opening_points=30)
    assert after(game, TimeOut(0, table_of(game, KINGS))).players[0].opened


@pytest.mark.parametrize(
    ("hand", "score"), [("X", 30), ("AS", 1), ("JH QD KC", 36), ("2C 10H", 12)]
)
def test_a_tile_scores_its_number(hand, score):
    assert hand_points(hand.split(), Rules(scoring="tiles")) == score


def blocked(*hands, **options):
    game = game_of(*hands, stock=0, scoring="tiles", **options)
    return after(game, *map(Draw, range(len(hands))))


def test_a_blocked_deal_of_tiles_goes_to_the_lowest_value_and_not_the_fewest():
    assert blocked("KS", "AC AD 2H", victory="first_out").winners == (1,)
    assert penalties(blocked("KS", "AC AD 2H")) == [1, 0]


def test_each_winner_of_tiles_takes_all_the_losers_hands_in_place_of_their_own():
    game = blocked("4S", "AC 3D", "KH", "5C", victory="points", deals=1)
    assert (points(game), game.winners) == ([-18, -18, 13, 5], (0, 1))


def test_a_hand_of_tiles_that_left_counts_as_it_stood_and_only_in_that_deal():
    game = game_of(KINGS, "2D", "X QH", victory="points", scoring="tiles", jokers=2)
    game = play(after(game, Resign(2)), KINGS)
    assert points(game) == [-44, 2, 0]
    game = after(game, NextDeal())
    left = hand_points(game.players[1].hand, game.rules)
    assert points(after(game, Resign(1))) == [-44 - left, 2, 0]


def test_a_hand_that_leaves_between_deals_of_tiles_counts_in_neither():
    game = play(game_of(KINGS, "2D", "QH", victory="points", scoring="tiles"), KINGS)
    game = after(game, Resign(2), NextDeal())
    assert (points(game), game.forfeited) == ([-14, 2, 12], 0)


@pytest.mark.parametrize("command", [Draw(0), GiveUp(0), Resign(1), EndEarly()])
def test_each_event_comes_with_the_game_that_it_leads_to(command):
    game = game_of(KINGS, "2D", max_penalties=1)
    for event, following in advance(game, command, Random(0)):
        assert following == replay([event], game)
        game = following
