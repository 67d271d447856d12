"""Turns over real sockets."""

import json
import re

import pytest

RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D"
SETS = "8H 8S 8D, 9H 9S 9D, 10H 10S 10D 10C"


def cards_in(frames):
    return set(re.findall(r"(?:10|[2-9AJQK])[CDHS]\.\d|X\.\d", json.dumps(frames)))


def test_three_runs_become_three_sets_while_the_others_watch(server, begin, connect):
    ada, bruno = begin(server, "10C 2D", "KS", table=RUNS)
    watcher = connect(server, ada.room)
    half_done, sets = ada.cards("8H 8S 8D, 9H 10H, 9S 10S, 9D 10D"), ada.cards(SETS)
    ada.do("draft", table=half_done)
    assert bruno.sync()["draft"] == watcher.sync()["draft"] == half_done
    assert connect(server, ada.room, ada.token).state["draft"] == half_done
    ada.do("play", table=sets)
    state = bruno.sync()
    assert (state["table"], state["draft"], state["move"], state["turn"]) == (sets, None, 1, 1)
    assert state["history"][-1]["cards"] == [sets[2][3]]
    assert (watcher.state["you"], watcher.state["hand"]) == (None, [])


def test_a_refusal_names_every_faulty_meld_and_changes_nothing(server, begin):
    ada, _ = begin(server, "10C 2D", "KS", table=RUNS)
    before = ada.sync()
    answer = ada.ask("play", table=ada.cards("8H 9H, 8S 9S 10S, 8D 9D 10D 2D, 10H 10C"))
    assert answer["code"] == "invalid_meld"
    faults = [(meld["index"], meld["fault"]) for meld in answer["data"]["melds"]]
    assert faults == [(0, "too_short"), (2, "gap"), (3, "too_short")]
    assert ada.sync() is before


def test_commands_are_refused_with_the_right_code(server, begin, connect):
    ada, bruno = begin(server, "10C 2D", "KS", table=RUNS)
    table = ada.state["table"]
    assert bruno.refusal("draw") == "not_your_turn"
    assert bruno.refusal("draw", move=7) == "stale"
    assert connect(server, ada.room).refusal("draw") == "forbidden"
    assert ada.refusal("play", table=table) == "nothing_laid"
    assert ada.refusal("draft", table=table[1:]) == "wrong_cards"
    assert ada.refusal("draft", table=[*table, bruno.state["hand"]]) == "wrong_cards"
    assert ada.refusal("hint") == "forbidden"
    assert ada.refusal("start") == ada.refusal("next_deal") == "wrong_phase"
    assert ada.refusal("rematch") == "wrong_phase"


def test_a_draw_sent_twice_or_from_two_tabs_takes_one_card(server, begin, connect):
    ada, _ = begin(server, "2D", "KS")
    other_tab = connect(server, ada.room, ada.token)
    ada.post("draw", id="same")
    ada.post("draw", id="same")
    other_tab.post("draw", id="other")
    answers = [ada.answer("same"), ada.answer("same"), other_tab.answer("other")]
    assert sorted(answer.get("code", "ok") for answer in answers) == ["ok", "stale", "stale"]
    assert len(ada.sync()["hand"]) == 2


def test_a_draw_stands_after_a_reconnect(server, begin, connect):
    ada, _ = begin(server, "2D", "KS")
    ada.do("draw")
    ada.close()
    again = connect(server, ada.room, ada.token)
    assert again.state["hand"] == ada.state["hand"]
    assert again.state["drawn"] == ada.state["hand"][1:]
    assert again.refusal("draw", move=0) == "stale"


def test_a_draw_judges_the_last_draft_unless_it_brings_its_own_table(server, begin):
    ada, _ = begin(server, "10C 2D", "KS", table=RUNS)
    found = ada.state["table"]
    ada.do("draft", table=ada.cards(RUNS + ", 2D"))
    assert ada.refusal("draw") == "invalid_meld"
    ada.do("draw", table=ada.cards(SETS))
    assert (ada.state["table"], len(ada.state["hand"])) == (found, 3)


def test_giving_up_costs_three_cards_and_a_penalty(server, begin):
    ada, _ = begin(server, "2D", "KS", table=RUNS)
    ada.do("give_up")
    assert ada.state["players"][0]["penalties"] == 1
    assert len(ada.state["hand"]) == 4


@pytest.mark.parametrize("patches", [False, True])
def test_no_frame_or_answer_holds_a_hidden_card_or_another_token(server, connect, patches):
    room, tokens = server.make_room("Ada", "Bruno", "Carla", rules={"hints": True})
    *players, watcher = [connect(server, room, token, patches=patches) for token in (*tokens, None)]
    players[0].do("start")
    for turn in range(9):
        mover = players[watcher.sync()["turn"]]
        mover.sync()
        mover.do("hint")
        mover.do("give_up" if turn % 4 == 0 else "draw")
    pages = [
        server.http.get(path).text for path in (f"/api/rooms/{room}", f"/r/{room}", "/metrics")
    ]
    assert cards_in([watcher.texts, pages]) == set()
    for player in players:
        assert cards_in(player.sync()["hand"]) == cards_in(player.texts)
    everything = json.dumps([pages, *(client.texts for client in (*players, watcher))])
    assert not any(token in everything for token in tokens)


