"""`correspondence` and `auto_draw`, and whom a room tells by a push."""

import json
import os
import subprocess
import sys

import pytest
from sqlalchemy import select

from machiavelli import Rules, best_play
from machiavelli.rooms.decide.holds import take_hold
from machiavelli.rooms.log.soundness import sound_entries
from machiavelli.store.tables import rooms
from tests.harness.house import DAY, HOUR

RUN, SET = "4H 5H 6H", "7C 7S 7D"
OVER_DAYS = {"correspondence": True, "turn_seconds": 3 * DAY}
# The curve's generator, which is a valid public key.
POINT = "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU"
SERVICE = "http://127.0.0.1:9"


@pytest.fixture
async def house(open_house):
    return await open_house(push_origins=SERVICE)


async def subscribe(tab, name):
    subscription = {"endpoint": f"{SERVICE}/{name}", "keys": {"p256dh": POINT, "auth": "A" * 22}}
    await tab.do("subscribe", subscription=subscription, language="en")


async def pushes(house):
    return {to.rpartition("/")[2]: push["kind"] for to, push in (await house.take_pushes()).items()}


async def leave(*tabs):
    for tab in tabs:
        await tab.leave()


async def turns(house, room):
    """Each turn in the log, as (time, place, how it was taken)."""
    entries = sound_entries(await house.store.logs.tail(room, 0))
    return [
        (entry.at, event.seat, "clock" if event.timed_out else event.kind)
        for entry in entries
        for event in entry.events
        if event.kind in ("played", "drew")
    ]


async def test_the_clock_runs_with_nobody_there_and_the_room_out_of_memory(house, clock):
    ada, bruno = await house.begin("2D", "KS", **OVER_DAYS)
    began = clock.now()
    await leave(ada, bruno)
    await house.wait(3 * DAY - 1)
    assert (len(house.rooms), await turns(house, ada.room)) == (0, [])
    await house.wait(DAY)
    assert (len(house.rooms), await turns(house, ada.room)) == (0, [(began + 3 * DAY, 0, "clock")])


@pytest.mark.parametrize(("draft", "kind"), [(RUN + " 7H", "played"), ("4H 5H, 6H 7H", "drew")])
async def test_a_draft_is_there_tomorrow_and_the_clock_judges_it_with_no_penalty(
    house, draft, kind
):
    ada, _ = await house.begin("7H 2D", "KS", table=RUN, **OVER_DAYS)
    table = ada.cards(draft)
    await ada.do("draft", table=table)
    await house.restart(down_for=DAY)
    ada = await ada.again()
    assert (ada.state["draft"], ada.state["deadline"] - ada.state["now"]) == (table, 2 * DAY)
    await house.wait(2 * DAY)
    assert (ada.news("kind", "timed_out"), ada.each("penalties")) == ((kind, True), [0, 0])


async def test_being_away_gives_nobody_any_power_over_a_seat(house):
    ada, bruno = await house.begin("2D", "KS", **OVER_DAYS)
    await bruno.leave()
    await ada.do("vote_end")
    await house.wait(2 * DAY)
    assert {await ada.refusal(kind, player=1) for kind in ("resign", "mind", "new_link")} == {
        "not_away"
    }
    await ada.leave()
    bruno = await bruno.again()
    await house.wait(HOUR)
    assert (bruno.state["phase"], bruno.state["host"]) == ("playing", 0)
    await bruno.do("vote_end")
    assert bruno.state["ending"] == "agreed"


async def test_two_missed_turns_bring_a_minder_until_the_player_returns(house):
    ada, bruno = await house.begin("2D", "KS", **OVER_DAYS)
    for minded in (False, True):
        await house.wait(3 * DAY)
        assert bruno.each("minded") == [minded, False]
        await bruno.do("draw")
    # Her page was open all along, which is no return.
    assert (bruno.state["turn"], bruno.news("seat", "timed_out")) == (1, (0, False))
    await ada.do("looking", on=True)
    assert bruno.each("minded") == [False, False]


async def test_a_turn_of_ones_own_breaks_the_row_and_a_minded_seat_has_no_vote(house):
    ada, bruno = await house.begin("2D", "KS", **OVER_DAYS)
    for misses, minded in ((True, False), (False, False), (True, False), (True, True)):
        await (house.wait(3 * DAY) if misses else ada.do("draw"))
        assert bruno.each("minded")[0] == minded
        await bruno.do("draw")
    await bruno.do("vote_end")
    assert bruno.state["phase"] == "over"


async def test_an_automatic_draw_does_not_break_the_row(house):
    ada, bruno = await house.begin("7H KD", "7H 8H 9H 2S", table=RUN, auto_draw=True, **OVER_DAYS)
    await ada.do("draft", table=ada.cards(RUN + " 7H"))
    await house.wait(3 * DAY)
    await bruno.do("draw")
    assert bruno.news("seat", "automatic") == (0, True)
    assert (await house.state(ada.room)).members[0].missed == 1


