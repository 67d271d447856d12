import pickle
from dataclasses import replace

import pytest

from machiavelli import Rules
from machiavelli.bots import LEVELS, choose
from machiavelli.bots.cunning import reason_to_play
from machiavelli.engine.cards import face_of, full_deck
from machiavelli.engine.notation import read_cards, read_table
from machiavelli.engine.view import View
from tests.solver.positions import take

THREE_RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D"
# Fifteen sets, of which only the first takes the 7H.
CROWDED = ", ".join(
    f"{rank}C {rank}D {rank}S" for rank in ["7", *2 * ["A", "2", "3", "4", "10", "J", "Q"]]
)
STUCK = "KC KC JD 2S"
SEEDS = range(40)
TILES = {"jokers": 2, "ace": "low", "opening_points": 30, "scoring": "tiles"}


def view(table, hand, rival=15, stock=40, opened=True, **rules):
    rules = Rules(**rules)
    deck = list(full_deck(rules.decks, rules.jokers))
    melds = tuple(tuple(take(deck, face) for face in meld) for meld in read_table(table))
    held = tuple(take(deck, face) for face in read_cards(hand))
    return View(rules, 0, held, (), melds, stock, (len(held), rival), 0, opened)


def laid(level, *position, seed=1, **others):
    play = choose(level, view(*position, **others), seed)
    return " ".join(sorted(map(face_of, play.laid))) if play else ""


def how_often(level, *position, **others):
    return sum(bool(laid(level, *position, seed=seed, **others)) for seed in SEEDS) / len(SEEDS)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("table", "hand"),
    [
        ("", "7C 7D 7H"),
        ("4H 5H 6H", "2H 3H 7H"),
        ("4H 5H 6H 7H", "7C 7D"),
        ("4H 5H 6H 7H 8H", "6H"),
        ("4H 5H 6H 7H, 7S 8S 9S 10S", "7D"),
        (CROWDED, "7H"),
    ],
)
def test_no_level_misses_a_plain_way_out(level, table, hand):
    assert {laid(level, table, hand, seed=seed) for seed in range(5)} == {hand}


def test_a_large_rearrangement_is_beyond_easy_and_medium_finds_it_only_sometimes():
    easy, medium, hard, prince = (how_often(level, THREE_RUNS, "10C") for level in LEVELS)
    assert 0 == easy < medium < hard == prince == 1


def test_easy_overlooks_a_place_on_a_crowded_table_but_not_on_a_small_one_or_with_no_stock():
    hand = "7H KC KC 9H 5D"
    assert 0.4 < how_often("easy", CROWDED, hand) < 0.9
    assert how_often("medium", CROWDED, hand) == 1
    assert how_often("easy", "7C 7D 7S", hand) == how_often("easy", CROWDED, hand, stock=0) == 1


def test_hard_lays_a_little_and_keeps_the_rest():
    assert laid("hard", "4H 5H 6H", f"7H 9C 9D 9S {STUCK}") == "7H"


def test_hard_lays_nothing_for_a_rival_about_to_go_out_while_it_can_draw():
    assert laid("hard", "4H 5H 6H", f"7H {STUCK}", rival=2) == ""
    assert laid("hard", "4H 5H 6H", f"7H {STUCK}", rival=2, stock=0) == "7H"


def test_with_no_limit_the_prince_hoards_until_its_hand_is_nearly_finished():
    assert laid("prince", "4H 5H 6H", f"7H {STUCK}") == ""
    assert laid("prince", "4H 5H 6H", "7H KC") == "7H"


@pytest.mark.parametrize("level", ["hard", "prince"])
def test_under_a_limit_the_strong_keep_no_more_than_they_could_go_out_with(level):
    position = ("4H 5H 6H", f"2H 3H 7H 8H 9H {STUCK}")
    assert len(laid(level, *position, rival=2, lay_limit=8).split()) == 2
    assert laid(level, *position, rival=2, lay_limit=10) == ""


def test_the_prince_keeps_back_the_card_that_would_free_most_for_a_rival_nearly_out():
    # Either card opens one end of a run, but five hearts can also be split round a second 5H.
    position = ("3H 4H 5H 6H, QC QD QS, 9C 10C JC", "7H 8C KH KH 2S")
    assert {laid("prince", *position, rival=2, lay_limit=5, seed=seed) for seed in SEEDS} == {"8C"}


def test_with_no_stock_the_prince_passes_only_when_a_block_would_win():
    assert laid("prince", "4H 5H 6H", f"7H {STUCK}", rival=6, stock=0) == ""
    assert laid("prince", "4H 5H 6H", f"7H {STUCK}", rival=5, stock=0) == "7H"


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_obeys_the_limit_and_knows_that_one_meld_may_pass_it(level):
    assert laid(level, "4H 5H 6H", "3H 7H", lay_limit=1) in ("3H", "7H")
    assert laid(level, "", "3S 4S 5S 6S 7S", lay_limit=1) == "3S 4S 5S 6S 7S"


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_opens_with_a_meld_of_its_own(level):
    unopened = {"own_meld_first": True, "opened": False}
    assert laid(level, "4H 5H 6H", "3H 7H", **unopened) == ""
    assert laid(level, "4H 5H 6H", "7H 9C 9D 9S", **unopened) == "7H 9C 9D 9S"


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_opens_as_soon_as_it_can_and_leaves_the_table_alone(level):
    def opening(hand):
        return laid(level, "4H 5H 6H", f"7H {hand} KC KC", opened=False, **TILES)

    assert opening("9C 9D 9S") == ""
    assert opening("9C 9D 9S AS 2S 3S") == "2S 3S 9C 9D 9S AS"
    assert opening("10D 10S X") == "10D 10S X"


