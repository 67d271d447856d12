"""The solver's own hints, followed in the page's model by a careless hand."""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from machiavelli import best_play
from tests.solver.positions import ALL_RULES, random_position

FOLLOWER = Path(__file__).parent / "model/follow-hints.js"
HINTS = 96
PAGE_RULES = ("ace", "lay_limit", "own_meld_first", "joker_swap", "opening_points")


def hint(seed):
    rules = replace(
        ALL_RULES[seed % len(ALL_RULES)],
        lay_limit=(0, 0, 3, 0, 8)[seed % 5],
        own_meld_first=seed % 7 == 0,
        opening_points=20 if seed % 11 == 0 else 0,
    )
    if seed % 4 == 1:
        rules = replace(rules, jokers=4, joker_swap=True)
    table, hand = random_position(rules, seed, most_melds=9, most_held=9)
    play = best_play(table, hand, rules, opened=False)
    return {
        "seed": seed,
        "rules": {key: getattr(rules, key) for key in PAGE_RULES},
        "turn": {"found": table, "hand": hand, "opened": False},
        "goal": play.table,
        "laid": len(play.laid),
    }


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_twins_undos_and_stray_moves_never_leave_a_false_step():
    hints = [hint(seed) for seed in range(HINTS)]
    assert sum(each["laid"] > 2 for each in hints) > HINTS / 3
    run = subprocess.run(
        ["node", FOLLOWER], input=json.dumps(hints), capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    done = json.loads(run.stdout)
    assert min(done[kind] for kind in ("whole", "part", "twin", "stray", "undo")) > 30, done
    assert done["swap"] > 2, done
