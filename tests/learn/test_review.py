from collections import Counter
from random import Random

import pytest

from machiavelli import Rules, best_play
from machiavelli.engine.cards import as_table, cards_of, face_of
from machiavelli.engine.commands import EndEarly, GiveUp, Play, Resign
from machiavelli.engine.game import decide
from machiavelli.learn.replay import replay_of
from machiavelli.learn.review import review_of
from machiavelli.learn.story import deals_of
from tests.learn.matches import Match
from tests.solver.integer_program import optimum

RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D"
SETS = "8H 8S 8D, 9H 9S 9D, 10H 10S 10D"


def reviewed(match, **options):
    return review_of(match.names, deals_of(match.events)[-1], **options)


def test_each_turn_has_the_cards_laid_and_the_most_possible():
    match = Match(table=RUNS, hands=["JH QH 2C", "10C"])
    match.play("8H 9H 10H JH, 8S 9S 10S, 8D 9D 10D").draw().do(GiveUp(0)).do(EndEarly())
    turns = [(t.move, t.seat, t.held, t.laid, t.most) for t in reviewed(match).turns]
    assert turns == [(1, 0, 3, 1, 2), (2, 1, 1, 0, 0), (3, 0, 2, 0, 1)]


def test_a_turn_that_could_have_gone_out_could_lay_all_that_it_held():
    match = Match(table=RUNS, hands=["10C", "2C"]).draw().do(Resign(1))
    (turn,) = reviewed(match).turns
    assert (turn.laid, turn.most, turn.held) == (0, 1, 1)
    assert reviewed(match).cleverest is None


def test_a_rebuilt_table_is_cleverer_than_a_meld_from_the_hand():
    match = Match(table=RUNS, hands=["2C 3C 4C KD", "10C"])
    match.play(f"{RUNS}, 2C 3C 4C").play(f"{SETS} 10C, 2C 3C 4C")
    play = reviewed(match).cleverest
    assert (play.move, play.name, len(play.cards), play.broken) == (2, "Niccolò", 1, 3)


def test_needless_shuffling_is_not_clever():
    match = Match(table=f"{RUNS}, 2C 3C 4C", hands=["5C KD", "6C 7C"])
    match.play(f"{SETS}, 2C 3C 4C 5C").play(f"{SETS}, 2C 3C 4C 5C 6C 7C")
    play = reviewed(match).cleverest
    assert (play.move, play.broken) == (2, 0)


def test_turns_past_the_work_limit_are_left_unjudged():
    match = Match(table=RUNS, hands=["10C"]).play(f"{SETS} 10C")
    assert [(t.laid, t.most) for t in reviewed(match, cpu_seconds=0).turns] == [(1, None)]


def test_a_replay_numbers_its_moves_as_the_review_does_and_ends_with_the_deal():
    match = Match(table=RUNS, hands=["2C", "KD", "10C"])
    match.do(Resign(0)).draw().play(f"{SETS} 10C").do(Resign(1))
    replay = replay_of(match.names, deals_of(match.events)[0], 1)
    assert [move["action"] for move in replay["moves"]] == ["resign", "draw", "play"]
    assert [turn.move for turn in reviewed(match).turns] == [2, 3]
    last = replay["moves"][-1]["after"]
    assert (list(map(len, last["hands"])), last["excluded"], last["stock"]) == ([0, 2, 0], [0], 92)
    assert (replay["outcome"], replay["winners"]) == ("out", (2,))


def moments(match, seat):
    """Each as its kind, its move and its faces."""
    own = [moment for moment in reviewed(match).moments if moment.seat == seat]
    return [(m.kind, m.move, " ".join(sorted(map(face_of, m.cards)))) for m in own]


def test_a_missed_way_out_is_a_moment_for_that_player_alone():
    match = Match(table=RUNS, hands=["10C", "2C 3C 4C"]).draw().play(f"{RUNS}, 2C 3C 4C")
    assert (moments(match, 0), moments(match, 1)) == ([("could_go_out", 1, "10C")], [])


