import pickle
from dataclasses import replace

import pytest

from machiavelli import Rules
from machiavelli.bots import LEVELS, choose, self_play
from machiavelli.engine.cards import cards_of, face_of, full_deck
from machiavelli.engine.notation import read_cards, read_table
from machiavelli.engine.replay import replay
from machiavelli.engine.view import View
from machiavelli.solver import most_cards
from tests.solver.positions import ALL_RULES, check_play, take

THREE_RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D"
STUCK = "KC KC JD 2S"


def view(table, hand, rival=15, stock=40):
    deck = list(full_deck(2, 0))
    melds = tuple(tuple(take(deck, face) for face in meld) for meld in read_table(table))
    held = tuple(take(deck, face) for face in read_cards(hand))
    return View(Rules(), 0, held, (), melds, stock, (len(held), rival), 0)


def laid(level, *position, **others):
    play = choose(level, view(*position, **others), seed=1)
    return sorted(map(face_of, play.laid)) if play else []


@pytest.mark.parametrize(
    ("table", "hand", "able"),
    [
        ("", "7C 7D 7H", "easy medium hard prince"),
        ("4H 5H 6H", "2H 3H 7H", "easy medium hard prince"),
        ("4H 5H 6H 7H", "7C 7D", "medium hard prince"),
        ("4H 5H 6H 7H 8H", "6H", "medium hard prince"),
        ("4H 5H 6H 7H, 7S 8S 9S 10S", "7D", "medium hard prince"),
        (THREE_RUNS, "10C", "hard prince"),
    ],
)
def test_each_level_sees_more_ways_to_go_out(table, hand, able):
    out = [level for level in LEVELS if laid(level, table, hand) == sorted(read_cards(hand))]
    assert out == able.split()


def test_hard_lays_a_little_and_keeps_the_rest():
    assert len(laid("hard", "4H 5H 6H", f"7H 9C 9D 9S {STUCK}")) == 1


def test_hard_lays_nothing_for_a_rival_about_to_go_out_while_it_can_draw():
    assert laid("hard", "4H 5H 6H", f"7H {STUCK}", rival=2) == []
    assert laid("hard", "4H 5H 6H", f"7H {STUCK}", rival=2, stock=0) == ["7H"]


def test_the_prince_hoards_until_its_hand_is_nearly_finished():
    assert laid("prince", "4H 5H 6H", f"7H {STUCK}") == []
    assert laid("prince", "4H 5H 6H", "7H KC") == ["7H"]


def test_with_no_stock_the_prince_passes_only_when_a_block_would_win():
    assert laid("prince", "4H 5H 6H", f"7H {STUCK}", rival=6, stock=0) == []
    assert laid("prince", "4H 5H 6H", f"7H {STUCK}", rival=5, stock=0) == ["7H"]


@pytest.mark.parametrize("number", range(len(ALL_RULES)))
def test_bots_end_a_deal_under_every_option_with_steps_that_can_be_shown(number):
    rules = replace(ALL_RULES[number], hand_size=4 + number % 3)
    players = [LEVELS[(number + seat) % len(LEVELS)] for seat in range(2 + number % 9)]
    turns = list(self_play(players, rules, number))
    for turn in turns:
        if turn.play:
            check_play(turn.view.table, turn.view.hand, rules, turn.play)
    assert turns[-1].after.deal_winners
    assert replay(event for turn in turns for event in turn.events) == turns[-1].after


def test_a_table_of_princes_ends_its_deal_when_the_stock_runs_out():
    last = list(self_play(["prince"] * 2, Rules(), 0))[-1].after
    assert (last.phase, last.stock) == ("between_deals", ())


def test_a_seed_settles_the_whole_deal():
    first, again, other = (list(self_play(LEVELS, Rules(), seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert cards_of(first[-1].after.table)


def test_hard_lays_cards_on_most_turns_when_it_can():
    choices = [
        bool(turn.play)
        for seed in range(3)
        for turn in self_play(["hard", "medium"], Rules(), seed)
        if turn.view.seat == 0 and most_cards(turn.view.table, turn.view.hand)
    ]
    assert choices.count(True) > choices.count(False)


def test_a_choice_can_be_made_in_another_process():
    position = view("4H 5H 6H", "7H")
    task, arguments = pickle.loads(pickle.dumps((choose, ("hard", position, 0))))
    assert task(*arguments) == choose("hard", position, 0)
