import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from machiavelli.cli import main


def solve(*arguments, typed=None):
    return CliRunner().invoke(main, ["solve", *arguments], input=typed)


def test_the_manual_s_example_prints_what_the_manual_shows():
    manual = (Path(__file__).parents[2] / "docs/solver.md").read_text(encoding="utf-8")
    arguments, shown = re.search(r"\$ machiavelli solve (.*?)\n(.*?)```", manual, re.S).groups()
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_table_can_come_from_standard_input(encoding):
    result = solve("--table", "-", "--hand", "7H", typed="4♥ 5♥ 6♥\r\n".encode(encoding))
    assert "Table: 4H 5H 6H 7H" in result.output


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--hand", "1H"], "'1H' is not a card"),
        (["--hand", "7H 7H 7H"], "too many of 7H"),
        (["--hand", "X 7H 8H"], "--jokers"),
        (["--hand", "7H", "--table", "2S 3S"], "[2S 3S] is not a meld: too short"),
        (["--hand", "7H " * 10_000], "at most 20000 characters"),
    ],
)
def test_an_impossible_position_is_named(arguments, named):
    result = solve(*arguments)
    assert result.exit_code == 2
    assert named in result.output
