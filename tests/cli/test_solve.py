import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from machiavelli.cli import main


def solve(*arguments, typed=None):
    return CliRunner().invoke(main, ["solve", *arguments], input=typed)


def test_the_manual_s_examples_print_what_the_manual_shows():
    manual = (Path(__file__).parents[2] / "docs/solver.md").read_text(encoding="utf-8")
    examples = re.findall(r"\$ machiavelli solve (.*?)\n(.*?)```", manual, re.S)
    assert examples
    for arguments, shown in examples:
        assert solve(*shlex.split(arguments)).output == shown


def test_json_holds_the_play_and_its_steps():
    table = [["4H", "5H", "6H", "7H"]]
    assert json.loads(solve("--table", "4h 5h 6h", "--hand", "7♥ ks", "--json").output) == {
        "laid": ["7H"],
        "table": table,
        "exact": True,
        "steps": [{"cards": ["7H"], "table": table}],
        "broken": 0,
    }


def test_no_play_is_an_answer_and_no_error():
    result = solve("--hand", "KD AD 2D")
    assert (result.exit_code, result.output) == (0, "There is no play: draw a card.\n")


def test_the_rule_options_reach_the_solver():
    result = solve("--hand", "KD X 2D 7S 7S 7S", "--ace", "wrap", "--jokers", "2", "--decks", "3")
    assert result.output.startswith("Lay KD X 2D and keep 7S 7S 7S.")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("--hand 4H-8H", "Lay 4H 5H 6H 7H 8H and go out."),
        ("--hand '1c 2c matta' --jokers 2", "Lay AC 2C X and go out."),
        ("--table '4C 5C 6C' --hand '7♥ 2p'", "Lay 7C and keep 2P."),
        ("--table '4C 5C 6C' --hand 7♥ --suits italian", "Lay 7C and go out."),
        ("--table '4C 5C 6C' --hand 7♥", "C is read as clubs. For cuori, add --suits italian."),
        ("--table 4H-6H --hand '7H 8H' --lay-limit 1", "Lay 7H and keep 8H."),
        ("--table 4H-6H --hand 7H --own-meld-first", "There is no play"),
        ("--hand '4H-6H AS KD' --victory points", "The cards kept would score 21."),
        ("--table '4C X 6C, 5C 5D 5H 5S' --hand 'KH KS' --jokers 2 --joker-swap", "no play"),
        ("--hand 'AC AD AS' --opening-points 30", "The opening is worth 33."),
        ("--hand 'AC AD AS' --opening-points 30 --scoring tiles", "no opening of 30: draw a card"),
        ("--hand '10-K ♥'", "Lay 10H JH QH KH and go out."),
        ("--hand 'r12 r13 r1'", "There is no play: draw a tile."),
        ("--hand 'r12 r13 r1' --ace both", "Lay R12 R13 R1 and go out."),
        ("--hand '9r 10r j 13y 1n' --opening-points 30", "Lay R9 R10 J and keep Y13 N1."),
        ("--hand 'R1-3 B13 K1' --victory points", "The tiles kept would score 14."),
    ],
)
def test_ranges_italian_and_house_rules_are_understood(arguments, told):
    result = solve(*shlex.split(arguments))
    assert (result.exit_code, told in result.output) == (0, True), result.output


def test_json_is_always_in_english_faces():
    assert json.loads(solve("--hand", "7c 7q 7f", "--json").output)["laid"] == ["7H", "7D", "7C"]
    assert json.loads(solve("--hand", "r1 b1 j", "--json").output)["laid"] == ["AH", "AC", "X"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_table_can_come_from_standard_input(encoding):
    result = solve("--table", "-", "--hand", "7H", typed="4♥ 5♥ 6♥\r\n".encode(encoding))
    assert "Table: 4H 5H 6H 7H" in result.output


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--hand", "11H"], "'11H' is not a card"),
        (["--hand", "7H 7P"], "in English (H) and in Italian (P)"),
        (["--hand", "7H", "--suits", "italian"], "a suit (C, F, P, Q)"),
        (["--hand", "7F 7F 7F"], "too many of 7F"),
        (["--hand", "7H", "--lay-limit", "13"], "0<=x<=12"),
        (["--hand", "7H 7H 7H"], "too many of 7H"),
        (["--hand", "X 7H 8H"], "--jokers"),
        (["--hand", "7H", "--table", "2S 3S"], "[2S 3S] is not a meld: too short"),
        (["--hand", "R7 R7 R7"], "too many of R7"),
        (["--hand", "R7 J J J"], "too many of J"),
        (["--hand", "R7 7H"], "'7H' is not a tile"),
        (["--hand", "R7", "--table", "B2 B2 K2"], "[B2 B2 K2] is not a meld: repeated colour"),
        (["--hand", "7H " * 10_000], "at most 20000 characters"),
    ],
)
def test_an_impossible_position_is_named(arguments, named):
    result = solve(*arguments)
    assert result.exit_code == 2
    assert named in result.output
