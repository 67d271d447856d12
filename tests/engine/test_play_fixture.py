"""Judged plays, which the page's own judge is held to as well."""

import json
from pathlib import Path

import pytest

from machiavelli import Rules
from machiavelli.engine.cards import as_table, cards_of
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.tables import judge_play

PLAYS = json.loads((Path(__file__).parents[1] / "fixtures/plays.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", PLAYS, ids=lambda case: case["name"])
def test_a_play_is_judged_as_the_fixture_says(case):
    table, proposed = as_table(case["table"]), as_table(case["proposed"])
    rules = Rules(**case["rules"])
    verdict = judge_play(table, case["hand"], proposed, rules, opened=case["opened"])
    if isinstance(verdict, Refusal):
        assert verdict.code == case["refusal"]
    else:
        assert case["refusal"] is None
        assert set(verdict) == set(cards_of(proposed)) - set(cards_of(table))
