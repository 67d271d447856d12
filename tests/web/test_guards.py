"""Bad and excessive input is refused clearly, and harms nobody."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from machiavelli.rooms.live.audience import MOST_WATCHERS
from machiavelli.web import limits
from tests.harness.client import open_socket

ODD_TEXT = [
    "<img src=x onerror=alert(1)>",
    "👨‍👩‍👧 🃏",
    "مرحبا بالعالم",
    "'); DROP TABLE log; --",
    "%s {0}",
]
REFUSED_TEXT = ["a\x00b", "\ud800", "", "   ", "\u200b", "abc\u202e", "x" * 301]


@pytest.mark.parametrize(
    ("frame", "frame_id"),
    [
        ("not json", None),
        ("", None),
        ("[]", None),
        (b"\x00\x01", None),
        ('{"type": "ping"}', None),
        ('{"type": "ping", "id": 7}', None),
        ('{"type": "ping", "id": "\\ud800"}', None),
        ('{"type": "dance", "id": "a"}', "a"),
        ('{"type": "hello", "id": "a"}', "a"),
        ('{"type": "draw", "id": "a"}', "a"),
        ('{"type": "draw", "id": "a", "move": "0"}', "a"),
        ('{"type": "draw", "id": "a", "move": false}', "a"),
        ('{"type": "play", "id": "a", "move": 0, "table": [["ZZ"]]}', "a"),
        ('{"type": "play", "id": "a", "move": 0, "table": [[1]]}', "a"),
        pytest.param("[" * 8000 + "]" * 8000, None, id="deep"),
        pytest.param(
            '{"type":"ping","id":"a","x":' + "[" * 250 + "]" * 250 + "}", "a", id="nested"
        ),
        pytest.param('{"type": "ping", "id": "a", "x": "' + "x" * 20_000 + '"}', "a", id="long"),
    ],
)
def test_a_malformed_frame_gets_bad_message_and_the_socket_lives_on(server, begin, frame, frame_id):
    [ada] = begin(server, "2D")
    ada.socket.send(frame)
    assert ada.answer(frame_id)["code"] == "bad_message"
    ada.do("draw", from_a_later_version=True)


def test_a_huge_frame_is_not_even_read(server, begin):
    [ada] = begin(server, "2D")
    ada.socket.send("x" * (limits.LARGEST_FRAME_READ + 1))
    assert ada.close_code() == 1009


def test_a_body_past_the_limit_is_refused_with_or_without_a_length(server):
    body = json.dumps({"name": "Ada", "x": "x" * limits.LARGEST_BODY}).encode()
    for content in (body, iter([body])):
        assert server.http.post("/api/rooms", content=content).status_code == 413


def test_an_unknown_room_or_token_closes_the_socket(server, connect):
    room, [token] = server.make_room("Ada")
    another, _ = server.make_room("Bruno")
    assert connect(server, "nowhere").close_code() == 4404
    assert connect(server, room, "guess").close_code() == 4401
    assert connect(server, another, token).close_code() == 4401


def test_a_crowd_of_watchers_is_capped_and_locks_no_player_out(server, connect):
    room, [token] = server.make_room("Ada")
    for _ in range(MOST_WATCHERS):
        connect(server, room)
    assert connect(server, room).close_code() == 4429
    assert connect(server, room, token).state["watchers"] == MOST_WATCHERS


def test_only_our_own_page_may_open_a_socket_from_a_browser(server):
    url = server.socket_url(server.make_room("Ada")[0])
    open_socket(url, origin=server.url).close()
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1", "http://["):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(url, origin=origin)


def test_the_page_has_a_strict_content_security_policy(server):
    for path in ("/", "/r/any"):
        policy = server.http.get(path).headers["content-security-policy"]
        assert "default-src 'none'; script-src 'self';" in policy
        assert "unsafe" not in policy
    assert server.http.get("/static/any/%2e%2e/pyproject.toml").status_code == 404


def test_names_and_chat_stay_text_or_are_refused(start_server, database_url, connect):
    server = start_server(database_url=database_url)
    room, tokens = server.make_room(*ODD_TEXT)
    host = connect(server, room, tokens[0])
    for text in ODD_TEXT:
        host.do("chat", text=text, id=f"\x00{text}")
    for text in REFUSED_TEXT:
        assert host.refusal("chat", text=text) == "bad_message"
        for path in ("/api/rooms", f"/api/rooms/{room}/seats"):
            assert server.http.post(path, content=json.dumps({"name": text})).status_code == 422
    server.restart()
    back = connect(server, room, tokens[0])
    assert [player["name"] for player in back.state["players"]] == ODD_TEXT
    assert [line["text"] for line in back.read()["lines"]] == ODD_TEXT
    written = [path.read_bytes() for path in server.folder.iterdir()]
    assert not any(token.encode() in file for token in tokens for file in written)


def test_rates_are_limited_well_above_real_use(start_server, begin):
    server = start_server(rate_limits="on", hello_seconds=1, trusted_proxies="127.0.0.2")
    ada, bruno = begin(server, "2D", "KS")
    silent = open_socket(server.socket_url(ada.room))

    posted = [ada.post("ping") for _ in range(1000)]
    codes = [ada.answer(sent).get("code") for sent in posted]
    assert codes.index("rate_limited") >= limits.COMMANDS.burst - 1
    said = [bruno.ask("chat", text="ciao").get("code") for _ in range(40)]
    assert said.index("rate_limited") >= limits.CHAT.burst
    bruno.do("pause")

    # This client is not a trusted proxy, so the addresses that it claims count for nothing.
    statuses = [
        server.http.post(
            "/api/rooms", json={"name": "Ada"}, headers={"x-forwarded-for": f"127.0.1.{n}"}
        ).status_code
        for n in range(70)
    ]
    assert statuses.index(429) >= limits.NEW_ROOMS.burst - 1

    with pytest.raises(ConnectionClosed) as closed:
        silent.recv(30)
    assert closed.value.rcvd.code == 4408
