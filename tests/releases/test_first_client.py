"""A program written from the first release's docs/protocol.md, and nothing else, plays a match.

It shares no code with the server or with the other tests' client, and must never need a change.
"""

import json
import uuid
from contextlib import ExitStack
from itertools import combinations

import httpx
from websockets.sync.client import connect

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
STATE_FIELDS = {
    *("phase", "move", "match", "deal", "you", "hand", "drawn", "turn", "dealer", "host", "table"),
    *("draft", "stock", "players", "rules", "practice", "capacity", "watchers", "now", "deadline"),
    *("paused", "end_votes", "waits", "result", "winners", "history", "build"),
}
PLAYER_FIELDS = {
    *("seat", "id", "name", "cards", "penalties", "excluded", "wins", "connected", "away_since"),
    *("bot", "minded", "assisted"),
}


class Seat:
    def __init__(self, socket, token):
        self.socket, self.chat, self.state = socket, [], None
        socket.send(json.dumps({"type": "hello", "token": token}))
        assert self.read()["type"] == "state"

    def read(self):
        frame = json.loads(self.socket.recv(30))
        if frame["type"] == "state":
            assert frame.keys() >= STATE_FIELDS
            assert all(player.keys() >= PLAYER_FIELDS for player in frame["players"])
            assert frame["phase"] in ("lobby", "playing", "between_deals", "over")
            assert frame["move"] >= (self.state or frame)["move"]
            self.state = frame
        elif frame["type"] == "draft":
            self.state["draft"] = frame["table"]
        elif frame["type"] == "chat":
            self.chat += frame["lines"]
        return frame

    def send(self, kind, **fields):
        """The `ok` or `error` that answers it."""
        command = {"type": kind, "id": uuid.uuid4().hex, **fields}
        self.socket.send(json.dumps(command))
        while True:
            frame = self.read()
            if frame["type"] in ("ok", "error") and frame["id"] == command["id"]:
                return frame

    def do(self, kind, **fields):
        answer = self.send(kind, **fields)
        assert answer["type"] == "ok", answer
        return answer

    def wait_for(self, condition):
        while not condition(self.state):
            self.read()

    def take_turn(self, watcher):
        move, table = self.state["move"], self.state["table"]
        trio = next(filter(is_set, combinations(self.state["hand"], 3)), None)
        better = [*table, list(trio)] if trio else self.do("hint", move=move)["table"]
        if sum(map(len, better)) > sum(map(len, table)):
            self.do("draft", move=move, table=better)
            watcher.wait_for(lambda state: state["move"] == move and state["draft"])
            self.do("play", move=move, table=better)
        else:
            self.do("draw", move=move)
        assert self.send("draw", move=move)["code"] == "stale"


def is_set(cards):
    faces = [card.split(".")[0] for card in cards]
    return len(set(faces)) == 3 and any(all(f[:-1] == rank for f in faces) for rank in RANKS)


def test_two_people_and_a_bot_play_a_match_and_sit_down_to_another(server):
    with ExitStack() as stack:
        http = stack.enter_context(httpx.Client(base_url=server.url, trust_env=False, timeout=30))
        assert http.get("/api/info").json()["password_required"] is False
        rules = {"hand_size": 3, "jokers": 4, "max_penalties": 1, "hints": True}
        made = http.post("/api/rooms", json={"name": "Ada", "rules": rules})
        assert (made.status_code, made.json()["seat"]) == (201, 0)
        room, request = made.json()["room"], {"name": "Ada", "key": uuid.uuid4().hex}
        joined = http.post(f"/api/rooms/{room}/seats", json=request).json()
        assert (
            http.post(f"/api/rooms/{room}/seats", json=request).json()["token"] == joined["token"]
        )

        def open_seat(token):
            address = f"{server.url.replace('http', 'ws')}/ws/{room}"
            return Seat(stack.enter_context(connect(address, proxy=None, max_queue=None)), token)

        host, guest, watcher = map(open_seat, (made.json()["token"], joined["token"], None))
        assert len({player["name"] for player in host.state["players"]}) == 2
        guest.do("rename", name="Bruno")
        assert guest.send("start")["code"] == "forbidden"
        for _ in range(2):
            host.do("add_bot", level="easy")
        host.do("remove", seat=3)
        for _ in range(2):
            host.do("start", id="sent twice")
        late = http.post(f"/api/rooms/{room}/seats", json={"name": "Carla"})
        assert (late.status_code, late.json()["code"]) == (409, "started")

        while True:
            host.wait_for(lambda state: state["phase"] != "playing" or state["turn"] != 2)
            if host.state["phase"] == "over":
                break
            if host.state["phase"] == "between_deals":
                out = host.state["players"][0]["excluded"]
                (guest if out else host).do("next_deal")
            else:
                mover = (host, guest)[host.state["turn"]]
                mover.do("ping")
                mover.take_turn(watcher)
            host.do("ping")

        assert host.state["result"]["outcome"] in ("out", "blocked", "last_left")
        winners = host.state["winners"]
        assert winners
        guest.do("chat", text="Ancora?")
        guest.do("rematch")
        watcher.do("ping")
        assert (watcher.state["you"], watcher.state["hand"]) == (None, [])
        assert [(line["name"], line["text"]) for line in watcher.chat] == [("Bruno", "Ancora?")]
        summary = http.get(f"/api/rooms/{room}").json()
        assert summary["phase"] == "lobby"
        assert [player["wins"] for player in summary["players"]] == [s in winners for s in range(3)]
        assert http.get(f"/api/rooms/{room}/record").status_code == 200
