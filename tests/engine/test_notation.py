import pytest

from machiavelli.engine.cards import CardError
from machiavelli.engine.notation import Notation, read_cards, read_table


@pytest.mark.parametrize(
    "text",
    [
        "8H 9H 10H, QS QD X",
        "8h 9h th; qs qd joker;",
        "8♥ 9♥ 10♥\r\n\r\nQ♠ Q♦ jolly\r\n",
        "\ufeff8♥\ufe0f\u00a09♡\t10❤ | Q♤ Q♢ 🃏",
        "8H9H10H,QSQDX",
        "8H-9H-10H, QS-QD-X",
        "8H-10H, QS QD matta",
        "8 ♥ – 10♥, QS QD X",
        "8-10h; QS-QD X",
        "8H..10H, QS QD X",
        "8H, 9H, 10H; QS, QD, X",
        "8H,9H,10H\nQS,QD,X",
        "8H;9H;10H\nQS;QD;X",
        "8 ♥ 9 ♥ 10 ♥, Q ♠ Q ♦ X",
        "[8H 9H 10H] [QS QD X]",
        '[["8H", "9H", "10H"],\n ["QS", "QD", "X"]]',
    ],
)
def test_a_table_reads_the_same_however_it_is_typed(text):
    assert read_table(text) == [["8H", "9H", "10H"], ["QS", "QD", "X"]]


def test_a_hand_ignores_every_separator_and_keeps_copy_numbers():
    assert read_cards("as, 2c.2; x.1\nTD") == ["AS", "2C.2", "X.1", "10D"]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("4H-8H", "4H 5H 6H 7H 8H"),
        ("1c-3c js-as", "AC 2C 3C JS QS KS AS"),
        ("4H-8S", "4H 8S"),
        ("7H-7H 5S-4S", "7H 7H 5S 4S"),
        ("4H-6H-8H", "4H 6H 8H"),
        ("3H 4H - 8H 9H", "3H 4H 8H 9H"),
    ],
)
def test_a_dash_between_just_two_cards_of_a_suit_is_the_run_between_them(text, cards):
    assert read_cards(text) == cards.split()


def test_a_range_goes_past_the_ace_only_where_runs_do():
    assert read_cards("KH-3H", Notation(wraps=True)) == ["KH", "AH", "2H", "3H"]
    with pytest.raises(CardError, match="goes downwards"):
        read_cards("KH-3H")


def test_italian_suits_are_read_and_written():
    italian = Notation(italian=True)
    assert read_cards("1c qq 10F kp 2♣", italian) == ["AH", "QD", "10C", "KS", "2C"]
    assert italian.respelt("Lay AH QD [10C.2 KS] X.") == "Lay AC QQ [10F.2 KP] X."


def test_no_text_is_an_empty_table():
    assert read_table(" \n") == []


@pytest.mark.parametrize(
    "word", ["0H", "11H", "8P", "8H-4H", "4-8", "4H-8", "8", "8Z", "H8", "8H.0", "8H.12", "\ud800"]
)
def test_a_word_that_is_no_card_is_named(word):
    with pytest.raises(CardError) as error:
        read_cards(f"7H {word} 9H")
    assert repr(word) in str(error.value)