async def test_when_only_bots_would_move_the_match_waits_for_a_person(house):
    ada, bruno = await house.gather(rules=OVER_DAYS)
    await ada.do("start")
    await leave(ada, bruno)
    await house.wait(100 * DAY)
    await house.connect(ada.room, await house.join(ada.room, "Carla"))
    assert len(await turns(house, ada.room)) == 4
    assert await house.read(select(rooms.c.due_at)) == [(None,)]
    bruno = await bruno.again()
    assert (bruno.state["turn"], bruno.each("minded")) == (1, [True, False, False])


async def test_bots_move_and_the_next_deal_is_dealt_with_nobody_there(house):
    room, [token] = await house.make(1, hands=["2D", SET], rules=OVER_DAYS)
    ada = await house.connect(room, token)
    await ada.do("add_bot", level="hard")
    await ada.do("start")
    await ada.leave()
    await house.wait(4 * DAY)
    state = await house.state(room)
    assert (state.result.winners, state.game.deal, state.turn) == ((1,), 2, 0)


@pytest.mark.parametrize("asleep", [False, True])
async def test_a_turn_found_overdue_after_a_time_with_no_server_begins_again(house, clock, asleep):
    ada, bruno = await house.begin("2D", "KS", **OVER_DAYS)
    await leave(ada, bruno)
    if asleep:
        clock.slept += 4 * DAY
        clock.advance(4 * DAY)
        await house.wait(0)
    else:
        await house.restart(down_for=4 * DAY)
    state = await house.state(ada.room)
    assert (state.move, state.deadline) == (0, clock.now() + 3 * DAY)


async def test_a_server_that_joins_a_running_one_takes_up_its_deadlines(
    open_house, postgres, clock
):
    first = await open_house(url := postgres.new_database())
    room, [token, _] = await first.make(rules=OVER_DAYS, start_when=2)
    first.rooms.close()
    clock.advance(4 * DAY)
    second = await open_house(url)
    await second.wait(0)
    await first.wait(0)
    assert [kind for _, _, kind in await turns(first, room)] == ["clock"]
    assert (await first.connect(room, token)).state["move"] == 1


@pytest.mark.parametrize("kind", ["mind", "resign"])
async def test_a_seat_with_no_clock_yields_after_seven_days_not_counting_a_holiday(house, kind):
    ada, bruno = await house.begin("2D", "KS", correspondence=True)
    await ada.leave()
    await bruno.do("pause")
    await house.wait(14 * DAY)
    await bruno.do("resume")
    await house.wait(7 * DAY - 1)
    assert await bruno.refusal(kind, player=0) == "not_away"
    await house.wait(1)
    assert bruno.state["stalled_at"] == house.clock.now()
    await bruno.do(kind, player=0)


@pytest.mark.parametrize(
    ("hands", "rules", "draws"),
    [
        (["2D", "7H"], {}, True),
        (["7H", "7H"], {}, False),
        (["7H", SET], {"own_meld_first": True}, True),
        (["2D"], {}, False),
    ],
)
async def test_the_server_draws_for_a_mover_with_no_legal_play_but_not_alone(
    house, hands, rules, draws
):
    [ada, *_] = await house.begin(*hands, table=RUN, auto_draw=True, **rules)
    assert (ada.state["move"], ada.news("automatic")) == (draws, (draws or None,))


async def test_with_an_empty_stock_it_passes(house, monkeypatch):
    monkeypatch.setattr("machiavelli.rooms.live.autopilot.has_play", lambda view: False)
    ada, _ = await house.begin("2D", "KS", auto_draw=True, victory="first_out")
    assert [news["kind"] for news in ada.state["history"][-3:]] == ["passed", "passed", "blocked"]


async def test_the_match_starts_by_itself_when_the_chosen_number_have_sat_down(house):
    room, [token] = await house.make(1, rules=OVER_DAYS, start_when=3)
    ada = await house.connect(room, token)
    await subscribe(ada, "ada")
    await ada.leave()
    bruno = await house.connect(room, await house.join(room, "Bruno"))
    await house.wait(DAY)
    assert (bruno.state["phase"], bruno.state["host"]) == ("lobby", 0)
    await house.join(room, "Carla")
    assert (bruno.each("cards"), bruno.state["start_when"]) == ([15] * 3, 0)
    assert await pushes(house) == {"ada": "start"}


