"""From a command in a real room to a push service."""

import socket

import pytest

from tests.harness.jumping_server import SharedTime
from tests.harness.push_service import HANG, PushService
from tests.harness.server import Server, wait_until

HOUR, DAY = 3600, 86_400
OVER_DAYS = {"correspondence": True, "turn_seconds": DAY, "victory": "first_out"}


@pytest.fixture(scope="module")
def time(tmp_path_factory):
    return SharedTime(tmp_path_factory.mktemp("time") / "ahead")


@pytest.fixture(scope="module")
def service(time):
    with PushService(time.now) as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, time, service):
    folder = tmp_path_factory.mktemp("server")
    running = Server(folder, command=time.command, push_origins=service.origin).start()
    yield running
    running.kill()
    running.http.close()
    assert "Traceback" not in running.log() and "/send/" not in running.log(), running.log()


@pytest.fixture
def subscribed(server, service):
    """Gives a client's seat a device, and looks away."""

    def subscribe(client, language="en"):
        device = service.device(server.http.get("/api/info").json()["push_key"])
        client.do("subscribe", subscription=device.subscription, language=language)
        client.do("looking", on=False)
        return device

    return subscribe


def hears(device, count):
    wait_until(lambda: len(device.messages) >= count)
    return f"{device.messages[-1]['title']} / {device.messages[-1]['body']}"


def draw(*clients):
    for client in clients:
        client.sync()
        client.do("draw")


def test_each_kind_of_message_reaches_its_player(server, time, connect, subscribed):
    hands = ["7C 8C", "2D 9S"]
    room, tokens = server.make_room("Ada", "Bruno", rules=OVER_DAYS, table="4C 5C 6C", hands=hands)
    ada, bruno = (connect(server, room, token) for token in tokens)
    hers, his = subscribed(ada), subscribed(bruno, "it")
    ada.do("set_title", title="Sundays")
    ada.do("start")
    assert hears(hers, 1) == (
        "The match has begun · Sundays / "
        "You are playing with Bruno. It is your turn. You have 1 day."
    )
    assert hears(his, 1) == "La partita è iniziata · Sundays / Giochi con Ada."

    ada.sync()
    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    assert hears(his, 2) == "Tocca a te · Sundays / Ada ha giocato. Hai 1 giorno."
    time.advance(2.5 * HOUR)
    ada.do("nudge")
    assert hears(his, 3) == "Tocca ancora a te · Sundays / Ada ti sta aspettando. Hai 21 ore."
    ada.close()
    bruno.close()
    time.advance(16 * HOUR)
    assert hears(his, 4).startswith("Il tuo tempo sta per scadere")
    time.advance(6 * HOUR)
    assert hears(hers, 2).startswith("Your turn")

    ada = connect(server, room, tokens[0])
    ada.do("looking", on=False)
    ada.do("play", table=ada.cards("4C 5C 6C 7C 8C"))
    assert hears(hers, 3).startswith("You won!")
    assert hears(his, 5) == "La partita è finita · Sundays / Ha vinto Ada."
    assert [message["my_turn"] for message in his.messages] == [False, True, True, True, False]
    assert {message["room"] for message in his.messages + hers.messages} == {room}


def test_nothing_is_sent_to_a_player_who_looks_or_has_muted(server, begin, subscribed):
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    muted, phone = subscribed(bruno), subscribed(bruno)
    bruno.do("unsubscribe", endpoint=muted.endpoint)
    bruno.do("looking", on=True)
    draw(ada, bruno)
    bruno.do("looking", on=False)
    looked_away = bruno.sync()["now"]
    draw(ada)
    hears(phone, 1)
    assert [message["at"] >= looked_away for message in phone.messages] == [True]
    assert muted.tries == []


@pytest.mark.parametrize("says_goodbye", [True, False])
def test_a_phone_that_goes_as_its_turn_comes_is_told(server, begin, subscribed, says_goodbye):
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    phone = subscribed(bruno)
    bruno.do("looking", on=True)
    draw(ada)
    bruno.close() if says_goodbye else bruno.socket.socket.shutdown(socket.SHUT_RDWR)
    assert hears(phone, 1).startswith("Your turn")


def test_a_profile_s_device_hears_of_its_turn_and_learns_when_it_is_gone(server, service, begin):
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    bruno.do("looking", on=False)
    phone, http = service.device(), server.http
    key = {"X-Machiavelli-Key": http.post("/api/me", json={"name": "Bruno"}).json()["key"]}
    http.post("/api/me/tables", json={"room": bruno.room, "token": bruno.token}, headers=key)
    wanted = {"subscription": phone.subscription, "language": "it"}
    http.put("/api/me/push", json=wanted, headers=key).raise_for_status()
    draw(ada)
    assert hears(phone, 1).startswith("Tocca a te")
    phone.usual = 410
    draw(bruno, ada)
    wait_until(lambda: http.get("/api/me", headers=key).json()["devices"][0]["push"] == "gone")
    assert http.put("/api/me/push", json=wanted, headers=key).status_code == 409


def test_a_hanging_service_delays_no_move_and_a_gone_device_is_forgotten(server, begin, subscribed):
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    stuck, gone, sound = (subscribed(bruno) for _ in range(3))
    stuck.usual, gone.usual = HANG, 410
    before = gone_so_far(server)
    draw(ada)
    wait_until(lambda: stuck.tries and sound.tries and gone_so_far(server) != before)
    draw(bruno, ada)
    wait_until(lambda: len(stuck.tries) == len(sound.tries) == 2)
    assert len(gone.tries) == 1


def gone_so_far(server):
    lines = server.http.get("/metrics").text.splitlines()
    return [line for line in lines if 'outcome="gone"' in line]


def test_an_endpoint_that_is_not_allowed_is_refused_and_gets_nothing(server, begin, subscribed):
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    with PushService() as unlisted:
        wanted = {"subscription": unlisted.device().subscription, "language": "en"}
        assert bruno.refusal("subscribe", **wanted) == "forbidden"
        seats = [{"room": bruno.room, "token": bruno.token}]
        assert (
            server.http.post("/api/subscriptions", json=wanted | {"seats": seats}).status_code
            == 403
        )
        phone = subscribed(bruno)
        draw(ada)
        hears(phone, 1)
        assert unlisted.requests == 0


def test_a_browser_subscribes_at_all_its_tables_at_once(server, service, begin):
    games = [begin(server, "7C 2S", "2D 3D") for _ in range(3)]
    for _, bruno in games:
        bruno.do("looking", on=False)
    phone = service.device()
    seats = [{"room": bruno.room, "token": bruno.token} for _, bruno in games]
    seats[0]["token"] = "not-the-token-of-any-seat"
    body = {"subscription": phone.subscription, "seats": [{**seats[1], "room": "gone"}, *seats]}
    site = {"Origin": "https://cards.example.org"}
    assert server.http.post("/api/subscriptions", json=body, headers=site).status_code == 204
    draw(*(ada for ada, _ in games))
    hears(phone, 2)
    assert {message["room"] for message in phone.messages} == {seat["room"] for seat in seats[1:]}
    assert phone.tries[0].claims["sub"] == "https://cards.example.org"
