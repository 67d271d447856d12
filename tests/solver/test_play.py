import pickle
import subprocess
import sys
from random import Random

import pytest

from machiavelli import Rules, best_play
from machiavelli.engine.cards import CardError, cards_of, face_of, full_deck
from machiavelli.engine.notation import read_cards, read_table
from machiavelli.solver import adding, branching, counting, finish_play, most_cards, optimum
from tests.solver.positions import ALL_RULES, check_play, random_position

THREE_RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D"


def solved(table, hand, **options):
    table, hand, rules = read_table(table), read_cards(hand), Rules(**options)
    play = best_play(table, hand, rules)
    assert sorted(cards_of(play.table)) == sorted(cards_of(table) + play.laid)
    assert len(play.laid) == most_cards(table, hand, rules)
    assert play.exact
    return play


def test_three_runs_become_three_sets_in_three_steps():
    play = solved(THREE_RUNS, "10C")
    assert play.table == read_table("8H 8S 8D, 9H 9S 9D, 10H 10S 10D 10C")
    assert [step.cards for step in play.steps] == play.table
    assert (play.laid, play.broken) == (["10C"], 3)


def test_six_cards_in_two_melds_beat_a_run_of_five():
    assert solved("", "3S 4S 5S 6S 7S 6H 6D").laid == read_cards("3S 4S 5S 6S 6H 6D")


def test_two_cards_extend_one_end_in_one_step():
    play = solved("6C 7C 8C", "5C 4C")
    assert [step.table for step in play.steps] == [read_table("4C 5C 6C 7C 8C")]


def test_a_second_six_splits_a_run_in_one_step():
    play = solved("4H 5H 6H 7H 8H", "6H")
    assert play.table == read_table("6H 7H 8H, 4H 5H 6H")
    assert len(play.steps) == 1


@pytest.mark.parametrize("hand", ["7H 7S 7H", "KS KS AS", "KD AD 2D", "9D 9D X", "X X X X", ""])
def test_with_no_play_nothing_is_laid(hand):
    play = solved("", hand, jokers=4)
    assert (play.laid, play.table, play.steps) == ([], [], [])


@pytest.mark.parametrize(
    ("ace", "laid"),
    [("low", [3, 0, 0]), ("high", [0, 3, 0]), ("both", [3, 3, 0]), ("wrap", [3, 3, 3])],
)
def test_the_ace_stands_where_the_rules_allow(ace, laid):
    hands = ("AH 2H 3H", "QH KH AH", "KH AH 2H")
    assert [len(solved("", hand, ace=ace).laid) for hand in hands] == laid


@pytest.mark.parametrize(
    ("table", "hand", "laid", "broken"),
    [
        ("", "X X X X 2C 9H KS", 6, 0),
        ("", "X X X X 2C", 5, 0),
        ("5C 5D 5H", "X X X X", 4, 1),
        ("5C 5D 5H 5S", "X", 0, 0),
        ("5C 5D 5H 5S", "X X", 2, 1),
        ("5C 5D 5H", "5S X", 1, 0),
        ("5C X X", "6C 7C", 2, 0),
        ("5C X X", "5D", 1, 0),
        ("3H X 5H", "4H 7H", 2, 0),
        ("3H X 5H, 6H 7H 8H", "4H 10H", 2, 0),
    ],
)
def test_jokers_are_laid_moved_and_read_anew(table, hand, laid, broken):
    play = solved(table, hand, jokers=4)
    assert (len(play.laid), play.broken) == (laid, broken)


@pytest.mark.parametrize(("ace", "hand", "broken"), [("both", "AH", 0), ("wrap", "AH 2H", 1)])
def test_a_run_grows_to_fourteen_cards_and_no_further(ace, hand, broken):
    play = solved("AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH", hand, ace=ace)
    assert (play.laid, play.broken) == (read_cards(hand), broken)


