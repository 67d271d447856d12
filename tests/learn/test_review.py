import json
from collections import Counter
from random import Random

import pytest

from machiavelli import Rules, best_play
from machiavelli.bots import self_play
from machiavelli.engine.cards import as_table, cards_of, face_of
from machiavelli.engine.commands import EndEarly, GiveUp, Play, Resign, TimeOut
from machiavelli.engine.game import decide
from machiavelli.learn.answers import file_study, match_record, match_study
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


def test_an_unsound_draw_is_told_once_however_often_it_was_repeated():
    match = Match(hands=["2C 3C 4C 9D KH", "QS"], seed=1, lay_limit=4)
    for _ in range(6):
        match.draw()
    assert moments(match.do(EndEarly()), 0) == [("could_lay", 1, "2C 3C 4C")]


@pytest.mark.parametrize(
    ("hand", "rules", "why"),
    [
        ("JH 2C 5D KS", {"lay_limit": 4}, "limit"),
        ("JH 2C 5D KS", {"victory": "points"}, "points"),
        ("JH 2C", {}, "nearly_out"),
        ("KH KS KD 2C 5D 7C", {"opening_points": 30}, "opening"),
        ("JH 2C 5D KS", {"lay_limit": 5}, None),
        ("JH 2C 5D KS", {}, None),
    ],
)
def test_a_draw_is_a_moment_only_where_the_prince_would_play_and_says_why(hand, rules, why):
    match = Match(table=RUNS, hands=[hand, "2D 6C"], **rules).draw().do(EndEarly())
    assert [moment.why for moment in reviewed(match).moments] == ([why] if why else [])


@pytest.mark.parametrize("rules", [{"lay_limit": 8}, {"lay_limit": 8, "victory": "points"}, {}])
def test_a_player_who_does_as_the_prince_does_is_blamed_for_no_hold(rules):
    turns = self_play(["prince", "medium", "medium"], Rules(hand_size=7, **rules), seed=3)
    (deal,) = deals_of(event for turn in turns for event in turn.events)
    review = review_of("ABC", deal)
    assert any(turn.seat == 0 and turn.laid < turn.most for turn in review.turns)
    assert {moment.kind for moment in review.moments if moment.seat == 0} <= {"let_out"}


@pytest.mark.parametrize("hand", ["10C", "10C 2D"])
def test_a_turn_that_the_clock_took_is_not_the_players_moment(hand):
    match = Match(table=RUNS, hands=[hand, "2C"]).do(TimeOut(0)).do(EndEarly())
    review = reviewed(match)
    assert (review.moments, review.turns[0].taken_by, review.turns[0].most) == ([], "clock", 1)


def test_a_minding_bot_earns_its_seat_neither_blame_nor_praise():
    match = Match(table="4H 5H 6H", hands=["7H 2C 3C 4C KD", "8H"])
    match.play("4H 5H 6H 7H, 2C 3C 4C").play("4H 5H 6H 7H 8H, 2C 3C 4C")
    assert (len(reviewed(match).moments), reviewed(match).cleverest.seat) == (1, 0)
    first_play = [event.kind for event in match.events].index("played")
    review = review_of(match.names, deals_of(match.events, {first_play})[0])
    assert (review.moments, review.cleverest.seat, review.turns[0].taken_by) == ([], 1, "bot")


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
    assert [kind for kind, *_ in moments(match, 0)] == ["could_lay"]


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


def test_a_way_out_is_claimed_only_with_the_card_that_frees_the_joker():
    rules = {"table": "4C X 6C, 9H 9S 9D 9C", "jokers": 2, "joker_swap": True}
    for hand, claimed in [("5C KH KS", [("could_go_out", 1, "5C KH KS")]), ("KH KS", [])]:
        assert moments(Match(hands=[hand, "2D"], **rules).draw().do(EndEarly()), 0) == claimed


GAMES = {
    "traditional": {},
    "jokers": {"jokers": 4, "hand_size": 13, "joker_swap": True},
    "tiles": {"jokers": 2, "hand_size": 14, "ace": "low", "opening_points": 30, "scoring": "tiles"},
}


@pytest.mark.parametrize("game", GAMES)
def test_a_record_has_the_replay_and_review_of_its_room_however_the_melds_lay(game):
    match = Match(3, victory="points", deals=1, **GAMES[game])
    while (now := match.game).phase == "playing":
        play = best_play(now.table, now.mover.hand, now.rules, now.mover.opened)
        melds = [match.rng.sample(meld, len(meld)) for meld in play.table]
        match.rng.shuffle(melds)
        match.do(Play(now.turn, as_table(melds))) if play.laid else match.draw()
    record = match_record(match.names, match.events).encode()
    for study in ("replay", "review"):
        in_room = json.loads(match_study(study, match.names, match.events, 1))
        assert in_room == json.loads(file_study(study, record, 1)) | {"player_ids": []}


def test_the_cleverest_play_has_the_melds_that_it_touched_before_and_after():
    match = Match(table=f"{RUNS}, 2C 3C 4C", hands=["10C"]).play(f"{SETS} 10C, 2C 3C 4C")
    play = reviewed(match).cleverest
    spelled = [", ".join(" ".join(map(face_of, m)) for m in t) for t in (play.before, play.after)]
    assert spelled == [RUNS, f"{SETS} 10C"]
