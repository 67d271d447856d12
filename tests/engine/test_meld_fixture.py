"""The page has its own meld check; tests/frontend/model/melds.test.js reads this fixture too."""

import json
import random
import subprocess
from pathlib import Path
from typing import get_args

from machiavelli.engine.cards import RANKS, SUITS
from machiavelli.engine.melds import Fault, meld_fault
from machiavelli.engine.rules import Ace, Rules

ROOT = Path(__file__).parents[2]
CASES = json.loads((ROOT / "tests/fixtures/melds.json").read_text())

JUDGE = """
import { readFileSync } from "node:fs";
import { meldFault } from "./frontend/js/model/melds.js";
const cases = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(cases.map(([cards, ace]) => meldFault(cards, { ace }))));
"""


def test_the_engine_names_every_fault_of_the_fixture():
    judged = [
        {**case, "fault": meld_fault(case["cards"].split(), Rules(ace=case["ace"]))}
        for case in CASES
    ]
    assert judged == CASES
    assert {case["fault"] for case in CASES} == {None, *get_args(Fault)}


def near_meld(rng):
    if rng.random() < 0.3:
        rank = rng.choice(RANKS)
        cards = [rank + suit for suit in rng.sample(SUITS, rng.randint(1, 4))]
    else:
        suit, start = rng.choice(SUITS), rng.randrange(13)
        cards = [RANKS[(start + place) % 13] + suit for place in range(rng.randint(2, 15))]
    for _ in range(rng.randint(0, 3)):
        other = rng.choice(["X", "X", rng.choice(cards), rng.choice(RANKS) + rng.choice(SUITS)])
        place = rng.randrange(len(cards))
        cards[place : place + rng.randint(0, 1)] = [other]
    return rng.sample(cards, len(cards))


def test_the_page_and_the_engine_agree_on_random_near_melds():
    rng = random.Random(1469)
    cases = [(near_meld(rng), rng.choice(get_args(Ace))) for _ in range(10_000)]
    answers = subprocess.check_output(
        ["node", "--input-type=module", "--eval", JUDGE], input=json.dumps(cases).encode(), cwd=ROOT
    )
    for (cards, ace), fault in zip(cases, json.loads(answers), strict=True):
        assert fault == meld_fault(cards, Rules(ace=ace)), (cards, ace)
