"""A client that applies patches holds exactly the state that another is sent whole."""

import asyncio
import json
import re
import subprocess
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import get_args

import orjson
from hypothesis import given, settings
from hypothesis import strategies as st

from machiavelli import Rules, best_play
from machiavelli.engine.cards import cards_of
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.commands import Command
from machiavelli.protocol.hello import Hello
from machiavelli.web.line import Line
from machiavelli.web.patches import StateWriter, changes
from tests.harness.client import States, patched
from tests.harness.clock import ManualClock
from tests.harness.house import House, Tab
from tests.harness.push_service import Device

CARD = re.compile(r"(?:10|[2-9AJQK])[CDHS]\.\d|X\.\d")
KINDS = sorted(get_args(kind.model_fields["type"].annotation)[0] for kind in get_args(Command))
PUSH_ORIGIN = "http://127.0.0.1:9"
SUBSCRIPTION = Device(f"{PUSH_ORIGIN}/send", None).subscription
ONWARD = {"lobby": "start", "between_deals": "next_deal"}
RULES = [
    {"victory": "first_out", "jokers": 4, "joker_swap": True, "turn_seconds": 600},
    {"victory": "points", "deals": 2, "jokers": 4, "own_meld_first": True},
    {"max_penalties": 1, "jokers": 4, "correspondence": True, "turn_seconds": 86_400},
]

