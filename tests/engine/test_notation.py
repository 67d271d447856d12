import pytest

from machiavelli.engine.cards import CardError
from machiavelli.engine.notation import read_cards, read_table


@pytest.mark.parametrize(
    "text",
    [
        "8H 9H 10H, QS QD X",
        "8h 9h th; qs qd joker;",
        "8♥ 9♥ 10♥\r\n\r\nQ♠ Q♦ jolly\r\n",
        "\ufeff8♥\ufe0f\u00a09♡\t10❤ | Q♤ Q♢ 🃏",
        "8H9H10H,QSQDX",
        "8H-9H-10H, QS-QD-X",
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


def test_no_text_is_an_empty_table():
    assert read_table(" \n") == []


@pytest.mark.parametrize("word", ["1H", "11H", "8", "8Z", "H8", "8H.0", "8H.12", "\ud800"])
def test_a_word_that_is_no_card_is_named(word):
    with pytest.raises(CardError) as error:
        read_cards(f"7H {word} 9H")
    assert repr(word) in str(error.value)