@pytest.mark.parametrize("level", LEVELS[1:])
def test_an_opening_spends_no_joker_that_it_can_do_without(level):
    assert laid(level, "", "10C 10D 10S X 2H 6D", opened=False, **TILES) == "10C 10D 10S"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("table", "card"), [("4C X 6C", "5C"), ("9H 9S 9D X", "9C")])
def test_every_level_frees_a_joker_with_its_card_and_not_without(level, table, card):
    swap = {"jokers": 4, "joker_swap": True}
    assert laid(level, table, f"{card} KH KS", **swap) == f"{card} KH KS"
    assert laid(level, f"{table}, 5C 5D 5H 5S", "KH KS", **swap) == ""


@pytest.mark.parametrize("level", LEVELS)
def test_a_joker_is_mostly_kept_for_going_out_while_there_is_a_stock(level):
    rules = {"jokers": 2, "lay_limit": 3}
    assert how_often(level, "4H 5H 6H", "X KC 2S", **rules) < 0.3
    assert laid(level, "4H 5H 6H", "X KC 2S", stock=0, rival=2, **rules) == "X"
    assert laid(level, "4H 5H 6H", "X 7H", **rules) == "7H X"


def test_under_the_swap_only_the_prince_never_parts_with_a_joker():
    rules = {"jokers": 4, "lay_limit": 3, "joker_swap": True}
    easy, medium, hard, prince = (how_often(each, "4H-6H", "X KC 2S", **rules) for each in LEVELS)
    assert easy > max(medium, hard) >= min(medium, hard) > prince == 0


def test_with_tiles_the_prince_lays_sooner_though_a_draw_is_sound():
    position = ("4H 5H 6H", "7H KC KC 2S")
    assert (laid("prince", *position, **TILES), laid("prince", *position)) == ("7H", "")
    assert reason_to_play(view(*position, **TILES)) is None


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_counts_tiles_by_their_numbers(level):
    position = ("AC AD AS, 8C 8D 8S", "AH 8H KC KC")
    rules = {"victory": "points", "lay_limit": 1}
    assert laid(level, *position, **rules) == "AH"
    assert laid(level, *position, **rules, scoring="tiles") == "8H"


def test_with_no_stock_the_prince_judges_a_block_of_tiles_by_value():
    assert laid("prince", "4H 5H 6H", "7H AS AS 2C 2C", rival=4, stock=0, **TILES) == ""
    assert laid("prince", "4H 5H 6H", "7H KS KS QC QC", rival=6, stock=0, **TILES) == "7H"


@pytest.mark.parametrize(
    ("hand", "others", "reason"),
    [
        (STUCK, {}, None),
        ("7H", {}, "out"),
        (f"7H {STUCK}", {"lay_limit": 6}, None),
        (f"7H {STUCK}", {"lay_limit": 5}, "limit"),
        (f"X {STUCK}", {"lay_limit": 2, "jokers": 2}, None),
        ("7H KC", {}, "nearly_out"),
        (f"7H {STUCK}", {"stock": 0, "rival": 2}, "no_stock"),
        (f"7H {STUCK}", {"victory": "points"}, "points"),
        (f"3H {STUCK}", {"victory": "points"}, None),
        (f"10C 10D 10S {STUCK}", {"opened": False, **TILES}, "opening"),
    ],
)
def test_the_prince_has_a_reason_exactly_when_it_plays(hand, others, reason):
    assert reason_to_play(view("4H 5H 6H", hand, **others)) == reason
    assert bool(laid("prince", "4H 5H 6H", hand, **others)) == bool(reason)


@pytest.mark.parametrize("level", LEVELS)
def test_for_points_every_level_sheds_its_dearest_cards(level):
    def shed(*position, **rules):
        return {laid(level, *position, victory="points", seed=seed, **rules) for seed in range(5)}

    assert shed("", "KC KD KH 2S 3S 4S 5S 9D", lay_limit=3) == {"KC KD KH"}
    assert shed("4H 5H 6H", "3H X 9C", lay_limit=1, jokers=2) == {"X"}
    assert shed("JH QH KH", "AH 10H 5C", rival=1) == {"10H AH"}
    assert shed("4H 5H 6H", f"3H {STUCK}", stock=0) == {"3H"}


def test_for_points_the_prince_risks_only_its_cheapest_cards():
    position = ("4H 5H 6H, JS QS KS", "3H AS 9C")
    assert laid("hard", *position, victory="points") == "3H AS"
    assert laid("prince", *position, victory="points") == "AS"


@pytest.mark.parametrize("level", LEVELS)
def test_a_choice_can_be_made_in_another_process_and_with_no_rival(level):
    position = replace(view("4H 5H 6H", "7H KC"), hand_sizes=(2,))
    task, arguments = pickle.loads(pickle.dumps((choose, (level, position, 0))))
    assert task(*arguments).laid == ["7H.1"]
