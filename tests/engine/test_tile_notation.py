import pytest

from machiavelli.engine.cards import FACES, JOKER, CardError
from machiavelli.engine.notation import read_table
from machiavelli.engine.tile_notation import TileNotation, tile_notation_of

TILES = TileNotation()


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("R7 b1 O11 k13 J", "7H AC JD KS X"),
        ("7r, 8B; 9y | x *", "7H 8C 9D X X"),
        ("R7 8B", "7H 8C"),
        ("7R B8", "7H 8C"),
        ("r7r8b9", "7H 8H 9C"),
        ("red 4 joker 6 black 1", "4H X 6H AS"),
        ("4 5 6 blue 7 yellow", "4C 5C 6C 7D"),
        ("rosso 7, nero 7, giallo 7, blu 7, jolly", "7H 7S 7D 7C X"),
        ("R7 8 9", "7H 8H 9H"),
        ("J R7", "X 7H"),
        ("7RBK rbo12", "7H 7C 7S QH QC QD"),
        *(
            (run, "3H 4H 5H 6H")
            for run in ("R3-6", "r3–r6", "3-6R", "3r..6r", "R3 - R6", "red 3-6", "3-6 red")
        ),
        ("R3-R5-R9", "3H 5H 9H"),
        ("R3-5-9", "3H 5H 9H"),
        ("R3 - R6 - R9", "3H 6H 9H"),
        ("R3-B6", "3H 6C"),
        ("R03\u00a0Ｂ４\u200b", "3H 4C"),
    ],
)
def test_tiles_are_read_as_players_write_them(typed, faces):
    assert TILES.read(typed) == faces.split()
    assert tile_notation_of(typed)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("R14", "'R14' is not a tile"),
        ("R0", "'R0' is not a tile"),
        ("R" + "7" * 5000, "is not a tile"),
        ("R7 U7", "'U7' is not a tile"),
        ("7R 8 9", "'8' lacks a colour"),
        ("R7 blue", "'BLUE' lacks a number"),
        ("R9-3", "goes downwards"),
    ],
)
def test_what_is_no_tile_is_named(typed, said):
    with pytest.raises(CardError, match=said):
        TILES.read(typed)


def test_a_table_of_tiles_is_parted_as_one_of_cards():
    melds = [["4H", "X", "6H"], ["9H", "9C", "9S"]]
    for typed in ("R4 J R6, 9RBK", "[r4,j,r6] [r9,b9,k9]", "R4,J,R6\r\nR9,B9,K9\r\n"):
        assert read_table(typed, TILES) == melds


def test_what_is_printed_is_read_back():
    assert TILES.read(TILES.respelt(" ".join((*FACES, JOKER)))) == [*FACES, JOKER]


def test_tiles_are_printed_with_the_letters_that_were_typed():
    assert tile_notation_of("n1 giallo 2").respelt("AS 2D 3H") == "N1 G2 R3"


def test_two_colours_are_never_silently_taken_for_one():
    with pytest.raises(CardError, match="G and Y are both read as O"):
        tile_notation_of("G7 Y7 R7")


@pytest.mark.parametrize("typed", ["", "X", "KH AS 10C JD", "10-KH", "A - 5H", "7c 7q 7f jolly"])
def test_cards_are_not_taken_for_tiles(typed):
    assert tile_notation_of(typed) is None