def test_a_draw_with_cards_to_lay_names_them_once_however_long_they_were_kept():
    match = Match(hands=["2C 3C 4C 9D KH", "QS"], seed=1)
    for _ in range(6):
        match.draw()
    assert moments(match.do(EndEarly()), 0) == [("could_lay", 1, "2C 3C 4C")]


def test_the_card_that_let_the_winner_out_is_singled_out():
    match = Match(table="4H 5H 6H, 9C 9D 9S", hands=["7H 9H KD", "8H"])
    match.play("4H 5H 6H 7H, 9C 9D 9S 9H").play("4H 5H 6H 7H 8H, 9C 9D 9S 9H")
    assert moments(match, 0) == [("let_out", 1, "7H")]


def test_a_play_that_the_winner_used_but_did_not_need_is_not_blamed():
    match = Match(table="4H 5H 6H, 8C 8D 8S", hands=["7H KD", "8H"])
    match.play("4H 5H 6H 7H, 8C 8D 8S").play("4H 5H 6H 7H 8H, 8C 8D 8S")
    assert moments(match, 0) == []


def test_a_play_is_blamed_across_a_later_one_only_if_that_stands_without_it():
    table = "4H 5H 6H, 9C 9D 9S"
    apart = Match(table=table, hands=["7H KD", "9H KS", "8H"]).play("4H 5H 6H 7H, 9C 9D 9S")
    apart.play("4H 5H 6H 7H, 9C 9D 9S 9H").play("4H 5H 6H 7H 8H, 9C 9D 9S 9H")
    assert (moments(apart, 0), moments(apart, 1)) == ([("let_out", 1, "7H")], [])

    chain = Match(table="4H 5H 6H", hands=["7H KD", "8H KS", "9H"]).play("4H 5H 6H 7H")
    chain.play("4H 5H 6H 7H 8H").play("4H 5H 6H 7H 8H 9H")
    assert (moments(chain, 0), moments(chain, 1)) == ([], [("let_out", 2, "8H")])


def test_a_way_out_that_the_lay_limit_forbids_is_not_claimed():
    match = Match(table=RUNS, hands=["JH JS JD 7H", "2C"], lay_limit=2).draw().do(EndEarly())
    assert moments(match, 0) == [("could_lay", 1, "JD JH JS")]


def test_nothing_is_missed_before_a_player_has_a_meld_of_their_own():
    match = Match(table=RUNS, hands=["10C", "2C"], own_meld_first=True).draw().do(EndEarly())
    assert (moments(match, 0), reviewed(match).turns[0].most) == ([], 0)


@pytest.mark.parametrize("seed", range(6))
def test_every_moment_of_a_random_deal_holds_before_the_referee(seed):
    rules = {"lay_limit": (0, 3, 8)[seed % 3], "own_meld_first": seed > 2, "victory": "first_out"}
    match, luck = Match(3, seed=seed, **rules), Random(seed)
    while match.game.phase == "playing":
        match.draw() if luck.random() < 0.4 else match.play_best()
    (deal,) = deals_of(match.events)
    found = reviewed(match).moments
    assert 0 < max(Counter(moment.seat for moment in found).values()) <= 3
    for moment in found:
        move = deal.moves[moment.move - 1]
        game = move.before
        assert move.seat == moment.seat
        if moment.kind == "let_out":
            assert set(moment.cards) <= set(move.cards)
            rest = set(cards_of(deal.ending.table)) - set(moment.cards)
            assert optimum([], [face_of(card) for card in rest], Rules())[0] < len(rest)
        else:
            table = best_play(game.table, moment.cards, game.rules, opened=game.mover.opened).table
            played, *_ = decide(game, Play(moment.seat, as_table(table)), luck)
            assert set(played.laid) == set(moment.cards)
            assert (moment.kind == "could_go_out") == (len(played.laid) == len(game.mover.hand))


def test_the_cleverest_play_has_the_melds_that_it_touched_before_and_after():
    match = Match(table=f"{RUNS}, 2C 3C 4C", hands=["10C"]).play(f"{SETS} 10C, 2C 3C 4C")
    play = reviewed(match).cleverest
    spelled = [", ".join(" ".join(map(face_of, m)) for m in t) for t in (play.before, play.after)]
    assert spelled == [RUNS, f"{SETS} 10C"]