async def test_a_start_that_could_not_happen_is_refused_when_it_is_planned(house):
    [ada] = await house.gather(1, rules={"hand_size": 20})
    assert await ada.refusal("start_when", players=1) == "wrong_phase"
    assert await ada.refusal("start_when", players=5) == "stock_too_small"
    await ada.do("set_rules", rules={})
    await ada.do("start_when", players=5)
    assert await ada.refusal("set_rules", rules={"hand_size": 20}) == "stock_too_small"


async def test_pushes_tell_a_turn_a_nudge_one_reminder_and_the_result(house):
    ada, bruno = await house.begin("2D " + SET, "KS", victory="first_out", **OVER_DAYS)
    await subscribe(ada, "ada")
    await subscribe(bruno, "bruno")
    await ada.play(SET)
    assert await pushes(house) == {}
    await ada.do("looking", on=False)
    await bruno.do("draw")
    [push] = (await house.take_pushes()).values()
    assert (push["kind"], push["deadline"]) == ("turn", ada.state["deadline"])
    assert "2D" not in json.dumps(push)
    await bruno.do("nudge")
    assert await pushes(house) == {"ada": "nudge"}
    assert (await bruno.refusal("nudge"), await ada.refusal("nudge")) == (
        "rate_limited",
        "forbidden",
    )
    await leave(ada, bruno)
    for wait, told in ((2.5 * DAY - 1, {}), (1, {"ada": "reminder"}), (11 * HOUR, {})):
        await house.wait(wait)
        assert await pushes(house) == told
    await (await bruno.again()).do("resign")
    assert await pushes(house) == {"ada": "result"}


async def test_a_live_game_has_its_reminder_too(house):
    ada, bruno = await house.begin("2D", "KS", turn_seconds=60)
    await subscribe(bruno, "bruno")
    await bruno.leave()
    await ada.do("draw")
    for wait, told in ((44, {"bruno": "turn"}), (1, {"bruno": "reminder"}), (14, {})):
        await house.wait(wait)
        assert await pushes(house) == told


async def test_a_turn_that_begins_again_is_told_with_its_new_deadline_and_reminder(house, clock):
    ada, bruno = await house.begin("2D", "KS", **OVER_DAYS)
    await subscribe(ada, "ada")
    await leave(ada, bruno)
    await house.wait(2.9 * DAY)
    assert await pushes(house) == {"ada": "reminder"}
    await house.restart(down_for=DAY)
    [push] = (await house.take_pushes()).values()
    assert (push["kind"], push["deadline"]) == ("turn", clock.now() + 3 * DAY)
    await house.wait(2.9 * DAY)
    assert await pushes(house) == {"ada": "reminder"}


async def test_a_turn_that_came_to_a_dying_server_is_pushed_by_another(open_house, postgres):
    url = postgres.new_database()
    staying, dying = [await open_house(url, push_origins=SERVICE) for _ in range(2)]
    room, tokens = await staying.make(hands=["2D", "KS"], rules=OVER_DAYS)
    bruno, ada = await dying.connect(room, tokens[1]), await staying.connect(room, tokens[0])
    await subscribe(bruno, "bruno")
    await ada.until(lambda state: state["players"][1]["connected"])
    await ada.do("start")
    await ada.do("draw")
    assert await pushes(staying) == {}
    await dying.stop()
    await ada.until(lambda state: not state["players"][1]["connected"])
    await staying.store.flush()
    assert await pushes(staying) == {"bruno": "turn"}


async def test_a_seat_that_only_a_profile_holds_is_reminded_too(house):
    ada, bruno = await house.begin("2D", "KS", **OVER_DAYS)
    await ada.live.transact(lambda state, _: take_hold(state, ada.guest.token_hash, None, "hold"))
    await leave(ada, bruno)
    await house.wait(2.9 * DAY)
    assert (await house.state(ada.room)).reminded_move == 0


async def test_a_recovery_is_pushed_to_the_seats_devices_even_while_they_look(house):
    ada, bruno = await house.begin("2D", "KS", **OVER_DAYS)
    await subscribe(bruno, "bruno")
    await house.claim(ada.room, 1)
    await house.wait(120)
    await pushes(house)
    await ada.do("admit", claim=1)
    assert await pushes(house) == {"bruno": "recovery"}


async def test_a_new_link_is_pushed_to_the_devices_that_it_replaces(house):
    ada, bruno = await house.gather()
    await subscribe(bruno, "bruno")
    await bruno.leave()
    await house.wait(60)
    await ada.do("new_link", player=1)
    assert (await pushes(house), ada.news("kind")) == ({"bruno": "new_link"}, ("new_link",))


async def test_a_command_from_a_page_left_open_takes_a_minded_seat_back(house):
    ada, bruno = await house.begin("2D", "KS", **OVER_DAYS)
    for _ in range(2):
        await house.wait(3 * DAY)
        await bruno.do("draw")
    await ada.do("ping")
    assert ada.each("minded") == [True, False]
    await ada.do("chat", text="I am back")
    assert ada.each("minded") == [False, False]