def test_a_match_goes_on_to_its_next_deal_and_a_resent_command_applies_once(server, begin):
    ada, bruno = begin(server, "AC 2C 3C", "KS")
    ada.do("play", table=ada.cards("AC 2C 3C"))
    assert ada.state["phase"] == "between_deals"
    result = {"match": 1, "deal": 1, "outcome": "out", "winners": [0], "points": []}
    assert ada.state["result"].items() >= result.items()
    assert [player["penalties"] for player in ada.state["players"]] == [0, 1]
    bruno.do("next_deal", id="deal")
    hand = bruno.state["hand"]
    bruno.do("next_deal", id="deal")
    assert (bruno.sync()["hand"], len(hand), bruno.state["move"]) == (hand, 15, 1)
    assert cards_in(bruno.state) == set(hand)


def test_a_rematch_keeps_the_tally_and_seats_a_latecomer(server, connect):
    room, tokens = server.make_room("Ada", "Bruno")
    ada, bruno = [connect(server, room, token) for token in tokens]
    ada.do("start")
    late = server.http.post(f"/api/rooms/{room}/seats", json={"name": "Carla"})
    assert (late.status_code, late.json()["code"]) == (409, "started")
    bruno.do("resign")
    assert (bruno.state["phase"], bruno.state["winners"], bruno.state["move"]) == ("over", [0], 1)
    bruno.do("rematch")
    server.join(room, "Carla")
    ada.do("start")
    assert [player["wins"] for player in ada.state["players"]] == [1, 0, 0]
    assert (ada.state["match"], ada.state["move"]) == (2, 1)


def test_a_player_who_sits_an_evening_out_finds_their_wins_again(server, begin):
    ada, bruno = begin(server, "2D", "KS")
    ada.do("resign")
    ada.do("rematch")
    ada.do("remove", seat=1)
    server.join(bruno.room, "bruno")
    assert [player["wins"] for player in ada.sync()["players"]] == [0, 1]


def test_a_player_who_is_out_can_end_a_match_that_only_bots_are_playing(server, connect):
    room, [token] = server.make_room("Ada", rules={"deal_penalty": False})
    ada = connect(server, room, token)
    ada.do("add_bot", level="easy")
    ada.do("add_bot", level="easy")
    ada.do("start")
    ada.do("resign")
    ada.do("vote_end")
    assert ada.state["phase"] == "over"


def test_a_pause_stops_moves_and_the_clock(server, begin):
    ada, bruno = begin(server, "2D", "KS", turn_seconds=600)
    deadline = ada.state["deadline"]
    bruno.do("pause")
    assert (bruno.state["paused"], bruno.state["deadline"]) == (True, None)
    assert ada.refusal("draw") == "paused"
    ada.do("resume")
    assert ada.state["deadline"] > deadline
    ada.do("draw")


def test_a_match_ends_early_only_when_all_agree(server, begin):
    ada, bruno, carla = begin(server, "2D", "KS", "5H")
    ada.do("vote_end")
    bruno.do("vote_end", agree=False)
    assert bruno.state["end_votes"] == []
    bruno.do("vote_end")
    carla.do("vote_end")
    assert (carla.state["phase"], carla.state["end_votes"]) == ("playing", [1, 2])
    ada.do("vote_end")
    assert (ada.state["phase"], ada.state["winners"]) == ("over", [])


def test_a_vote_to_end_goes_with_the_player_who_cast_it(server, begin):
    ada, *_ = begin(server, "2D", "KS", "5H")
    ada.do("vote_end")
    ada.do("resign")
    assert ada.state["end_votes"] == []


def test_an_assisted_player_has_hints_free_reset_and_no_clock(server, begin):
    ada, bruno = begin(server, "10C 2D", "KS", table=RUNS, turn_seconds=600)
    assert bruno.refusal("assist", seat=1) == "forbidden"
    ada.do("assist", seat=0)
    assert bruno.sync()["players"][0]["assisted"]
    assert bruno.state["deadline"] is None
    assert ada.do("hint")["laid"] == ada.cards("10C")[0]
    assert bruno.sync()["history"][-1]["kind"] == "hint"
    ada.do("draw", table=ada.cards(RUNS + ", 2D"))
    assert ada.state["deadline"] is not None
    assert bruno.refusal("hint", move=1) == "forbidden"


def test_a_hint_finishes_a_draft_with_steps_that_end_in_a_valid_play(server, begin):
    ada, _ = begin(server, "10C 2D", "KS", table=RUNS, hints=True)
    hint = ada.do("hint", table=ada.cards("8H 8S 8D, 9H 10H, 9S 10S, 9D 10D"))
    ada.do("play", table=hint["steps"][-1]["table"])
    assert ada.state["hand"] == ada.cards("2D")[0]


def test_chat_reaches_everyone_and_greets_a_later_socket(server, begin, connect):
    ada, bruno = begin(server, "2D", "KS")
    ada.do("chat", text="ciao 👋")
    bruno.sync()
    late = connect(server, ada.room)
    for frame in (bruno.frames[-2], late.read()):
        assert [(line["name"], line["text"]) for line in frame["lines"]] == [("Ada", "ciao 👋")]


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "prince"])
def test_bots_show_their_work_and_finish_the_match_by_themselves(server, connect, level):
    room, [token] = server.make_room("Ada", rules={"max_penalties": 2, "hand_size": 4})
    ada = connect(server, room, token)
    ada.do("add_bot", level=level)
    ada.do("add_bot", level="easy")
    ada.do("start")
    ada.do("resign")
    state = ada.until(lambda state: state["phase"] == "over")
    assert state["winners"] in ([1], [2], [1, 2])
    assert state["deal"] >= 2
    assert any(frame["type"] == "draft" for frame in ada.frames)
