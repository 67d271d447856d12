"""A seeded search through every route of a profile, by a rival who was let into Ada's seat."""

import json
from random import Random

import pytest

from machiavelli.rooms.decide import holds
from machiavelli.rooms.decide.access import actor_of
from machiavelli.rooms.model.tokens import hash_token
from tests.harness.site import subscription

SOLVED = {"moves": 5, "seconds": 60, "hints": 0, "shown": False}


class Rival:
    """He keeps every key, code and token that he is ever given, and knows Ada's ids."""

    def __init__(self, site, room, tokens, device, rng):
        self.site, self.room, self.tokens, self.rng = site, room, tokens, rng
        self.keys, self.codes, self.devices, self.heard = [], ["WRONG234"], [device], ""

    async def step(self):
        pick, room = self.rng.choice, self.room
        key, token, player = pick(self.keys or [""]), pick(self.tokens), pick((0, 0, 1))
        requests = [
            ("POST", "me", {"name": "Ada"}),
            *[("POST", "me/tables", {"room": room, "token": token, "guest": pick((True, False))})]
            * 4,
            *[("POST", f"me/tables/{room}/token", {"player": player})] * 4,
            ("POST", f"rooms/{room}/tokens", {}),
            ("DELETE", f"me/tables/{room}?player={player}", {}),
            ("PATCH", f"me/tables/{room}", {"muted": True}),
            ("POST", pick(("me/pairings", "me/recovery")), {}),
            ("POST", pick(("me/devices", "me/peek")), {"code": pick(self.codes)}),
            ("POST", "me/merge", {"key": pick(self.keys or [""])}),
            *[("DELETE", "me/devices", {})] * 2,
            ("DELETE", pick(("me", *[f"me/devices/{pick(self.devices)}"] * 4)), {}),
            ("PUT", "me/push", {"subscription": subscription("rival")}),
            ("PUT", "me/daily/2027-01-15", SOLVED | {"moves": 99}),
            ("GET", pick(("me", "me/record", "me/data")), {}),
            ("DELETE", f"rooms/{room}", {}),
        ]
        method, path, body = pick(requests)
        browser = self.site.browser()
        browser.key = token if path.startswith("rooms") else key
        answer = await browser.ask(method, path, body)
        assert answer.status_code < 500
        self.heard += answer.text
        got = json.loads(answer.text or "{}") if answer.is_success else {}
        for name, known in (("key", self.keys), ("token", self.tokens), ("code", self.codes)):
            known += [got[name]] if name in got else []
        self.devices += [device["id"] for device in got.get("devices", ())]
        if answer.status_code == 401 and key:
            self.keys.remove(key)


async def search(site, recover, seed):
    (room, tokens), (secret, others) = await site.dealt(), await site.make()
    ada = await site.person("Ada", (room, tokens[0]), (secret, others[0]))
    await ada.subscribe("ada")
    await ada.do("PUT", "me/daily/2027-01-15", SOLVED)
    given, before = await ada.token(room), await ada.me()
    doubted = await recover(await site.connect(room, tokens[1]))
    rival = Rival(site, room, [doubted, tokens[1]], await ada.id(), Random(seed))
    rival.keys.append((await site.person("Bruno")).key)
    hers = await site.connect(room, given)

    def his_ways_into_her_seat():
        state, now = hers.live.state, site.clock.now()
        actors = (actor_of(state, hash_token(token), now) for token in rival.tokens)
        return [actor for actor in actors if actor and actor.seat == 0]

    for _ in range(120):
        await rival.step()
        assert not any(actor.confirmed for actor in his_ways_into_her_seat())
        assert hers.closed is None and await site.opens(room, tokens[0])
    after = await ada.me()
    assert [table["muted"] for table in after["tables"]] == [False, False]
    assert (after["devices"], after["daily"]) == (before["devices"], before["daily"])
    seen = await ada.do("GET", f"rooms/{room}/daily", headers={"X-Machiavelli-Key": given})
    assert seen["results"][0] == {"player": 0, **SOLVED}

    await hers.do("confirm", recovery=hers.state["recoveries"][0]["id"], agree=False)
    for _ in range(30):
        await rival.step()
        assert not his_ways_into_her_seat()
    assert secret not in rival.heard and before["id"] not in rival.heard


@pytest.mark.parametrize("seed", range(3))
async def test_no_profile_gives_more_than_its_token_or_tells_of_another(site, recover, seed):
    await search(site, recover, seed)


def _hold_of_no_parent(state, brought, _replaced, hold):
    return [holds.ev.TokenAdded(state.seat_with(brought), hold, hold=True)]


@pytest.mark.parametrize(
    ("guard", "instead"), [("may", lambda *_: None), ("take_hold", _hold_of_no_parent)]
)
async def test_the_search_finds_the_hole_when_a_guard_is_taken_out(
    site, recover, monkeypatch, guard, instead
):
    monkeypatch.setattr(holds, guard, instead)
    with pytest.raises(AssertionError):
        await search(site, recover, 0)
