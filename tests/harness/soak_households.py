"""A profile in the soak: it holds a seat and a guest's, saves results and pairs more devices."""

import asyncio
from contextlib import suppress
from datetime import date, timedelta

import httpx

from machiavelli.profiles.daily import FIRST_DAY
from machiavelli.rooms.model.tokens import hash_token

_MOST_DEVICES = 6
_MEAN_PAUSE = 2


def _as(key):
    return {"X-Machiavelli-Key": key}


class Household:
    """`tokens` are those of its one shared device, for its own seat and then its guest's."""

    def __init__(self, server, room, seat_tokens):
        self._oddities, self.last_look = [], None
        self._keys = [server.http.post("/api/me", json={"name": "Ada"}).json()["key"]]
        self._path, self.tokens, mine = f"/api/me/tables/{room}/token", [], _as(self._keys[0])
        for player, token in enumerate(seat_tokens):
            held = {"room": room, "token": token, "guest": player > 0}
            server.http.post("/api/me/tables", json=held, headers=mine).raise_for_status()
            given = server.http.post(self._path, json={"player": player}, headers=mine)
            self.tokens.append(given.json()["token"])
        first = {"moves": 1, "seconds": 1, "hints": 0, "shown": False}
        server.http.put(f"/api/me/daily/{FIRST_DAY}", json=first, headers=mine).raise_for_status()
        self._results, self._device_tokens = {str(FIRST_DAY): first}, {}

    async def live(self, servers, traffic, rng):
        """Until cancelled. Only what a server has acknowledged is noted."""
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=10) as http:
            while True:
                await asyncio.sleep(rng.uniform(0, 2 * _MEAN_PAUSE))
                http.base_url, http.headers = rng.choice(servers).url, _as(rng.choice(self._keys))
                try:
                    with suppress(httpx.TransportError):
                        await self._save_a_result(http, rng)
                        await self._fetch_a_token(http, rng)
                        if len(self._keys) < _MOST_DEVICES:
                            await self._pair(http)
                            traffic.counts["devices paired"] += 1
                except httpx.HTTPStatusError as error:
                    if error.response.status_code != 503:
                        self._oddities.append(f"{error.request.url}: {error.response.text}")

    async def _save_a_result(self, http, rng):
        """Each day has one result, however often it is sent."""
        number = rng.randint(1, (date.today() - FIRST_DAY).days)
        day, result = FIRST_DAY + timedelta(number), {"moves": number, "seconds": 9}
        result |= {"hints": 0, "shown": False}
        (await http.put(f"/api/me/daily/{day}", json=result)).raise_for_status()
        self._results[str(day)] = result

    async def _fetch_a_token(self, http, rng):
        player = rng.randrange(len(self.tokens))
        answer = await http.post(self._path, json={"player": player})
        token, device = answer.raise_for_status().json()["token"], http.headers["X-Machiavelli-Key"]
        if self._device_tokens.setdefault((device, player), token) != token:
            self._oddities.append("a device was given another token for the same seat")

    async def _pair(self, http):
        code = (await http.post("/api/me/pairings")).raise_for_status().json()["link_code"]
        http.headers = {}
        paired = await http.post("/api/me/devices", json={"code": code})
        self._keys.append(paired.raise_for_status().json()["key"])

    def take_last_look(self, server):
        for key in self._keys:
            self.last_look = server.http.get("/api/me", headers=_as(key)).raise_for_status().json()
        self.last_look["record"] = server.http.get("/api/me/record", headers=_as(key)).json()

    def faults(self, state, winners, counts):
        """Against the last state of the room's log, and the winners of each of its matches."""
        me, found = self.last_look, [*self._oddities]
        counts["daily results acknowledged"] += len(self._results)
        for day, result in self._results.items():
            if not result.items() <= me["daily"].get(day, {}).items():
                found.append(f"the result of {day} is lost")
        if len(me["devices"]) < len(self._keys):
            found.append("a device is lost")
        if any(state.seat_with(hash_token(t)) != p for (_, p), t in self._device_tokens.items()):
            found.append("a device's token is lost")
        rows = sorted((t["player"], t["guest"], t["phase"], t["turn"]) for t in me["tables"])
        if rows != [(player, player > 0, state.phase, state.turn) for player in (0, 1)]:
            found.append(f"its tables are {rows}, and the log's is {state.phase} at {state.turn}")
        record = (me["record"]["played"], me["record"]["won"])
        if record != (len(winners), sum(0 in each for each in winners)):
            found.append(f"its record is {record}, and the log's winners are {winners}")
        return [("profile", sentence) for sentence in found]
