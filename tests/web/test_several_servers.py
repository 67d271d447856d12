"""Two servers on one PostgreSQL, with the players of a room spread over both."""

import time

import pytest

from tests.harness.server import Server, wait_until

RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D"
SETS = "8H 8S 8D, 9H 9S 9D, 10H 10S 10D 10C"


@pytest.fixture(scope="module")
def url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def pair(url, tmp_path_factory):
    servers = [Server(tmp_path_factory.mktemp("pair"), database_url=url).start() for _ in range(2)]
    yield servers
    for server in servers:
        assert server.stop() == 0
        assert "Traceback" not in server.log(), server.log()


@pytest.fixture
def apart(pair, connect):
    """Ada on the first server and Bruno on the second, in a game that has begun."""

    def begin_apart(servers=pair, **rules):
        room, tokens = servers[0].make_room(
            "Ada", "Bruno", table=RUNS, hands=["10C 2D", "KS"], rules=rules
        )
        players = [
            connect(server, room, token) for server, token in zip(servers, tokens, strict=True)
        ]
        players[0].do("start")
        for player in players:
            player.until(lambda s: s["turn"] == 0 and all(p["connected"] for p in s["players"]))
        return players

    return begin_apart


def test_drafts_chat_moves_and_presence_cross_between_servers(apart, pair, connect):
    ada, bruno = apart()
    draft = ada.cards(RUNS + ", 2D")
    ada.do("draft", table=draft)
    bruno.until(lambda state: state["draft"] == draft)
    other_tab = connect(pair[1], ada.room, ada.token)
    assert other_tab.refusal("draw") == "invalid_meld"
    other_tab.close()
    ada.do("chat", text="ecco")
    ada.do("play", table=ada.cards(SETS))
    bruno.do("draw", move=1)
    assert [f["lines"][0]["text"] for f in bruno.frames if f["type"] == "chat"] == ["ecco"]
    bruno.close()
    assert ada.until(lambda state: not state["players"][1]["connected"])["move"] == 2


def test_the_log_decides_a_race_between_servers(pair, begin, connect):
    [here] = begin(pair[0], "2D")
    there = connect(pair[1], here.room, here.token)
    for move in range(25):
        posted = [(tab, tab.post("draw", move=move)) for tab in (here, there)]
        codes = sorted(tab.answer(sent).get("code", "ok") for tab, sent in posted)
        assert codes == ["ok", "stale"]
    assert here.sync()["hand"] == there.sync()["hand"]
    assert len(here.state["hand"]) == 26
    for tab in (here, there):
        moves = [frame["move"] for frame in tab.frames if frame["type"] == "state"]
        assert (moves, set(moves)) == (sorted(moves), set(range(26)))


def test_a_server_that_missed_notices_reads_everything_again(apart, postgres, url):
    ada, bruno = apart()
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    listeners = f"{others} AND query IN ('SELECT 1', 'LISTEN \"machiavelli\"')"
    cut = f"SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE {listeners}"
    assert postgres.sql(url, cut) == "2"
    ada.do("draw")
    bruno.until(lambda state: state["move"] == 1)
    wait_until(lambda: postgres.sql(url, cut) != "0")
    draft = bruno.cards(RUNS + ", KS")
    bruno.do("draft", table=draft)
    assert ada.until(lambda state: state["draft"] == draft)


def test_a_bot_watched_from_two_servers_moves_once_a_turn(pair, connect):
    room, [token] = pair[0].make_room("Ada")
    ada, watcher = connect(pair[0], room, token), connect(pair[1], room)
    ada.do("add_bot", level="easy")
    ada.do("start")
    for _ in range(4):
        ada.until(lambda state: state["turn"] == 0)
        ada.do("draw")
    state = ada.until(lambda state: state["turn"] == 0)
    movers = [news["seat"] for news in state["history"][1:]]
    assert movers[-8:] == [0, 1] * 4
    assert watcher.until(lambda s: s["move"] == state["move"])["table"] == state["table"]


def test_the_clock_judges_the_draft_once_whichever_server_took_it(apart):
    (ada, bruno), (gone, left_alone) = apart(turn_seconds=10), apart(turn_seconds=10)
    ada.do("draft", table=ada.cards(SETS))
    gone.do("draft", table=gone.cards(RUNS + ", 2D"))
    gone.close()
    played = bruno.until(lambda state: state["move"] == 1)
    cut_off = left_alone.until(lambda state: state["move"] == 1)
    assert [(n["kind"], n["timed_out"]) for n in played["history"][1:]] == [("played", True)]
    assert [(n["kind"], n["count"]) for n in cut_off["history"][1:]] == [("drew", 1)]


def test_a_player_who_left_during_an_outage_is_seen_to_have_left(
    start_server, postgres, url, pair, apart
):
    forgetful = start_server(database_url=url, idle_seconds=0)
    ada, bruno = apart((pair[0], forgetful))
    postgres.stop()
    try:
        bruno.close()
        # Long enough for the empty room to be let go, if it were idle.
        time.sleep(2)
    finally:
        postgres.start()
    assert ada.until(lambda state: not state["players"][1]["connected"])
    assert forgetful.stop() == 0
    wait_until(lambda: all(server.health() == 200 for server in pair))


def test_the_players_of_a_killed_server_go_on_at_another(start_server, url, pair, apart, connect):
    doomed = start_server(database_url=url)
    ada, bruno = apart((doomed, pair[0]), turn_seconds=600)
    doomed.kill()
    killed_at = time.time()
    bruno.until(lambda state: not state["players"][0]["connected"])
    bruno.until(lambda state: state["deadline"] >= killed_at + 600)
    back = connect(pair[1], ada.room, ada.token)
    back.do("play", table=back.cards(SETS))
    assert bruno.until(lambda state: state["move"] == 1)["table"] == back.state["table"]