async def test_a_claim_waits_a_week_for_somebody_to_come(house):
    ada, _ = await house.begin("2D", "KS", correspondence=True)
    await house.claim(ada.room, 1)
    await house.wait(7 * DAY - 1)
    assert len(ada.state["claims"]) == 1
    await house.wait(1)
    assert ada.state["claims"] == []


async def test_a_push_that_still_waits_is_taken_back_when_its_player_moves_or_mutes(house):
    ada, bruno = await house.begin("2D", "KS")
    await subscribe(bruno, "bruno")
    await bruno.do("looking", on=False)
    await ada.do("draw")
    await bruno.do("draw")
    assert await pushes(house) == {}
    await ada.do("draw")
    await bruno.do("unsubscribe", endpoint=f"{SERVICE}/bruno")
    await ada.do("nudge")
    assert await pushes(house) == {}


@pytest.mark.parametrize(
    ("seconds", "second_device", "told"),
    [(30, False, {"bruno": "turn"}), (30, True, {}), (DAY, False, {"bruno": "turn"})],
)
async def test_a_turn_that_came_to_somebody_looking_is_pushed_when_they_stop(
    house, seconds, second_device, told
):
    ada, bruno = await house.begin("2D", "KS", **OVER_DAYS)
    await subscribe(ada, "ada")
    await subscribe(bruno, "bruno")
    if second_device:
        await bruno.again()
    await ada.do("draw")
    await house.wait(seconds)
    for tab in (ada, bruno):
        tab.live.exit(tab.guest)
    await house.store.flush()
    assert await pushes(house) == told


async def test_nobody_is_called_to_a_turn_that_draws_itself(house):
    ada, bruno = await house.begin("7H 8H", "KS", table=RUN, auto_draw=True, **OVER_DAYS)
    await subscribe(bruno, "bruno")
    await bruno.leave()
    await ada.play(RUN + " 7H")
    assert (ada.news("seat", "automatic"), await pushes(house)) == ((1, True), {})


def operate(url, *arguments):
    command = [sys.executable, "-m", "machiavelli", *map(str, arguments)]
    subprocess.run(command, env=os.environ | {"MACHIAVELLI_DATABASE_URL": url}, check=True)


async def take_turn(house, room, token):
    """Visit, and play or draw if it is this player's turn."""
    tab = await house.connect(room, token)
    if tab.state["turn"] == tab.state["you"]:
        state = tab.state
        play = best_play(state["table"], state["hand"], Rules(**state["rules"]))
        await (tab.do("play", table=play.table) if play.laid else tab.do("draw"))
    await tab.leave()
    return tab


async def test_a_match_of_two_weeks(house, open_house, clock, tmp_path):
    rules = {"victory": "first_out", "lay_limit": 1, "auto_draw": True, "hand_size": 20}
    rules |= {"correspondence": True, "turn_seconds": DAY}
    room, [ada] = await house.make(1, rules=rules, start_when=3)
    host = await house.connect(room, ada)
    await host.do("add_bot", level="medium")
    await host.leave()
    bruno, began = await house.join(room, "Bruno"), clock.now()

    async def days(count, *visitors):
        for _ in range(2 * count):
            await house.wait(DAY / 2)
            for token in visitors:
                await take_turn(house, room, token)

    await days(1, ada, bruno)
    await days(4, ada)
    assert (await house.state(room)).members[2].minded
    assert [t[1:] for t in await turns(house, room) if t[2] == "clock"] == [(2, "clock")] * 2
    holiday = await house.connect(room, bruno)
    await holiday.do("pause")
    await holiday.leave()
    before = await turns(house, room)
    await days(5)
    holiday = await holiday.again()
    await holiday.do("resume")
    await holiday.leave()
    await house.restart(down_for=DAY + HOUR)
    operate(house.url, "backup", tmp_path / "backup")
    await house.stop()
    # The new server has been up for longer than the turn has been overdue.
    house = await open_house(f"sqlite:///{tmp_path}/new.db")
    await house.wait(2 * DAY)
    operate(house.url, "restore", tmp_path / "backup")
    await house.wait(0)
    assert await turns(house, room) == before
    assert (await house.state(room)).deadline == clock.now() + DAY
    await days(1, ada, bruno)
    assert clock.now() - began > 14 * DAY
    while (state := await house.state(room)).in_match:
        await take_turn(house, room, ada if state.turn == 0 else bruno)
    taken = await turns(house, room)
    assert [place for _, place, _ in taken] == [(taken[0][1] + n) % 3 for n in range(len(taken))]
    assert (state.sheet.ending, sum(kind == "clock" for _, _, kind in taken)) == ("played", 2)
