"""The solver under `joker_swap` and `opening_points`, alone and mixed with the other rules."""

from dataclasses import replace
from random import Random

import pytest

from machiavelli import Rules, best_play
from machiavelli.engine.cards import as_table, cards_of
from machiavelli.engine.house import check_house_rules
from machiavelli.engine.notation import read_cards, read_table
from machiavelli.solver import can_play, finish_play, most_cards
from tests.solver import exhaustive
from tests.solver.exhaustive import legal_tables, may_leave
from tests.solver.integer_program import optimum
from tests.solver.positions import check_play, random_position, tangled_position, with_new_rules

SWAP = Rules(jokers=4, joker_swap=True)
TILES = Rules(jokers=2, ace="low", opening_points=30, scoring="tiles")


def solved(table, hand, rules, opened=False):
    position = read_table(table), read_cards(hand), rules, opened
    play = best_play(*position)
    assert len(play.laid) == most_cards(*position)
    assert bool(play.laid) == can_play(*position)
    return play


def test_only_its_own_card_from_the_hand_frees_a_joker():
    table = "4C X 6C, 5C 5D 5H 5S"
    assert solved(table, "KH KS", Rules(jokers=4)).laid == ["KH", "KS"]
    assert solved(table, "KH KS", SWAP).laid == []
    assert solved(table, "KH KS 5C", SWAP).laid == ["KH", "KS", "5C"]


@pytest.mark.parametrize(("table", "card"), [("4C X 6C", "5C"), ("9H 9S 9D X", "9C")])
def test_the_freeing_card_is_laid_before_the_joker_moves(table, card):
    steps = solved(table, f"KH KS {card}", SWAP).steps
    assert [step.cards for step in steps] == [[card], ["KH", "KS", "X"]]


def test_three_bound_jokers_at_the_end_of_a_run_need_a_long_new_meld():
    play = solved("4H X X X, 5H 6H 7H", "8H 9H 10H", SWAP)
    assert (play.laid, play.broken) == (["8H", "9H", "10H"], 0)
    rules = Rules(jokers=4, ace="low", opening_points=27, scoring="tiles")
    assert len(solved("", "2H 3H 4H X X X", rules).laid) == 6


def test_an_opening_lays_only_new_melds_and_only_when_they_are_worth_enough():
    table = "4H 5H 6H"
    assert solved(table, "9C 9D 9S 7H", TILES).laid == []
    assert solved(table, "9C 9D 9S 7H", TILES, opened=True).laid == ["9C", "9D", "9S", "7H"]
    play = solved(table, "9C 9D 9S 7H AS 2S 3S", TILES)
    assert sorted(play.table) == sorted(read_table("4H 5H 6H, 9C 9D 9S, AS 2S 3S"))


def test_an_opening_gives_up_a_larger_play_that_is_worth_too_little():
    play = solved("", "AH 2H 4H 5H X 10C 10D", TILES)
    assert sorted(play.laid) == ["10C", "10D", "X"]


def test_one_long_meld_may_open_in_two_parts_with_a_joker_for_a_card_that_is_held():
    rules = Rules(jokers=2, opening_points=42, lay_limit=4)
    play = solved("", "AH 2H 3H 4H 6H X X", rules)
    assert sorted(map(sorted, play.table)) == [["2H", "3H", "4H"], ["AH", "X", "X"]]


def test_finishing_an_opening_puts_back_the_very_cards_of_the_table():
    table, hand = [["8H.1", "9H.1", "10H.1"]], ["10H.2", "10C.1", "10D.1"]
    draft = [["8H.1", "9H.1", "10H.2"], ["10H.1", "10C.1"]]
    play = finish_play(table, hand, draft, TILES, opened=False)
    check_play(table, hand, TILES, play, start=draft)
    assert sorted(play.laid) == sorted(hand)


@pytest.mark.parametrize("seed", range(48))
def test_no_table_at_all_beats_the_best_play_or_the_finished_draft(seed):
    rules, opened = with_new_rules(seed)
    table, hand = tangled_position(rules, seed, cards=10)
    play = best_play(table, hand, rules, opened)
    check_play(table, hand, rules, play, opened=opened)
    assert can_play(table, hand, rules, opened) == bool(play.laid)
    assert (len(play.laid), len(table) - play.broken) == exhaustive.optimum(
        table, hand, rules, opened
    )

    rng, draft = Random(seed), [*map(list, table), []]
    for card in rng.sample(cards_of(table) + hand, 3):
        draft = [[other for other in meld if other != card] for meld in draft]
        rng.choice(draft).append(card)
    draft = [meld for meld in draft if meld]
    finished = finish_play(table, hand, draft, rules, opened)
    check_play(table, hand, rules, finished, start=draft, opened=opened)
    begun = set(cards_of(draft)).intersection(hand)
    plays = legal_tables(table, hand, rules, opened, begun)
    assert len(finished.laid) == len(plays[0][0] if plays else play.laid)


def test_the_referee_judges_every_table_as_the_words_of_the_rules_do():
    verdicts = []
    for seed in range(60):
        rules, opened = with_new_rules(seed)
        plain = Rules(ace=rules.ace, jokers=4, decks=3)
        table, hand = tangled_position(rules, seed, cards=9)
        rules = replace(rules, lay_limit=0, own_meld_first=False)
        for laid, after in legal_tables(table, hand[:3], plain, opened)[:30]:
            refusal = check_house_rules(as_table(table), as_table(after), laid, rules, opened)
            assert (refusal is None) == may_leave(table, laid, after, rules, opened)
            verdicts.append(refusal and refusal.code)
    assert set(verdicts) == {None, "joker_bound", "opening"}


@pytest.mark.parametrize("seed", range(16))
def test_larger_positions_agree_with_the_integer_program(seed):
    rules, opened = with_new_rules(seed)
    table, hand = random_position(rules, seed, 6, 16)
    play = best_play(table, hand, rules, opened)
    check_play(table, hand, rules, play, opened=opened)
    assert (len(play.laid), len(table) - play.broken) == optimum(table, hand, rules, opened)
