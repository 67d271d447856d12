"""The rooms of the first release as tables that last: their owners, keys and scorebooks."""

import json

import pytest

from machiavelli.rooms.log.codec import decode_entry
from machiavelli.rooms.model.apply import apply_entry
from machiavelli.rooms.model.state import RoomState
from tests.harness.releases import SEEN, first_database

RECEIPT = {"kind": "receipt", "seat": 0, "command": "any", "mark": "m"}


def after(*entries):
    """A room of three, and these entries, as that release wrote them."""
    joined = [{"kind": "joined", "name": name, "token_hash": name} for name in "ABC"]
    state = RoomState()
    for seq, events in enumerate(([{"kind": "opened", "rules": {}}, *joined], *entries), 1):
        body = json.dumps({"at": 1.0, "events": events, "format": 1}).encode()
        state = apply_entry(state, decode_entry(body, seq))
    return state


def passed(seat):
    return {"kind": "host_passed", "seat": seat}


@pytest.mark.parametrize(
    ("entries", "owner", "rightful_host", "host"),
    [
        ([[passed(1)]], 0, 0, 1),
        ([[RECEIPT, passed(1)]], 0, 1, 1),
        ([[RECEIPT, passed(1), {"kind": "left", "seat": 0}]], 1, 1, 1),
        ([[passed(1)], [RECEIPT, {"kind": "left", "seat": 0}], [passed(1)]], 2, 2, 2),
    ],
)
def test_the_owner_is_the_creator_if_still_seated_and_else_the_host(
    entries, owner, rightful_host, host
):
    state = after(*entries)
    assert (state.owner_id, state.rightful_host_id, state.host_id) == (owner, rightful_host, host)


def test_its_matches_are_in_the_scorebook_and_its_players_can_vouch_for_each_other(
    tmp_path, start_server, connect
):
    server = start_server(database_url=first_database(tmp_path), keep_days=100_000)
    seen = SEEN["five_matches"]
    room, players = seen["room"], seen["summary"]["players"]
    book = server.http.get(f"/api/rooms/{room}/scorebook").json()
    assert [match["match"] for match in book["matches"]] == [5, 4, 3, 2, 1]
    for match in book["matches"]:
        record = seen["records"][str(match["match"])]
        assert [player["name"] for player in match["players"]] == record["players"]
        assert len(match["results"]) == len(record["deals"])
    wins = {row["player"]: row["wins"] for row in book["standings"]}
    assert sum(wins.values()) == sum(len(match["winners"]) for match in book["matches"]) > 0
    claim = server.http.post(f"/api/rooms/{room}/claims", json={"player": players[0]["id"]}).json()
    connect(server, room, seen["seats"][1]["token"]).do("admit", claim=claim["claim"], agree=True)
    assert connect(server, room, claim["token"]).state["you"] == 0
