"""Somebody with only the link, on an evening when nobody is there."""

import json
import re
from collections import Counter
from random import Random

import pytest

from machiavelli.engine.cards import cards_of
from machiavelli.protocol.requests import ScorebookQuery
from machiavelli.rooms.live import reports
from machiavelli.rooms.live.standings import scorebook
from machiavelli.rooms.log.archive import deal_story
from machiavelli.rooms.log.scorebook import finished_sheets
from tests.harness.house import DAY

CARD = re.compile(r"(?:10|[2-9AJQK])[CDHS]\.\d")
FAMILY = (0, 1, 2)
PLAIN = [
    "start",
    "rematch",
    "ready",
    "next_deal",
    "vote_end",
    "draw",
    "resume",
    "leave",
    "revoke",
    "nudge",
    "resign",
]
AIMED = ["new_link", "pass_host", "hand_over", "remove", "put_out", "resign", "mind", "assist"]


async def leave_table(house, left_in, over_days):
    rules = {"correspondence": over_days, "turn_seconds": 60}
    family = await house.gather(3, rules=rules)
    if left_in != "lobby":
        await family[0].do("start")
    if left_in == "over":
        await family[1].do("resign")
        await family[2].do("resign")
    await house.restart(down_for=7 * DAY)
    return family[0].room


async def try_something(house, room, tabs, rng):
    tab, player = rng.choice(tabs), rng.randrange(6)
    match rng.choice(["plain", "plain", "aimed", "aimed", "claim", "join", "wait", "set up"]):
        case "plain":
            kind, fields = rng.choice(PLAIN), {}
        case "aimed":
            kind, fields = rng.choice(AIMED), {"player": player}
        case "set up":
            kind, fields = rng.choice(
                [
                    ("start", {"without": [rng.choice(FAMILY)]}),
                    ("start_when", {"players": 2}),
                    ("set_rules", {"rules": {"turn_seconds": 10, "auto_draw": True}}),
                ]
            )
        case "claim":
            if not isinstance(token := await house.claim(room, rng.choice(FAMILY)), str):
                return None
            tabs.append(await house.connect(room, token))
            for each in tabs[:-1]:
                await each.ask("admit", claim=tabs[-1].state["claim"])
            return "claim"
        case "join":
            if len(tabs) < 3 and isinstance(token := await house.join(room, "Ada"), str):
                tabs.append(await house.connect(room, token))
            return None
        case "wait":
            return await house.wait(125)
    answer = await tab.ask(kind, **fields)
    if "token" in answer:
        tabs.append(await house.connect(room, answer["token"]))
    return kind if answer["type"] == "ok" else None


@pytest.mark.parametrize("over_days", [False, True])
@pytest.mark.parametrize("left_in", ["lobby", "playing", "over"])
async def test_no_series_of_commands_reaches_a_hand_a_seat_or_the_owners_power(
    house, left_in, over_days
):
    done = Counter()
    for seed in range(3):
        room, rng = await leave_table(house, left_in, over_days), Random(seed)
        tabs = [await house.connect(room, await house.join(room, "Eve"))]
        for _ in range(60):
            # A claimant's socket can do nothing, so mostly the seated ones act.
            seated = [tab for tab in tabs if tab.state["you"] is not None and not tab.closed]
            acting = seated or [await house.connect(room, await house.join(room, "Eve"))]
            done[await try_something(house, room, acting, rng)] += 1
            tabs = [*{id(tab): tab for tab in (*tabs, *acting)}.values()]
            state = await house.state(room)
            assert (state.owner_id, state.rightful_host_id, state.members[0].id) == (0, 0, 0)
            theirs = [seat for seat, member in enumerate(state.members) if member.id in FAMILY]
            assert len(theirs) == len(FAMILY)
            assert not any(tab.guest.seat(state) in theirs for tab in tabs)
            if state.phase == "playing":
                held = cards_of(p.hand for p in map(state.player_at, theirs) if p)
                seen = [tab.state for tab in tabs if not tab.closed]
                seen.append(await public_reports(house, room, state))
                assert {*held, *state.game.stock}.isdisjoint(CARD.findall(json.dumps(seen)))
    assert done["claim"]
    assert left_in == "playing" or done["start"]


async def public_reports(house, room, state):
    live = await house.rooms.find(room)
    story = await deal_story(house.store, room, state, live.journal.seq)
    sheets = await finished_sheets(house.store, room, state)
    book = scorebook(state, sheets, ScorebookQuery())
    return repr([reports.summary(live), reports.story(state, story), book])
