"""Every frame and route, with anything in it: a clear answer, never a 500 or a traceback."""

import json
import re
from typing import get_args
from urllib.parse import quote

from hypothesis import given, settings
from hypothesis import strategies as st

from machiavelli.protocol.commands import Command
from machiavelli.web import api, learn, monitoring
from tests.harness.client import Client

text = st.text(st.characters(codec=None, exclude_categories=()), max_size=12)
numbers = st.integers(-2, 11) | st.sampled_from([2**31, 2**64, -(10**30)])
anything = st.recursive(
    st.none() | st.booleans() | numbers | st.floats() | text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
    max_leaves=5,
)


def mostly(plausible):
    return st.integers(0, 5).flatmap(lambda n: anything if n == 5 else plausible)


def melds(*cards):
    return st.lists(st.lists(st.sampled_from(cards), max_size=4), max_size=3)


face_melds = melds("AC", "2C", "3C", "X")
options = {
    "decks": mostly(numbers),
    "jokers": mostly(numbers),
    "hand_size": mostly(numbers),
    "ace": mostly(st.just("wrap")),
    "hints": mostly(st.booleans()),
}
FIELDS = {
    "move": st.integers(0, 1),
    **dict.fromkeys(("seat", "claim", "recovery", "number"), numbers),
    "table": melds("AC.1", "AC.2", "2C.1", "2C.2", "3C.1", "3C.2", "X.9"),
    "hand": face_melds.map(lambda table: [face for meld in table for face in meld]),
    "level": st.sampled_from(["easy", "prince"]),
    "on": st.booleans(),
    "agree": st.booleans(),
    "rules": st.fixed_dictionaries({}, optional=options),
    "position": st.fixed_dictionaries({"table": mostly(face_melds), "hands": mostly(face_melds)}),
    **dict.fromkeys(("name", "text", "key", "password"), text),
}


def frames_of(model):
    [kind] = get_args(model.model_fields["type"].annotation)
    fields = {name: mostly(FIELDS[name]) for name in model.model_fields if name in FIELDS}
    return st.fixed_dictionaries({"type": st.just(kind), "id": mostly(text), **fields})


frames = st.one_of(*map(frames_of, get_args(Command)), anything)
ROUTES = sorted(
    {
        (method, route.path)
        for router in (api.router, learn.router, monitoring.router)
        for route in router.routes
        for method in route.methods
    }
    | {("GET", "/r/{room_id}"), ("GET", "/static/{build}/{name}"), ("DELETE", "/{anywhere}")}
)


@settings(max_examples=120)
@given(started=st.booleans(), sent=st.lists(st.tuples(st.integers(0, 2), frames), min_size=8))
def test_every_frame_is_answered_once(server, started, sent):
    room, tokens = server.make_room("Ada", "Bruno", hands=["AC 2C 3C", "KS"], rules={"hints": True})
    clients = [Client(server, room, token) for token in (*tokens, None)]
    if started:
        clients[0].do("start")
    for sender, frame in sent:
        client = clients[sender]
        if client.token and client.token not in seated(server, room, tokens):
            continue
        client.socket.send(json.dumps(frame))
        while (answer := client.read())["type"] not in ("ok", "error"):
            pass
        assert answer.get("code") != "unavailable"
        assert answer["id"] is None or answer["id"] == frame["id"]
    for client in clients:
        client.close()
    assert "Traceback" not in server.log()


def seated(server, room, tokens):
    players = server.http.get(f"/api/rooms/{room}").json()["players"]
    return [tokens[player["id"]] for player in players if not player["bot"]]


@settings(max_examples=500)
@given(route=st.sampled_from(ROUTES), data=st.data())
def test_every_route_answers_without_failing(server, route, data):
    method, template = route
    segments = (text | numbers.map(str) | st.just("easy")).map(
        lambda part: quote(part.encode(errors="surrogatepass"), safe="")
    )

    def fill(parameter):
        real = "room" in parameter[0] and data.draw(st.booleans())
        return server.make_room("Ada")[0] if real else data.draw(segments)

    path = re.sub(r"\{[^}]*\}", fill, template) + data.draw(
        st.just("") | segments.map("?match={}".format)
    )
    bodies = (
        st.fixed_dictionaries({}, optional={k: mostly(v) for k, v in FIELDS.items()}) | anything
    )
    body = data.draw(bodies.map(json.dumps) | st.binary(max_size=20)) if method == "POST" else None
    assert server.http.request(method, path, content=body).status_code < 500