def test_changed_melds_read_in_order_and_the_others_stay_as_they_lay():
    play = solved("9C 7C 8C, KH QH X, 2S 2D 2H", "10H AH", jokers=2)
    assert play.table == read_table("9C 7C 8C, 10H X QH KH AH, 2S 2D 2H")


def test_of_two_copies_the_one_on_the_table_stays_there():
    play = best_play([["4H.2", "5H.2", "6H.1"]], ["6H.2", "7H.1"])
    assert (play.laid, play.table) == (["7H.1"], [["4H.2", "5H.2", "6H.1", "7H.1"]])


@pytest.mark.parametrize(
    ("table", "hand", "named"),
    [
        ([["7H", "7S", "7D"]], ["7H", "7H"], "too many of 7H"),
        ([], ["1H"], "'1H' is not a card"),
        ([], ["X"], "too many of X"),
        ([], ["7H.1", "7H.1"], "7H.1 is there twice"),
        ([], ["7H.3"], "no 7H.3"),
        ([["7H", "8H", "10H"]], ["9H"], r"\[7H 8H 10H\] is not a meld: gap"),
        (["7H", "8H", "9H"], ["6H"], "a table is a list of melds"),
        ([], "7H 8H 9H", "a hand is a list of cards"),
    ],
)
def test_an_impossible_position_is_named(table, hand, named):
    for solve in (best_play, most_cards):
        with pytest.raises(CardError, match=named):
            solve(table, hand)


@pytest.mark.parametrize("ace", ["both", "wrap"])
def test_all_160_cards_can_be_laid_at_once(ace):
    rules, hand = Rules(decks=3, jokers=4, ace=ace), full_deck(3, 4)
    play = best_play([], hand, rules)
    check_play([], hand, rules, play)
    assert len(play.laid) == 160


def test_at_the_work_limit_the_play_says_so_and_still_lays_the_most(monkeypatch):
    rules = Rules(jokers=2, ace="wrap")
    positions = [random_position(rules, seed) for seed in range(20)]
    monkeypatch.setattr(optimum, "WORK_LIMIT", 0)
    plays = [best_play(*position, rules) for position in positions]
    assert not all(play.exact for play in plays)
    for position, play in zip(positions, plays, strict=True):
        check_play(*position, rules, play)
        assert len(play.laid) == most_cards(*position, rules)


@pytest.mark.parametrize("seed", range(36))
def test_the_shortcuts_change_no_answer(seed, monkeypatch):
    rules = Rules(ace=("both", "low", "high")[seed % 3], decks=2 + seed % 2)
    table, hand = random_position(rules, seed, most_held=10)
    quick = best_play(table, hand, rules)
    monkeypatch.setattr(counting, "_MOST_VISITS", 0)
    monkeypatch.setattr(adding, "_MOST_VISITS", 0)
    slow = best_play(table, hand, rules)
    assert (len(quick.laid), quick.broken) == (len(slow.laid), slow.broken)


@pytest.mark.parametrize("seed", range(12))
def test_a_count_that_is_handed_over_to_highs_is_the_same(seed, monkeypatch):
    rules = Rules(ace="wrap", jokers=2 * (seed % 3), lay_limit=seed % 4)
    position = random_position(rules, seed, most_melds=5, most_held=8)
    count = most_cards(*position, rules)
    monkeypatch.setattr(branching, "_WORK_BEFORE_HANDING_OVER", -1)
    monkeypatch.setattr(optimum, "WORK_LIMIT", -1)
    play = best_play(*position, rules)
    check_play(*position, rules, play)
    assert len(play.laid) == count


def test_the_longest_wrapping_run_keeps_two_melds_whole_though_one_lies_at_both_its_ends():
    table, hand = read_table("9S-AS, 2S-7S"), ["8S", "QS"]
    play = best_play(table, hand, Rules(ace="wrap"))
    assert (play.laid, play.broken) == (hand, 0)


def test_a_play_can_be_sent_between_processes():
    play = solved(THREE_RUNS, "10C")
    assert pickle.loads(pickle.dumps(play)) == play


def finished(table, hand, draft):
    return finish_play(read_table(table), read_cards(hand), read_table(draft))


