"""The solver under `lay_limit` and `own_meld_first`, held to the referee's own judge."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from machiavelli import Rules, best_play
from machiavelli.engine.cards import cards_of
from machiavelli.engine.notation import read_cards, read_table
from machiavelli.engine.tables import check_laid
from machiavelli.solver import can_play, finish_play, most_cards
from tests.solver.positions import ALL_RULES, check_play, random_position, with_house_rules

TWO_SETS = "KC KD KS 5C 5D 5S"


def laid(table, hand, opened=True, **options):
    position = read_table(table), read_cards(hand), Rules(**options)
    play = best_play(*position, opened=opened)
    assert len(play.laid) == most_cards(*position, opened=opened)
    assert bool(play.laid) == can_play(*position, opened=opened)
    return " ".join(play.laid)


def test_the_numbers_of_cards_that_can_be_laid_have_gaps():
    counts = [len(laid("", TWO_SETS, lay_limit=limit).split()) for limit in range(1, 8)]
    assert counts == [3, 3, 3, 3, 3, 6, 6]


def test_a_limit_can_leave_no_play_where_there_was_one():
    table, hand = "7C 7D 7S 7H", "8H 9H"
    assert (laid(table, hand, lay_limit=2), laid(table, hand, lay_limit=1)) == (hand, "")


def test_one_long_meld_beats_the_limit_and_is_laid_in_one_step():
    hand = read_cards(f"3H 4H 5H 6H 7H 8H X {TWO_SETS}")
    play = best_play([["9H", "10H", "JH"]], hand, Rules(lay_limit=6, jokers=2))
    assert (sorted(play.laid), len(play.steps), play.broken) == (sorted(hand[:7]), 1, 0)


def test_under_a_limit_the_cards_laid_are_those_that_break_nothing():
    assert laid("4H 5H 6H 7H 8H, QC QD QS", "6H QH", lay_limit=1) == "QH"


def test_a_first_play_needs_its_meld_and_then_lays_all_that_it_can():
    table, rules = "4H 5H 6H", {"own_meld_first": True}
    assert laid(table, "7H 3H", opened=False, **rules) == ""
    assert laid(table, "7H 3H", opened=True, **rules) == "7H 3H"
    assert laid(table, "7H KC KD KS", opened=False, **rules) == "7H KC KD KS"


def test_a_first_play_gives_up_a_larger_one_that_has_no_meld():
    table, hand = "2C 2D 2H 2S, 5C 6C 7C", "3S 4S 8C 9C KC KD KS"
    rules = {"own_meld_first": True, "lay_limit": 4}
    assert laid(table, hand, opened=False, **rules) == "8C KC KD KS"


@pytest.mark.parametrize(
    ("draft", "finished"),
    [
        ("4H 5H 6H 7H", "4H 5H 6H 7H 8H"),
        ("4H 5H 6H, KC", "4H 5H 6H, KC KD KS"),
        ("4H 5H 6H, 2S 3S 4S", "4H 5H 6H, 2S 3S 4S 5S"),
        ("4H 5H 6H 7H, KC KD KS", "4H 5H 6H, 2S 3S 4S 5S"),
    ],
)
def test_finishing_counts_the_draft_s_cards_towards_the_limit(draft, finished):
    hand = read_cards("7H 8H KC KD KS 2S 3S 4S 5S")
    play = finish_play(read_table("4H 5H 6H"), hand, read_table(draft), Rules(lay_limit=2))
    assert play.table == read_table(finished)


def legal_plays(table, hand, rules):
    """Every choice of cards that the referee would take, with the fewest melds that it breaks."""
    free = replace(rules, lay_limit=0, own_meld_first=False)
    return {
        cards: best_play(table, cards, free).broken
        for size in range(1, len(hand) + 1)
        for cards in combinations(hand, size)
        if not check_laid(cards, rules, opened=False) and most_cards(table, cards, free) == size
    }


def close_position(rules, seed):
    """A small hand that is likely to hold a meld, as it is made of one and of random cards."""
    table, hand = random_position(rules, seed, most_melds=7, most_held=4)
    if table and seed % 4:
        hand = table.pop()[:4] + hand[:3]
    return table, hand


@pytest.mark.parametrize("seed", range(48))
def test_no_choice_of_cards_beats_the_best_play_or_the_finished_draft(seed):
    rules = with_house_rules(ALL_RULES[seed % len(ALL_RULES)], seed)
    table, hand = close_position(rules, seed)
    plays = legal_plays(table, hand, rules)
    most, kept = max(((len(cards), -broken) for cards, broken in plays.items()), default=(0, 0))
    play = best_play(table, hand, rules, opened=False)
    check_play(table, hand, rules, play)
    assert (len(play.laid), -play.broken) == (most, kept)
    assert can_play(table, hand, rules, opened=False) == bool(plays)

    begun = Random(seed).sample(hand, min(len(hand), 1 + seed % 3))
    draft = [*table, begun]
    finished = finish_play(table, hand, draft, rules, opened=False)
    check_play(table, hand, rules, finished, start=draft)
    sizes = [len(cards) for cards in plays if set(begun) <= set(cards)]
    assert len(finished.laid) == max(sizes, default=most)
    assert not sizes or Counter(cards_of(draft)) <= Counter(cards_of(finished.table))
