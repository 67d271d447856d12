"""Judged plays and read jokers, which the page's own judge is held to as well."""

import json
from pathlib import Path

import pytest

from machiavelli import Rules
from machiavelli.engine.cards import as_table, cards_of
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.scoring import meld_worth
from machiavelli.engine.shapes import readings
from machiavelli.engine.tables import judge_play


def fixture(name):
    return json.loads((Path(__file__).parents[1] / "fixtures" / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "case", fixture("plays.json") + fixture("house_plays.json"), ids=lambda case: case["name"]
)
def test_a_play_is_judged_as_the_fixture_says(case):
    table, proposed = as_table(case["table"]), as_table(case["proposed"])
    rules = Rules(**case["rules"])
    verdict = judge_play(table, case["hand"], proposed, rules, opened=case["opened"])
    if isinstance(verdict, Refusal):
        assert verdict.code == case["refusal"]
        assert "data" not in case or verdict.data == case["data"]
    else:
        assert case["refusal"] is None
        assert set(verdict) == set(cards_of(proposed)) - set(cards_of(table))


@pytest.mark.parametrize("case", fixture("readings.json"), ids=lambda case: " ".join(case["meld"]))
def test_jokers_are_read_and_valued_as_the_fixture_says(case):
    assert list(map(list, readings(case["meld"], case["ace"]))) == case["readings"]
    for scoring, worth in case["worth"].items():
        assert meld_worth(case["meld"], Rules(ace=case["ace"], scoring=scoring)) == worth