def test_finishing_goes_on_from_the_draft():
    play = finished(THREE_RUNS, "10C", "9H 10H, 9S 10S, 9D 10D, 8H 8S 8D")
    assert play.table == read_table("8H 8S 8D, 9H 9S 9D, 10H 10S 10D 10C")
    assert (len(play.steps), play.laid, play.broken) == (2, ["10C"], 3)


def test_finishing_keeps_a_laid_card_that_the_best_play_would_hold():
    play = finished("", "3S 4S 5S 6S 7S 6H 6D", "6S 7S")
    assert play.table == read_table("3S 4S 5S 6S 7S")


def test_finishing_a_finished_draft_takes_no_step():
    play = finished("4H 5H 6H", "7H KS", "4H 5H 6H 7H")
    assert (play.laid, play.steps, play.table) == (["7H"], [], read_table("4H 5H 6H 7H"))


def test_finishing_takes_back_a_card_that_fits_nowhere():
    play = finished("4H 5H 6H", "7H KS", "4H 5H 6H KS")
    assert [step.cards for step in play.steps] == [["KS"], ["7H"]]
    assert (play.laid, play.table) == (["7H"], read_table("4H 5H 6H 7H"))


def test_finishing_with_no_play_mends_the_table():
    play = finished("4H 5H 6H", "KS", "4H 5H, 6H")
    assert (play.laid, play.table) == ([], read_table("4H 5H 6H"))


@pytest.mark.parametrize(("draft", "named"), [("4H 5H", "lacks 6H"), ("4H 5H 6H 7H", "has 7H")])
def test_a_draft_of_the_wrong_cards_is_named(draft, named):
    with pytest.raises(CardError, match=named):
        finished("4H 5H 6H", "KS", draft)


@pytest.mark.parametrize("seed", range(72))
def test_any_draft_is_finished_by_steps_that_lead_from_it(seed):
    rules, rng = ALL_RULES[seed % len(ALL_RULES)], Random(seed)
    table, hand = random_position(rules, seed, most_melds=6, most_held=8)
    draft = [*map(list, table), [], []]
    for card in rng.sample(cards_of(table) + hand, min(len(hand), 4)):
        draft = [[other for other in meld if other != card] for meld in draft]
        rng.choice(draft).append(card)
    draft = [meld for meld in draft if meld]
    play = finish_play(table, hand, draft, rules)
    check_play(table, hand, rules, play, start=draft)
    assert bool(play.laid) == bool(most_cards(table, list(map(face_of, hand)), rules))


def test_a_draft_of_nothing_but_pairs_is_finished():
    rules, hand = Rules(decks=3, jokers=4), sorted(full_deck(3, 4), key=lambda card: card[::-1])
    hand.sort(key=lambda card: card[0])
    draft = [hand[at : at + 2] for at in range(0, len(hand), 2)]
    play = finish_play([], hand, draft, rules)
    check_play([], hand, rules, play, start=draft)
    assert len(play.laid) == 160


def test_the_pieces_of_a_new_run_are_laid_as_one():
    play = solved("", "2S 3S 4S 5S 6S 7S 8S 9S 10S")
    assert (play.table, len(play.steps)) == (read_table("2S-10S"), 1)


@pytest.mark.parametrize("uses", ["4 ours 4 0", "ours 4 ours 4", "1 ours 1"])
def test_a_program_may_use_highs_with_its_own_threads_before_and_after(uses):
    code = f"""if True:
        import highspy, machiavelli
        for use in {uses.split()}:
            if use == "ours":
                play = machiavelli.best_play([], ["X", "2C", "3C"], machiavelli.Rules(jokers=2))
                assert len(play.laid) == 3
            else:
                highs = highspy.Highs()
                highs.setOptionValue("threads", int(use))
                highs.addVar(0, 1)
                assert highs.run() == highspy.HighsStatus.kOk
    """
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_server_does_not_load_highs_until_it_solves():
    code = "import sys, machiavelli.web.app; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
