from machiavelli.engine.commands import EndEarly, GiveUp, Resign
from machiavelli.learn.replay import replay_of
from machiavelli.learn.review import review_of
from machiavelli.learn.story import deals_of
from tests.learn.matches import Match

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