KEYS = st.sampled_from(["a", "b", "0", "1", "length"])
JSON = st.recursive(
    st.sampled_from([None, True, False, 2, 2.5, "a", "b"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=10,
)


def as_the_page_reads(sockets):
    script = Path(__file__).parents[1] / "frontend" / "net" / "apply-patches.js"
    done = subprocess.run(["node", script], input=orjson.dumps(sockets), capture_output=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_any_value_is_patched_into_any_other():
    sockets, states = [], []

    @settings(max_examples=120)
    @given(st.lists(JSON, min_size=2, max_size=4), st.lists(JSON, max_size=5), st.integers(0, 5))
    def check(values, queue, dropped):
        parts = [{"type": "state", "a": a} for a in (*values, queue, queue[dropped:] + values)]
        for old, new in pairwise(parts):
            assert patched(old, json.loads(orjson.dumps(changes(old, new)))) == new
        writer = StateWriter(patches=True)
        sockets.append([writer.frame(part, {"own": part["a"]}).decode() for part in parts])
        states.append([{**part, "own": part["a"]} for part in parts])

    check()
    assert as_the_page_reads(sockets) == states


class Page(Tab):
    """A Tab behind the real transport, which reads each frame's text for a hidden card."""

    def __init__(self, house, live, token, *, patches):
        super().__init__(house, live, token)
        self.texts, self.states, self._reader = [], [], States()
        self.guest.line = self.line = Line(self)
        self.line.greet(Hello(type="hello", patches=patches))

    def stop_receiving(self):
        self.closed = self.line.close_code

    def send(self, text):
        sent = json.loads(text)
        frame = self._reader.whole(sent)
        if frame["type"] == "state":
            self.texts.append(text.decode())
            self.states.append(frame)
            assert set(CARD.findall(text.decode())) <= self._may_see()
        super().send(json.dumps(frame))
        if frame["type"] == "draft":
            self.state["draft_at"] = frame["at"]

    def _may_see(self):
        state, draft = self.live.state, self.live.draft
        player = state.player_at(self.guest.seat(state))
        public = (*(state.game.table if state.game else ()), *(draft.table if draft else ()))
        return {*cards_of(public), *(player.hand if player else ())}


class Evening:
    """Random commands of every kind. Each token is open twice on one server: whole, and patched."""

    def __init__(self, houses, seed, done):
        self.houses, self.rng, self.done = houses, Random(seed), done
        self.rules = RULES[seed % len(RULES)] | {"hand_size": 3, "hints": True}
        self.pairs, self.pages = {}, []

    async def play(self):
        """A lobby, a whole match and what follows, with commands at random in every phase."""
        self.room, tokens = await self.houses[0].make(4, rules=self.rules)
        for token in (*tokens, None):
            await self.open(token)
        phase = None
        for _ in range(2000):
            state = await self.houses[0].state(self.room)
            if state.phase != phase:
                phase = state.phase
                await self.try_every_kind()
            if phase == "over":
                return
            await self.rng.choice([*[self.go_on] * 12, self.any_command, self.arrive])()
        raise AssertionError("the match does not end")

    def compare(self):
        for token, (whole, light) in [*self.pairs.items()]:
            assert (light.state, light.closed) == (whole.state, whole.closed)
            if light.closed:
                del self.pairs[token]

    async def open(self, token):
        for page in self.pairs.pop(token, ()):
            await page.leave()
        house = self.rng.choice(self.houses)
        live = await house.rooms.find(self.room)
        pair = [Page(house, live, token, patches=patches) for patches in (False, True)]
        for page in pair:
            page.closed = await live.enter(page.guest)
        if not any(page.closed for page in pair):
            self.pairs[token] = pair
            self.pages.append(pair[1])

    def seated(self):
        pages = [self.rng.choice(pair) for pair in self.pairs.values()]
        return [page for page in pages if page.state["you"] is not None]

    async def arrive(self):
        """Somebody sits down, or reconnects."""
        token = self.rng.choice([*self.pairs])
        if len(self.seated()) < 4:
            token = await self.rng.choice(self.houses).join(self.room, "Elsa")
        if not isinstance(token, Refusal):
            await self.open(token)

    async def lose_a_phone(self):
        """Its player is away for an hour, and comes back on another."""
        page = self.rng.choice(self.seated())
        player = page.each("id")[page.state["you"]]
        for each in self.pairs.pop(page.token):
            await each.leave()
        for house in self.houses:
            await (await house.rooms.find(self.room)).meet_peers()
        self.houses[0].clock.advance(4000)
        for kind in ("nudge", "mind", self.rng.choice(["new_link", "ping"])):
            await self.any_command(kind, player=player)
        if not isinstance(claim := await self.houses[0].claim(self.room, player), Refusal):
            await self.open(claim)
            await self.any_command("admit", agree=True)
        await self.open(page.token)
        await self.any_command("confirm")

    async def go_on(self):
        for page in self.seated():
            state = page.state
            if state["phase"] in ("lobby", "between_deals") or state["paused"]:
                await self.any_command(ONWARD.get(state["phase"], "resume"))
                return
            if state["turn"] == state["you"]:
                opened = state["players"][state["you"]]["opened"]
                rules = Rules(**state["rules"])
                play = best_play(state["table"], state["hand"], rules, opened=opened)
                await self.send(page, "draft", table=play.table)
                await self.send(page, "play" if play.laid else "draw", table=play.table)
                return
        await self.arrive()

    async def try_every_kind(self):
        if not all(self.done[kind] for kind in ("nudge", "mind", "new_link", "confirm")):
            await self.lose_a_phone()
        untried = [kind for kind in KINDS if not self.done[kind]]
        self.rng.shuffle(untried)
        for kind in sorted(untried, key=lambda kind: kind in ("start", "next_deal", "rematch")):
            await self.any_command(kind)

    async def any_command(self, kind=None, **fields):
        """By each seat in turn, until one may."""
        kind = kind or self.rng.choice(KINDS)
        for page in self.seated():
            if not page.closed and await self.send(page, kind, **fields):
                return

    async def send(self, page, kind, **fields):
        await page.live.current_state()
        answer = await page.ask(kind, **self.fields(page.state) | fields)
        self.done[kind] += answer["type"] == "ok"
        self.compare()
        if "token" in answer:
            await self.open(answer["token"])
        return answer["type"] == "ok"

    def fields(self, state):
        """For any command, as each ignores those of the others."""
        rng = self.rng
        return {
            **{"table": state["table"], "player": rng.choice(state["players"])["id"]},
            **{"on": rng.random() < 0.7, "agree": rng.random() < 0.8, "number": 1, "players": 0},
            **{"name": rng.choice("ABC"), "text": "Ciao", "title": rng.choice(["Casa", None])},
            **{"level": "easy", "rules": self.rules},
            **{"subscription": SUBSCRIPTION, "endpoint": SUBSCRIPTION["endpoint"]},
            "claim": next((claim["id"] for claim in state["claims"]), 0),
            "recovery": next((recovery["id"] for recovery in state["recoveries"]), 0),
        }


async def test_over_whole_matches_with_every_kind_of_command(database_url):
    """On PostgreSQL there are two servers. It goes on until every kind has been carried out."""
    clock, done, pages = ManualClock(), Counter(), []
    count = 2 if database_url.startswith("postgresql") else 1
    houses = [
        await House(database_url, clock, push_origins=PUSH_ORIGIN).start() for _ in range(count)
    ]
    try:
        for seed in range(30):
            evening = Evening(houses, seed, done)
            await evening.play()
            pages += evening.pages
            if seed >= len(RULES) - 1 and all(done[kind] for kind in KINDS):
                break
    finally:
        await asyncio.gather(*(house.stop() for house in houses))
    assert [kind for kind in KINDS if not done[kind]] == []
    assert "played" in {state["ending"] for page in pages for state in page.states}
    assert all('"type":"patch"' in text for page in pages for text in page.texts[1:])
    assert as_the_page_reads([page.texts for page in pages]) == [page.states for page in pages]


def test_a_socket_gets_what_it_asks_for_and_a_move_is_small(server, connect):
    room, tokens = server.make_room("Ada", "Bruno", "Carla", "Dino")
    light = [connect(server, room, token, patches=True, echo=False) for token in tokens]
    whole = [connect(server, room, token) for token in tokens]
    light[0].do("start")
    turn = light[0].state["turn"]
    mover, twin, other = light[turn], whole[turn], light[turn - 1]
    mover.do("draft", table=[mover.sync()["hand"][:1]])
    assert (mover.state["draft"], bool(twin.sync()["draft"])) == (None, True)
    assert other.sync()["draft"] == twin.state["draft"]
    mover.do("draw", table=[])
    for patched_client, plain in zip(light, whole, strict=True):
        assert patched_client.sync() == plain.sync()
        [*_, patch] = (text for text in patched_client.texts if '"type":"patch"' in text)
        assert len(patch) < 600
        assert not any('"type":"patch"' in text for text in plain.texts)
        assert set(CARD.findall("".join(patched_client.texts))) <= {
            *plain.state["hand"],
            twin.state["hand"][0],
        }
