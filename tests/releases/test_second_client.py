"""A program written from the second release's docs/protocol.md, and nothing else, runs a table.

It shares no code with the server or with the other tests' client, and must never need a change.
"""

import json
import uuid
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

STATE_FIELDS = {
    *("phase", "move", "match", "deal", "you", "hand", "drawn", "turn", "dealer", "host", "table"),
    *("stand_in", "draft", "draft_at", "stock", "players", "title", "owner", "rules", "practice"),
    *("capacity", "locked", "start_when", "watchers", "claims", "claim", "now", "deadline"),
    *("paused", "paused_by", "end_votes", "waits", "stalled_at", "nudge_at", "result", "winners"),
    *("ending", "history", "build"),
}
PLAYER_FIELDS = {
    *("seat", "id", "name", "colour", "cards", "penalties", "points", "opened", "excluded", "met"),
    *("sitting_out", "put_out", "ready", "wins", "connected", "away_since", "bot", "minded"),
    "assisted",
}
SUMMARY_FIELDS = {
    *("room", "title", "phase", "practice", "capacity", "locked", "start_when", "rules", "owner"),
    *("match", "deal", "move", "turn", "deadline", "paused", "winners", "updated", "players"),
}
MATCH_FIELDS = {
    *("match", "started", "ended", "ending", "rules", "players", "winners", "deals", "results")
}
STANDING_FIELDS = {"player", "name", "colour", "bot", "seated", "matches", "wins", "deals_won"}
RULES = {"victory": "points", "deals": 2, "hand_size": 3, "jokers": 4, "hints": True}


class Seat:
    def __init__(self, socket, token):
        self.socket, self.token, self.state = socket, token, None
        socket.send(json.dumps({"type": "hello", "token": token}))
        assert self.read()["type"] == "state"

    @property
    def me(self):
        return self.state["players"][self.state["you"]]

    def read(self):
        frame = json.loads(self.socket.recv(30))
        if frame["type"] == "state":
            assert frame.keys() >= STATE_FIELDS
            assert all(player.keys() >= PLAYER_FIELDS for player in frame["players"])
            assert all(news.keys() >= {"n", "at", "kind"} for news in frame["history"])
            self.state = frame
        elif frame["type"] == "draft":
            self.state |= {"draft": frame["table"], "draft_at": frame["at"]}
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

    def closes_with(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.wait_for(lambda _: False)
        return closed.value.rcvd.code

    def take_turn(self):
        self.do("ping")
        move, at = self.state["move"], self.state["now"]
        hint = self.do("hint", move=move)
        if hint["laid"]:
            self.do("draft", move=move, table=hint["steps"][-1]["table"], at=at)
            assert self.state["draft"] == hint["steps"][-1]["table"]
            older = self.send("draft", move=move, table=self.state["table"], at=at - 1)
            assert older["code"] == "superseded"
            self.do("play", move=move, table=hint["table"])
        else:
            self.do("draw", move=move)
        assert self.state["move"] > move


def bearer(seat):
    return {"Authorization": f"Bearer {seat.token}"}


def test_a_family_plays_for_points_recovers_a_seat_and_closes_its_table(server):
    with ExitStack() as stack:
        http = stack.enter_context(httpx.Client(base_url=server.url, trust_env=False, timeout=30))
        assert http.get("/api/info").json().keys() >= {"password_required", "share_url", "push_key"}
        body = {"name": "Ada", "title": "Domenica", "rules": RULES}
        made = http.post("/api/rooms", json=body).json()
        room, path = made["room"], f"/api/rooms/{made['room']}"
        [kept] = http.get("/api/seats").json()["seats"]
        assert (kept["room"], kept["token"]) == (room, made["token"])

        def open_seat(token):
            address = f"{server.url.replace('http', 'ws')}/ws/{room}"
            return Seat(stack.enter_context(connect(address, proxy=None, max_queue=None)), token)

        def join(name, **more):
            return open_seat(
                http.post(f"{path}/seats", json={"name": name, **more}).json()["token"]
            )

        ada, bruno, carla = open_seat(made["token"]), join("Bruno"), join("Carla")
        ada.do("start", without=[carla.me["id"]], match=0)
        assert ada.send("pause", match=7)["code"] == "stale"
        dino = join("Dino", next=True)
        assert dino.me["sitting_out"]
        ada.do("put_out", player=dino.me["id"])
        assert dino.closes_with() == 4401
        ada.do("lock", on=True)
        refused = http.post(f"{path}/seats", json={"name": "Elsa", "next": True})
        assert (refused.status_code, refused.json()["code"]) == (409, "locked")

        while ada.state["phase"] != "over":
            if ada.state["phase"] == "between_deals":
                assert all(http.get(f"{path}/deal").json()["hands"][s] is not None for s in (0, 1))
                ada.do("ready", on=True)
                bruno.do("ready", on=True)
            else:
                (ada, bruno)[ada.state["turn"]].take_turn()
            ada.do("ping")
        assert (ada.state["ending"], ada.state["result"]["deal"]) == ("played", 2)
        winners = [ada.state["players"][seat]["id"] for seat in ada.state["winners"]]
        book = http.get(f"{path}/scorebook").json()
        assert book.keys() >= {"matches", "next", "current", "head_to_head", "progress"}
        [match] = book["matches"]
        assert match.keys() >= MATCH_FIELDS
        assert (match["winners"], match["deals"]) == (winners, 2)
        assert all(row.keys() >= STANDING_FIELDS for row in book["standings"])
        assert sorted(row["player"] for row in book["standings"] if row["wins"]) == winners

        bruno.socket.close()
        ada.wait_for(lambda state: not state["players"][1]["connected"])
        claim = http.post(f"{path}/claims", json={"player": bruno.me["id"]}).json()
        phone = open_seat(claim["token"])
        assert (phone.state["you"], phone.state["claim"]) == (None, claim["claim"])
        ada.wait_for(lambda state: state["claims"])
        assert ada.state["claims"][0]["code"] == claim["code"]
        assert ada.me["id"] in ada.state["claims"][0]["admitters"]
        ada.do("admit", claim=claim["claim"], agree=True)
        phone.wait_for(lambda state: state["you"] == 1)
        for seat in (carla, phone, ada):
            seat.send("ready", on=True)
        ada.wait_for(lambda state: state["phase"] == "lobby")

        laptop = open_seat(http.post(f"{path}/tokens", headers=bearer(ada)).json()["token"])
        laptop.do("revoke")
        assert ada.closes_with() == 4401
        held = [{"room": room, "token": seat.token} for seat in (ada, laptop)]
        statuses = http.post("/api/seats", json={"seats": held}).json()["seats"]
        assert [seat["status"] for seat in statuses] == ["unseated", "seated"]
        laptop.do("hand_over", player=carla.me["id"])
        carla.do("set_title", title="Sabato")
        summary = http.get(path).json()
        assert summary.keys() >= SUMMARY_FIELDS
        assert (summary["title"], summary["owner"]) == ("Sabato", carla.me["id"])
        assert http.delete(path, headers=bearer(laptop)).status_code == 403
        assert http.delete(path, headers=bearer(carla)).status_code == 204
        assert phone.closes_with() == 4404
